// The standard library's functions that pass their arguments to a constructor.
#ifndef LAUNCHLINT_PROGRAM_FACTORIES_H
#define LAUNCHLINT_PROGRAM_FACTORIES_H

#include "clang/AST/DeclCXX.h"

namespace launchlint {

/// The class of which the function makes an object, or null.
const clang::CXXRecordDecl *classMadeBy(const clang::FunctionDecl &Factory);
/// Null if there is none, or if it is not plain which one is meant.
const clang::CXXConstructorDecl *
constructorCalledBy(const clang::FunctionDecl &Factory);

} // namespace launchlint

#endif
