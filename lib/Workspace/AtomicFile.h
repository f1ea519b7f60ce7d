#ifndef LAUNCHLINT_WORKSPACE_ATOMICFILE_H
#define LAUNCHLINT_WORKSPACE_ATOMICFILE_H

#include "llvm/Support/Error.h"

namespace launchlint {

/// Replaces the file, or what a link points to, whole or not at all. Its
/// permissions and its owner stay. A read-only file is an error.
llvm::Error writeAtomically(llvm::StringRef Path, llvm::StringRef Text);

} // namespace launchlint

#endif
