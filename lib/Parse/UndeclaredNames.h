// Clang drops a statement that uses an undeclared name, and with it all else
// that the statement does.
#ifndef LAUNCHLINT_PARSE_UNDECLAREDNAMES_H
#define LAUNCHLINT_PARSE_UNDECLAREDNAMES_H

#include "clang/Sema/Sema.h"

namespace launchlint {

/// In device code, makes such a name a value or a scope of which nothing is
/// known. It is still an error.
void keepKernelStatements(clang::Sema &Semantics);

} // namespace launchlint

#endif
