// Reads the calls that bind a function to Python.
#ifndef LAUNCHLINT_SYNTAX_BINDINGS_H
#define LAUNCHLINT_SYNTAX_BINDINGS_H

#include "clang/AST/ExprCXX.h"

namespace launchlint {

struct BindingParts {
  /// What Python calls, without a namespace and a schema; or "".
  llvm::StringRef Name;
  /// The names and the lambdas among the arguments, in order.
  llvm::SmallVector<const clang::Expr *, 2> Functions;
  /// The template arguments of wrappers, as in `boxed<&f>`, which are no
  /// children of the call.
  llvm::SmallVector<const clang::Expr *, 1> Wrapped;
};

BindingParts partsOfBinding(llvm::ArrayRef<const clang::Expr *> Arguments);

} // namespace launchlint

#endif
