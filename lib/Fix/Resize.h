// Changes a block's size where the size is written.
#ifndef LAUNCHLINT_FIX_RESIZE_H
#define LAUNCHLINT_FIX_RESIZE_H

#include "Facts/Cases.h"
#include "Fix/Editor.h"

namespace launchlint {

/// Finds the change to one literal that gives the nearest block of whole warps
/// with at most \p MostThreads.
std::optional<Fix> resizeBlock(Case &C, const LaunchState &Launch,
                               const Target &T, uint64_t MostThreads);

} // namespace launchlint

#endif
