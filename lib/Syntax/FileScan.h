// The project's own functions in one translation unit: what each launches and
// calls.
#ifndef LAUNCHLINT_SYNTAX_FILESCAN_H
#define LAUNCHLINT_SYNTAX_FILESCAN_H

#include "IR/Module.h"
#include "Syntax/LaunchSite.h"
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
  /// The kernels, and the functions with no body here, whose address it takes.
  llvm::SmallSetVector<const clang::FunctionDecl *, 2> Named;
  llvm::SmallSetVector<const clang::VarDecl *, 2> GlobalsWritten;
  llvm::SmallVector<clang::QualType, 0> PointersCalled;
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

class FileScan {
public:
  explicit FileScan(clang::ASTContext &Context);

  /// Callers come before their callees, as far as cycles allow.
  llvm::ArrayRef<FunctionInfo *> functions() const { return Ordered; }
  const std::deque<LaunchSite> &sites() const { return Sites; }
  const LaunchSite *siteOf(const clang::Stmt *Call) const {
    return SiteByCall.lookup(Call);
  }

  /// Null for a function with no body here. Device and system functions are
  /// scanned on first request.
  const FunctionInfo *infoOf(const clang::FunctionDecl *Function);

  /// Null unless it has been scanned.
  const FunctionInfo *scanned(const clang::FunctionDecl *Definition) const {
    return InfoByDecl.lookup(Definition);
  }
  /// Whether an uninstantiated call operator, constructor or destructor, which
  /// is what libraries call, may lead to a launch.
  bool mayLaunchFromLibraries() const;
  bool hasMain() const { return Main != nullptr; }
  bool isSystem(const clang::Decl *D) const;
  /// Whether some function may write the global.
  bool isWritten(const clang::VarDecl *Global) const {
    return Changed.contains(Global->getCanonicalDecl());
  }
  /// The members of its object that a method may change; nothing if it may hand
  /// out the whole object.
  std::optional<llvm::SmallVector<const clang::FieldDecl *>>
  membersWrittenBy(const FunctionInfo &Method) const;
  /// Whether a function that registers host memory may pass on this global.
  bool mayRegister(const clang::VarDecl *Global) const;
  /// A bit for each role in which some function calls the runtime.
  uint32_t roles() const { return Roles; }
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
  /// The names that bindings give functions.
  llvm::ArrayRef<std::pair<llvm::StringRef, const clang::FunctionDecl *>>
  boundNames() const {
    return BoundNames;
  }
  /// Whether the call binds functions to another language.
  bool isBinding(const clang::Stmt *Call) const {
    return Bindings.contains(Call);
  }
  /// The kernels that are defined here, or their templates.
  llvm::ArrayRef<const clang::FunctionDecl *> kernels() const {
    return Kernels;
  }
  /// The globals that are defined here and that other files can name.
  llvm::ArrayRef<const clang::VarDecl *> globals() const { return Globals; }
  /// The namespaces, and the functions that may be checks, at file scope.
  const llvm::StringSet<> &checkNames() const { return CheckNames; }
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
  uint32_t Roles = 0;
  llvm::StringSet<> CheckNames;
  bool AsksAboutPageableMemory = false;
  llvm::StringSet<> Unresolved;
  llvm::StringMap<llvm::SmallVector<const FunctionInfo *, 1>> ByName;
  std::vector<std::pair<const clang::FunctionDecl *, bool>> AddressUses;
  llvm::DenseSet<const clang::Stmt *> Bindings;
  std::vector<std::pair<llvm::StringRef, const clang::FunctionDecl *>>
      BoundNames;
  /// The functions that a global's initialiser names, as in a table of them.
  llvm::DenseMap<const clang::VarDecl *, std::vector<FunctionInfo *>> Tables;
  std::vector<const clang::FunctionDecl *> Kernels;
  std::vector<const clang::VarDecl *> Globals;
};

/// The name of a CUDA function without its per-thread-stream suffix.
llvm::StringRef apiName(const clang::FunctionDecl &Function);
/// Whether the macro is defined at the end of the file.
bool isMacro(llvm::StringRef Name, const clang::ASTContext &Context);
ir::Platform platformOf(const clang::ASTContext &Context,
                        const clang::Preprocessor &Macros);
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

/// Names must read the same in every file, host or CUDA.
clang::PrintingPolicy portablePolicy(const clang::ASTContext &Context);
/// A digest of the parameters of the function or its template; 0 if they did
/// not parse.
uint64_t signatureOf(const clang::FunctionDecl &Function);
/// The instances of a template share it.
std::string qualifiedNameOf(const clang::FunctionDecl &Function);
/// The name for a message, with template arguments.
std::string displayNameOf(const clang::FunctionDecl &Function);
/// The template of an instance, or else the function itself.
inline const clang::FunctionDecl &
patternOf(const clang::FunctionDecl &Function) {
  const clang::FunctionDecl *Pattern =
      Function.getTemplateInstantiationPattern();
  return *(Pattern ? Pattern : &Function);
}
Place placeOf(clang::SourceLocation Loc, const clang::SourceManager &SM);
/// The real path of the file that holds \p Loc.
std::string pathOf(clang::SourceLocation Loc, const clang::SourceManager &SM);

} // namespace launchlint

#endif
