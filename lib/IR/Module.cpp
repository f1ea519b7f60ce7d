#include "IR/Module.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint::ir {

const Type AbsentType{};
// The lowering gives these the same Ids.
const Type CharType{
    .Kind = TypeKind::Char, .Id = 1, .Integer = {8, true}, .Bytes = 1};
const Type CountType{
    .Kind = TypeKind::Integer, .Id = 2, .Integer = LongType, .Bytes = 8};
const Type AddressType{
    .Kind = TypeKind::Pointer, .Id = 3, .Integer = SizeType, .Bytes = 8};

const Variable *Type::field(llvm::StringRef Wanted) const {
  const auto Found = llvm::find_if(
      Fields, [&](const Variable *Each) { return Each->Name == Wanted; });
  return Found == Fields.end() ? nullptr : *Found;
}

const Detail &Instruction::detail() const {
  static const Detail None;
  return More ? *More : None;
}

bool Instruction::namesStaticShared() const {
  return Named && Named->has(Variable::Shared) &&
         !Named->Type->has(ir::Type::Unbounded);
}

bool Body::contains(uint32_t Outer, uint32_t BlockIndex) const {
  uint32_t Own = Blocks[BlockIndex].Loop;
  while (Own != Outer && Own != 0)
    Own = Loops[Own].Parent;
  return Own == Outer;
}

const Body *Function::body() const {
  return has(Defined) ? Owner->bodyOf(*this) : nullptr;
}

llvm::StringRef Function::identifier() const {
  llvm::SmallVector<llvm::StringRef> Parts;
  QualifiedName.split(Parts, "::");
  const auto IsIdentifier = [](llvm::StringRef Part) {
    return llvm::all_of(Part, [](char C) {
      return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
    });
  };
  const auto Found = llvm::find_if(llvm::reverse(Parts), IsIdentifier);
  return Found == Parts.rend() ? Parts.back() : *Found;
}

llvm::StringRef Function::scope() const {
  const llvm::StringRef Outer =
      QualifiedName.take_front(identifier().data() - QualifiedName.data())
          .rtrim(':');
  return Outer.drop_front(Outer.rfind(':') + 1);
}

bool Function::isInNamespace(llvm::StringRef Wanted) const {
  return llvm::is_contained(llvm::split(QualifiedName.rsplit("::").first, "::"),
                            Wanted);
}

bool Function::takesTensors() const {
  return llvm::any_of(Parameters, [](const Variable *Each) {
    return Each->Type.withoutReference()->has(Type::HoldsTensors);
  });
}

std::string Platform::nameOf(llvm::StringRef CudaName) const {
  return IsHip && CudaName.consume_front("cuda") ? "hip" + CudaName.str()
                                                 : CudaName.str();
}

const Body *Module::bodyOf(const Function &Defined) const {
  if (Bodies.size() <= Defined.Index)
    Bodies.resize(Defined.Index + 1);
  std::optional<std::unique_ptr<Body>> &Known = Bodies[Defined.Index];
  if (!Known) {
    Known = MakeBody(Defined);
    assert(!*Known || isWellFormed(**Known));
  }
  return Known->get();
}

std::unique_ptr<Body> Module::takeBody(const Function &Defined) {
  return Defined.Index < Bodies.size()
             ? std::exchange(Bodies[Defined.Index], {}).value_or(nullptr)
             : nullptr;
}

const UnresolvedName *Module::unresolved(llvm::StringRef Name) const {
  const auto Found =
      llvm::partition_point(UnresolvedNames, [&](const UnresolvedName &Each) {
        return Each.Name < Name;
      });
  return Found != UnresolvedNames.end() && Found->Name == Name ? &*Found
                                                               : nullptr;
}

} // namespace launchlint::ir
