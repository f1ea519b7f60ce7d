// Tells HIP's files from CUDA's where the command does not.
#ifndef LAUNCHLINT_WORKSPACE_VENDOR_H
#define LAUNCHLINT_WORKSPACE_VENDOR_H

#include "Workspace/SourceTree.h"

namespace launchlint {

/// Whether the file is built for AMD GPUs, by its flags, its name or what it
/// includes.
bool isBuiltForAmd(SourceTree &Tree, llvm::StringRef File,
                   const CompileFlags &Flags);

} // namespace launchlint

#endif
