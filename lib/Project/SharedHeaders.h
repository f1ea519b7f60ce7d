// Chooses sets of system headers that are worth precompiling together.
#ifndef LAUNCHLINT_PROJECT_SHAREDHEADERS_H
#define LAUNCHLINT_PROJECT_SHAREDHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include <set>
#include <string>
#include <vector>

namespace launchlint {

using HeaderSet = std::set<std::string>;

/// Gives each file a subset of the system headers that it includes anyway, so
/// that few different subsets save much parsing.
std::vector<HeaderSet> chooseSharedHeaders(llvm::ArrayRef<HeaderSet> Included);

} // namespace launchlint

#endif
