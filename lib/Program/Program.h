// The project's own functions in one translation unit: what each launches and
// calls.
#ifndef LAUNCHLINT_PROGRAM_PROGRAM_H
#define LAUNCHLINT_PROGRAM_PROGRAM_H

#include "Program/LaunchSite.h"
#include "launchlint/Values.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

/// What a function does that matters to a launch.
enum Effect : uint8_t {
  Launches = 1,
  ReadsError = 2,
  /// Opts a kernel in, or begins or ends a capture.
  OptsIn = 4,
  /// Calls a function of the project whose body is not in this file.
  CallsUnseen = 8,
  /// Calls through a pointer, or takes the address of such a function.
  UsesPointers = 16,
  RegistersMemory = 32,
  /// Makes a device guard, or asks for another current device.
  SetsDevice = 64,
};
/// The effects for which a function is followed however large it is.
constexpr unsigned Relevant = Launches | ReadsError | OptsIn;

struct FunctionInfo {
  const clang::FunctionDecl *Decl = nullptr;
  llvm::SmallSetVector<FunctionInfo *, 4> Callees;
  /// Functions whose address it takes, and its lambdas.
  llvm::SmallSetVector<FunctionInfo *, 2> Mentioned;
  /// The project's functions that it names and whose bodies are elsewhere.
  llvm::SmallSetVector<const clang::FunctionDecl *, 2> Unseen;
  /// The names of the callees that did not parse, or that only an instance
  /// would
  /// resolve.
  llvm::SmallSetVector<llvm::StringRef, 2> UnresolvedCallees;
  std::vector<const LaunchSite *> Sites;
  /// Its calls to the CUDA runtime that stand in a macro.
  std::vector<const clang::CallExpr *> MacroCalls;
  /// The members of its object that it does more than read, and the methods
  /// that it calls on that object.
  llvm::SmallSetVector<const clang::FieldDecl *, 2> MembersWritten;
  llvm::SmallSetVector<const clang::CXXMethodDecl *, 2> OwnCalls;
  /// It uses `this` in any other way.
  bool SharesThis = false;
  /// The number of statements and expressions in the body.
  unsigned Size = 0;
  /// Its own effects and those of all that it calls or mentions.
  uint8_t Effects = 0;

  /// Its own body names a `__shared__` variable.
  bool NamesShared = false;
  bool HasTry = false;
  bool HasCallers = false;
  bool IsAddressTaken = false;
  /// Another language calls it.
  bool IsBound = false;

  bool does(unsigned Mask) const { return (Effects & Mask) != 0; }
};

class Program {
public:
  explicit Program(clang::ASTContext &Context);

  /// Callers come before their callees, as far as cycles allow.
  llvm::ArrayRef<FunctionInfo *> functions() const { return Ordered; }
  const std::deque<LaunchSite> &sites() const { return Sites; }
  const LaunchSite *siteOf(const clang::Stmt *Call) const {
    return SiteByCall.lookup(Call);
  }

  /// Null for a function with no body here. Device and system functions are
  /// scanned on first request.
  const FunctionInfo *infoOf(const clang::FunctionDecl *Function);

  /// Whether an uninstantiated call operator, constructor or destructor, which
  /// is what libraries call, may lead to a launch.
  bool mayLaunchFromLibraries() const;
  bool hasMain() const { return Main != nullptr; }
  bool isSystem(const clang::Decl *D) const;
  /// Whether the variable keeps its initial value for the whole run.
  bool isNeverChanged(const clang::VarDecl *Variable) const;
  /// The members of its object that a method may change; nothing if it may hand
  /// out the whole object.
  std::optional<llvm::SmallVector<const clang::FieldDecl *>>
  membersWrittenBy(const FunctionInfo &Method) const;
  /// Whether a function that registers host memory may pass on this global.
  bool mayRegister(const clang::VarDecl *Global) const;
  /// Whether any function here calls the runtime in this role.
  bool calls(CallRole Role) const { return Roles.contains(Role); }
  /// Whether the code asks if the GPU can read pageable host memory.
  bool asksAboutPageableMemory() const { return AsksAboutPageableMemory; }
  /// The functions of this name whose bodies were scanned.
  llvm::ArrayRef<const FunctionInfo *> named(llvm::StringRef Name) const;
  /// The project's host functions whose address is taken, each with whether
  /// that is to bind it to another language.
  llvm::ArrayRef<std::pair<const clang::FunctionDecl *, bool>>
  addressUses() const {
    return AddressUses;
  }
  /// Whether the call binds functions to another language.
  bool isBinding(const clang::Stmt *Call) const {
    return Bindings.contains(Call);
  }
  /// The kernels that are defined here, or their templates.
  llvm::ArrayRef<const clang::FunctionDecl *> kernels() const {
    return Kernels;
  }
  /// The constants that are defined here and that other files can name.
  llvm::ArrayRef<const clang::VarDecl *> constants() const { return Constants; }
  /// Names of callees that could not be resolved.
  const llvm::StringSet<> &unresolvedCalls() const { return Unresolved; }

private:
  friend class BodyScanner;

  void addRoot(const clang::Decl *D);
  void addFunctionRoot(const clang::FunctionDecl *Function);
  FunctionInfo *enqueue(const clang::FunctionDecl *Function);
  void scanBody(FunctionInfo &Info);
  void scanInitialiser(const clang::Expr *Init, FunctionInfo &Into);
  void scanQueued();
  void spreadEffects();
  void order();

  clang::ASTContext &Context;
  std::deque<FunctionInfo> Infos;
  const FunctionInfo *Main = nullptr;
  size_t Scanned = 0;
  llvm::DenseMap<const clang::FunctionDecl *, FunctionInfo *> InfoByDecl;
  std::vector<FunctionInfo *> Ordered;
  std::deque<LaunchSite> Sites;
  llvm::DenseMap<const clang::Stmt *, const LaunchSite *> SiteByCall;
  /// The globals that may be changed, each with the functions that may do it.
  llvm::DenseMap<const clang::VarDecl *,
                 llvm::SmallPtrSet<const clang::FunctionDecl *, 2>>
      Changed;
  llvm::SmallSet<CallRole, 8> Roles;
  bool AsksAboutPageableMemory = false;
  llvm::StringSet<> Unresolved;
  llvm::StringMap<llvm::SmallVector<const FunctionInfo *, 1>> ByName;
  std::vector<std::pair<const clang::FunctionDecl *, bool>> AddressUses;
  llvm::DenseSet<const clang::Stmt *> Bindings;
  /// The functions that a global's initialiser names, as in a table of them.
  llvm::DenseMap<const clang::VarDecl *, std::vector<FunctionInfo *>> Tables;
  std::vector<const clang::FunctionDecl *> Kernels;
  std::vector<const clang::VarDecl *> Constants;
};

/// The name of a CUDA function without its per-thread-stream suffix.
llvm::StringRef apiName(const clang::FunctionDecl &Function);

/// Whether the macro is defined at the end of the file.
bool isMacro(llvm::StringRef Name, const clang::ASTContext &Context);
/// Nothing unless the macro is just a number at the end of the file.
std::optional<unsigned> numberOfMacro(llvm::StringRef Name,
                                      const clang::Preprocessor *Macros);
/// The most liberal of the runtime's modes that the file names. The second
/// takes the place of an opt-in.
enum class SharedMemoryMode : uint8_t { Default, NonPortable, Oversized };
SharedMemoryMode sharedMemoryModeOf(const clang::ASTContext &Context);
bool isHip(const clang::ASTContext &Context);
/// Whether the last error that the file reads is just the status of the latest
/// call, as it was in HIP before 7.0.
bool forgetsErrors(const clang::ASTContext &Context,
                   const clang::Preprocessor *Macros);
/// The runtime's name for the file's platform: "hipSuccess" for "cudaSuccess".
std::string platformName(llvm::StringRef CudaName,
                         const clang::ASTContext &Context);
/// Whether it is a constructor of a device guard, or chooses the current
/// device.
bool setsDevice(const clang::FunctionDecl &Function);
/// Whether the function runs only on the GPU.
bool isDeviceOnly(const clang::FunctionDecl &Function);
bool isLambda(const clang::FunctionDecl &Function);
bool isVirtual(const clang::FunctionDecl &Function);
/// Whether code that does not see the function's body can call it.
bool isOpen(const clang::FunctionDecl &Function);
bool isInHeader(const clang::Decl &D);
/// The call operator of a lambda, or each instantiation of a generic one.
llvm::SmallVector<const clang::FunctionDecl *, 2>
callOperatorsOf(const clang::CXXRecordDecl &Closure);
/// The destructor that ends an object of this type, if it does anything.
const clang::FunctionDecl *destructorOf(clang::QualType Type);

/// A digest of a function type's parameters, or "" if they did not parse.
std::string signatureOf(clang::QualType Function,
                        const clang::ASTContext &Context);
/// The key under which summaries know the function.
std::string keyOf(const clang::FunctionDecl &Function);
std::string keyOf(const clang::VarDecl &Global);
/// Its name with all template arguments, or "" if it is no instance.
std::string instanceNameOf(const clang::FunctionDecl &Function);
Place placeOf(clang::SourceLocation Loc, const clang::SourceManager &SM);
/// The real path of the file that holds \p Loc.
std::string pathOf(clang::SourceLocation Loc, const clang::SourceManager &SM);

} // namespace launchlint

#endif
