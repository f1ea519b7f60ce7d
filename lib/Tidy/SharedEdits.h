// Prepares the fixes of a file for clang-tidy, which applies all that it gets,
// and knows nothing of equal edits or of ranks.
#ifndef LAUNCHLINT_TIDY_SHAREDEDITS_H
#define LAUNCHLINT_TIDY_SHAREDEDITS_H

#include "launchlint/Finding.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace launchlint {

/// Leaves each edit with one finding, and the insertions at one offset in their
/// order, whether the safe fixes are applied or all.
void shareEdits(
    std::vector<Finding> &Findings,
    llvm::function_ref<llvm::StringRef(llvm::StringRef File)> TextOf);

} // namespace launchlint

#endif
