// Whether a check macro that serves in one place is valid in another.
#ifndef LAUNCHLINT_SYNTAX_MACROUSE_H
#define LAUNCHLINT_SYNTAX_MACROUSE_H

#include "Syntax/LaunchSite.h"
#include "Syntax/Parents.h"
#include "clang/Lex/Preprocessor.h"

#include "IR/Syntax.h"

namespace launchlint {

/// Nothing if no such macro is defined at \p Loc.
std::optional<ir::MacroShape> shapeOf(llvm::StringRef Name,
                                      clang::SourceLocation Loc,
                                      clang::Preprocessor &PP);

/// Also for `__host__ __device__`, and for a lambda in such a function.
bool mayRunOnDevice(const clang::FunctionDecl &Function);
/// Whether an exception may leave the function.
bool mayThrow(const clang::FunctionDecl &Function);

/// A macro around a call of the runtime or the driver.
class MacroUse {
public:
  /// \p Range is the use's, in a file.
  MacroUse(std::string Name, clang::SourceRange Range,
           const clang::CallExpr &Call, const clang::FunctionDecl &Function,
           const ParentMaps &Written);

  /// Whether the same use compiles at the launch, in every configuration.
  /// \p Branches are those around the launch. Unless \p MayLeave, no jump and
  /// no exception may come of it.
  bool suits(const LaunchSite &Site, const ir::MacroShape &Shape,
             llvm::ArrayRef<size_t> Branches, bool MayLeave) const;

  /// In ErrorCheckMacro's form.
  std::string Name;
  clang::SourceLocation Loc;
  const clang::FunctionDecl *Function;
  /// The branches of #if around it.
  llvm::ArrayRef<size_t> OwnBranches;
  bool IsForDriver;
  /// It is a statement that reacts to an error, and to nothing else.
  bool IsCheck = false;

private:
  void read(const clang::Stmt &Expansion);
  bool isVisible(const clang::DeclRefExpr &Reference,
                 const LaunchSite &Site) const;

  /// What the macro's own text names and does not declare.
  std::vector<const clang::DeclRefExpr *> References;
  const ParentMaps *Written;
  bool UsesThis = false;
  bool CallsThrower = false;
  bool IsBroken = false;
};

} // namespace launchlint

#endif
