// Questions about how the code around a launch is written.
#ifndef LAUNCHLINT_SYNTAX_PARENTS_H
#define LAUNCHLINT_SYNTAX_PARENTS_H

#include "Syntax/LaunchSite.h"
#include "clang/AST/ParentMap.h"

namespace launchlint {

class ParentMaps {
public:
  const clang::ParentMap &parentsIn(const clang::FunctionDecl &Function) const;
  /// Whether \p S stands as a statement of its own, so that its value is
  /// unused.
  bool isStatement(const clang::Stmt *S,
                   const clang::FunctionDecl &Function) const;

  /// The end of the statement that runs next after the launch, or of its own.
  clang::SourceLocation endOfNextStatement(const LaunchSite &Site) const;
  /// The local variables that are in scope at \p Code, innermost first.
  llvm::SmallVector<const clang::VarDecl *>
  localsAt(const clang::Stmt &Code, const clang::FunctionDecl &Function) const;

private:
  mutable llvm::DenseMap<const clang::FunctionDecl *,
                         std::unique_ptr<clang::ParentMap>>
      Parents;
};

/// PyTorch runs such a function with the device of its gradients current.
bool isAutogradBackward(const clang::FunctionDecl &Function);
/// Whether the text of its function names the parameter only once, in the
/// condition of an `if` that runs once.
bool isOnlyTested(const clang::ParmVarDecl &Parameter);

/// The variable or the member that is all of \p Written, or null.
const clang::NamedDecl *variableIn(const clang::Expr &Written);

/// The expression for one axis of a grid that is written in the launch itself.
const clang::Expr *writtenAxis(const LaunchSite &Site, unsigned Axis);
/// The dim3 variable or member that is the launch's grid, or null.
const clang::Expr *gridVariableOf(const LaunchSite &Site);
/// How many numbers a comma expression lists; 0 if it is there for a side
/// effect.
unsigned countCommaOperands(const clang::Expr *Comma,
                            const clang::ASTContext &Context);
/// The name of the macro that is all of \p Written, or "".
llvm::StringRef macroNameOf(llvm::ArrayRef<const clang::Expr *> Written,
                            const clang::ASTContext &Context);

/// Whether some function that a dependent or broken call may mean could change
/// this argument through a reference. True if there is no telling.
bool mayChangeArgument(const clang::Expr &Call, unsigned Index);

/// Whether the expression only reads members, elements or results of methods,
/// starting from a parameter or from `this`. It may be dependent or broken.
/// A parameter of an unknown type is found only if its \p Function is given.
bool readsThroughParameter(const clang::Expr &E,
                           const clang::FunctionDecl *Function = nullptr);

} // namespace launchlint

#endif
