// All that is kept of one parsed file.
#ifndef LAUNCHLINT_IR_MODULE_H
#define LAUNCHLINT_IR_MODULE_H

#include "IR/Declarations.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"
#include <deque>
#include <functional>

namespace launchlint::ir {

/// What a name that a call did not resolve may stand for.
struct UnresolvedName {
  llvm::StringRef Name;
  /// If it is a macro, the names that it calls.
  std::optional<std::vector<llvm::StringRef>> MacroCalls;
  /// At file scope.
  bool IsDeclared = false, IsSystem = false;

  auto fields() { return std::tie(Name, MacroCalls, IsDeclared, IsSystem); }
};

/// The most liberal of the runtime's modes that a file names. The second takes
/// the place of an opt-in.
enum class SharedMemoryMode : uint8_t { Default, NonPortable, Oversized };

/// What a file's macros and names say of its platform.
struct Platform {
  bool IsHip = false;
  /// Each call of the runtime replaces the last error, as in HIP before 7.0.
  bool ForgetsErrors = false;
  bool HasPerThreadStream = false;
  /// It is built for PyTorch's stable ABI, which has no `c10`.
  bool UsesStableAbi = false;
  /// The code asks if the GPU can read pageable host memory.
  bool AsksAboutPageableMemory = false;
  SharedMemoryMode Mode = SharedMemoryMode::Default;
  /// What the compiler's flags set.
  std::optional<unsigned> Lanes, DefaultBound, MostRegisters;

  /// The runtime's name here: "hipSuccess" for "cudaSuccess".
  std::string nameOf(llvm::StringRef CudaName) const;
  auto fields() {
    return std::tie(IsHip, ForgetsErrors, HasPerThreadStream, UsesStableAbi,
                    AsksAboutPageableMemory, Mode, Lanes, DefaultBound,
                    MostRegisters);
  }
};

class Module {
public:
  /// \p Bytes are what `encode` gave.
  static std::unique_ptr<Module> decode(std::string Bytes,
                                        llvm::StringRef Checkout);
  /// Makes all the bodies. Paths under \p Checkout may then move.
  std::string encode(llvm::StringRef Checkout);

  /// A new entity at the end of its table.
  template <typename Kind> Kind &add() {
    auto &Table = std::get<std::deque<Kind>>(Tables);
    Kind &Made = Table.emplace_back();
    Made.Index = Table.size() - 1;
    if constexpr (std::is_base_of_v<Declaration, Kind>)
      Made.Owner = this;
    return Made;
  }
  template <typename Kind> const std::deque<Kind> &all() const {
    return std::get<std::deque<Kind>>(Tables);
  }
  llvm::StringRef keep(const llvm::Twine &Text) { return Strings.save(Text); }

  /// The file that was parsed.
  const std::string &path() const { return all<File>().front().Path; }
  /// Made on first request.
  const Body *bodyOf(const Function &Defined) const;
  /// The body that has been made, if any; the module keeps it no longer.
  std::unique_ptr<Body> takeBody(const Function &Defined);
  /// Whether any function here calls the runtime in this role.
  bool calls(CallRole Role) const {
    return (Roles >> static_cast<unsigned>(Role) & 1) != 0;
  }
  /// Null unless some call of it did not resolve.
  const UnresolvedName *unresolved(llvm::StringRef Name) const;

  /// Lowers or decodes a body; null if there turns out to be none.
  std::function<std::unique_ptr<Body>(const Function &)> MakeBody;

  /// The project's functions with a body that the host may run or that launch.
  /// Callers come before their callees, as far as cycles allow.
  std::vector<const Function *> Definitions;
  /// The functions whose address is taken, each with whether that is to bind
  /// it.
  std::vector<std::pair<const Function *, bool>> AddressUses;
  /// The names that Python calls them by.
  std::vector<std::pair<llvm::StringRef, const Function *>> Bindings;
  /// Sorted.
  std::vector<UnresolvedName> UnresolvedNames;
  /// Sorted: the names that code which did not parse uses other than by a call.
  std::vector<llvm::StringRef> UnparsedUses;
  /// What a configuration may name as the project's check.
  std::vector<Checker> Checkers;
  /// The check macro that the main file uses most, or "".
  llvm::StringRef FavouriteCheck;
  struct Platform Platform;
  uint32_t Roles = 0;
  bool HasErrors = false, HasMain = false;
  /// A header was parsed on its own.
  bool IsHeader = false;

private:
  template <typename Stream> friend struct TableCodec;
  auto fields() {
    return std::tie(Definitions, AddressUses, Bindings, UnresolvedNames,
                    UnparsedUses, Checkers, FavouriteCheck, Platform, Roles,
                    HasErrors, HasMain, IsHeader);
  }

  std::tuple<std::deque<File>, std::deque<Type>, std::deque<Variable>,
             std::deque<Function>, std::deque<Site>, std::deque<WrittenLaunch>>
      Tables;
  /// By the index of the function; nothing until it is asked for.
  mutable std::deque<std::optional<std::unique_ptr<Body>>> Bodies;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Strings{Arena};
};

/// Whether it is an instance beyond the budget. Asking for the body tells.
inline bool isUnread(const Function &Kernel) {
  return Kernel.Kernel && !Kernel.body() && Kernel.Kernel->IsUnread;
}

/// One line for each instruction.
void print(const Function &Defined, llvm::raw_ostream &Out);

/// Whether every operand, edge and loop of the body refers to something there.
bool isWellFormed(const Body &Code);

} // namespace launchlint::ir

#endif
