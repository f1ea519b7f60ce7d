// Whether the code around a call of the runtime is a check of its status.
#ifndef LAUNCHLINT_SYNTAX_REACTION_H
#define LAUNCHLINT_SYNTAX_REACTION_H

#include "clang/AST/Expr.h"

namespace launchlint {

/// Whether \p Code does nothing if \p Call succeeds, and something if it gives
/// the status of a rejected launch. A function whose body is not at hand is
/// taken for such a check if it is handed the status and no other. False if in
/// doubt.
bool reactsOnlyToErrors(llvm::ArrayRef<const clang::Stmt *> Code,
                        const clang::CallExpr &Call,
                        const clang::ASTContext &Context);

} // namespace launchlint

#endif
