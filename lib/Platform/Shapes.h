// Sums and words for the shape of a grid or a block.
#ifndef LAUNCHLINT_PLATFORM_SHAPES_H
#define LAUNCHLINT_PLATFORM_SHAPES_H

#include "launchlint/Target.h"

namespace launchlint {

/// The product of three sizes, saturated.
uint64_t productOf(const Shape &Sizes);

/// "256", or "16 x 16".
std::string shapeText(const Shape &Sizes);
/// "2048 threads (64 x 32)".
std::string threadsText(const Shape &Block);
inline char axisName(unsigned Axis) { return "xyz"[Axis]; }

} // namespace launchlint

#endif
