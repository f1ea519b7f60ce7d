// The stored form of a module: its tables, and each body on its own, so that
// only those that are run are decoded.
#include "IR/Module.h"
#include "Support/Bytes.h"

namespace launchlint::ir {

/// Adds references to a module's entities to what a stream can copy.
template <typename Stream> struct TableCodec : Stream {
  Module &Own;

  using Stream::copy;

  template <typename Kind> void copy(const Kind *&Reference) {
    uint64_t Number = Reference ? Reference->Index + 1 : 0;
    copy(Number);
    Reference = Number != 0 ? &Own.all<Kind>()[Number - 1] : nullptr;
  }

  void copy(TypeRef &Reference) {
    const Type *Of = Reference.get();
    copy(Of);
    Reference = Of;
  }

  /// Most of an instruction's fields are empty, so a mask tells which follow.
  void copy(Instruction &Step) {
    static Instruction Empty;
    const auto Fields = Step.fields();
    const auto ForEach = [&]<size_t... Bit>(auto Action,
                                            std::index_sequence<Bit...>) {
      (Action(uint64_t{1} << Bit, std::get<Bit>(Fields),
              std::get<Bit>(Empty.fields())),
       ...);
    };
    constexpr std::make_index_sequence<std::tuple_size_v<decltype(Fields)>> All;
    uint64_t Mask = 0;
    if (!Stream::Reads)
      ForEach([&](uint64_t Bit, auto &Field,
                  auto &None) { Mask |= Field == None ? 0 : Bit; },
              All);
    copy(Mask);
    ForEach(
        [&](uint64_t Bit, auto &Field, auto &) {
          if ((Mask & Bit) != 0)
            transfer(*this, Field);
        },
        All);
  }

  void copyTables() {
    // An entity may refer to a later one, so all are made first.
    const auto Make = [&]<typename Kind>(std::deque<Kind> &Table) {
      uint64_t Size = Table.size();
      copy(Size);
      while (Table.size() < Size)
        Own.add<Kind>();
    };
    const auto Fill = [&](auto &Table) {
      for (auto &Each : Table)
        transfer(*this, Each);
    };
    std::apply(
        [&](auto &...Table) {
          (Make(Table), ...);
          (Fill(Table), ...);
        },
        Own.Tables);
    auto Rest = Own.fields();
    transfer(*this, Rest);
  }
};

std::string Module::encode(llvm::StringRef Checkout) {
  TableCodec<ByteWriter> Out{{Checkout}, *this};
  // Lowering a body adds the functions that it calls.
  for (size_t Next = 0; Next < all<Function>().size(); ++Next) {
    const Function &Each = all<Function>()[Next];
    TableCodec<ByteWriter> Own{{}, *this};
    if (Each.body())
      transfer(Own, **Bodies[Next]);
    llvm::StringRef Bytes = Own.Bytes;
    Out.copy(Bytes);
  }
  const std::string Encoded = std::exchange(Out.Bytes, {});
  Out.copyTables();
  return Out.Bytes + Encoded;
}

std::unique_ptr<Module> Module::decode(std::string Bytes,
                                       llvm::StringRef Checkout) {
  auto Result = std::make_unique<Module>();
  // The module's strings refer to these bytes.
  const auto Kept = std::make_shared<const std::string>(std::move(Bytes));
  TableCodec<ByteReader> In{{Checkout, *Kept}, *Result};
  In.copyTables();
  std::vector<llvm::StringRef> Encoded(Result->all<Function>().size());
  for (llvm::StringRef &Each : Encoded)
    In.copy(Each);
  Result->MakeBody = [Kept, Encoded = std::move(Encoded), Own = Result.get()](
                         const Function &Defined) -> std::unique_ptr<Body> {
    if (Encoded[Defined.Index].empty())
      return nullptr;
    TableCodec<ByteReader> Stored{{"", Encoded[Defined.Index]}, *Own};
    auto Code = std::make_unique<Body>();
    transfer(Stored, *Code);
    return Code;
  };
  return Result;
}

} // namespace launchlint::ir
