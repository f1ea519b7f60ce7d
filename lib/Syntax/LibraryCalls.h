// What a library's function calls or does, as far as its declaration tells. The
// scan of a body needs this before any model runs.
#ifndef LAUNCHLINT_SYNTAX_LIBRARYCALLS_H
#define LAUNCHLINT_SYNTAX_LIBRARYCALLS_H

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

#include "IR/Declarations.h"

namespace launchlint {

/// The class of which the function makes an object, or null.
const clang::CXXRecordDecl *classMadeBy(const clang::FunctionDecl &Factory);
/// Null if there is none, or if it is not plain which one is meant.
const clang::CXXConstructorDecl *
constructorCalledBy(const clang::FunctionDecl &Factory);
/// For a method with which a std::unique_ptr lets go of its object: the call
/// operator of the deleter, or else the object's destructor. May be null.
const clang::FunctionDecl *deleterCalledBy(const clang::FunctionDecl &Method);

/// Whether it is `exit` or its like, with a status that may be zero.
bool mayExitWithSuccess(const clang::CallExpr &Call);

ir::ErrorUse errorUseOf(const clang::FunctionDecl &Function);

/// Whether it is a function of the C++ library, or one that Clang knows.
bool isStandard(const clang::FunctionDecl &Function);

/// Whether the declaration lies in a namespace whose name ends like this.
bool isInNamespace(const clang::DeclContext *Scope, llvm::StringRef Name);

} // namespace launchlint

#endif
