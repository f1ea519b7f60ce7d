// Changes a block's size where the size is written.
#ifndef LAUNCHLINT_FIX_RESIZE_H
#define LAUNCHLINT_FIX_RESIZE_H

#include "Fix/Editor.h"
#include "Facts/Cases.h"

namespace launchlint {

/// Finds the change to one literal that gives the nearest block of whole warps
/// with at most \p MostThreads.
std::optional<Fix> resizeBlock(Case &C, const Visit &V, const Target &T,
                               uint64_t MostThreads, const Editor &Edit);

/// "256", or "16 x 16".
std::string shapeText(const Shape &Sizes);

} // namespace launchlint

#endif
