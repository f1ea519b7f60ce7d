// Whether a check macro that serves in one place is valid in another.
#ifndef LAUNCHLINT_FIX_MACROUSE_H
#define LAUNCHLINT_FIX_MACROUSE_H

#include "Program/LaunchSite.h"
#include "Program/Syntax.h"
#include "clang/Lex/Preprocessor.h"

namespace launchlint {

/// What the tokens of a macro, and of those that it uses, do.
struct MacroShape {
  /// It has a `return` or a `goto`.
  bool Leaves = false;
  /// It has a `break` or a `continue` for a loop around it.
  bool Breaks = false;
  bool Throws = false;
  /// It is several statements, or a declaration.
  bool NeedsBraces = false;
};

/// Nothing if no such macro is defined at \p Loc.
std::optional<MacroShape> shapeOf(llvm::StringRef Name,
                                  clang::SourceLocation Loc,
                                  clang::Preprocessor &PP);

/// Also for `__host__ __device__`, and for a lambda in such a function.
bool mayRunOnDevice(const clang::FunctionDecl &Function);
/// Whether an exception may leave the function.
bool mayThrow(const clang::FunctionDecl &Function);

/// Whether the file is built for PyTorch's stable ABI, which has no `c10`.
bool usesStableAbi(const clang::Preprocessor *PP);

/// A macro around a call of the runtime or the driver.
class MacroUse {
public:
  /// \p Range is the use's, in a file.
  MacroUse(std::string Name, clang::SourceRange Range,
           const clang::CallExpr &Call, const clang::FunctionDecl &Function,
           const Syntax &Written);

  /// Whether the same use compiles at the launch, in every configuration.
  /// \p Branches are those around the launch. Unless \p MayLeave, no jump and
  /// no exception may come of it.
  bool suits(const LaunchSite &Site, const MacroShape &Shape,
             llvm::ArrayRef<size_t> Branches, bool MayLeave) const;

  /// In ErrorCheckMacro's form.
  std::string Name;
  clang::SourceLocation Loc;
  const clang::FunctionDecl *Function;
  bool IsForDriver;
  /// It is a statement that reacts to an error, and to nothing else.
  bool IsCheck = false;

private:
  void read(const clang::Stmt &Expansion);
  bool isVisible(const clang::DeclRefExpr &Reference,
                 const LaunchSite &Site) const;

  llvm::SmallVector<size_t> OwnBranches;
  /// What the macro's own text names and does not declare.
  std::vector<const clang::DeclRefExpr *> References;
  const Syntax *Written;
  bool UsesThis = false;
  bool CallsThrower = false;
  bool IsBroken = false;
};

} // namespace launchlint

#endif
