// The fixes that change how a launch is written. Each gives nothing where the
// code has no safe place for it.
#ifndef LAUNCHLINT_FIX_REPAIRS_H
#define LAUNCHLINT_FIX_REPAIRS_H

#include "Fix/Editor.h"

namespace launchlint {

/// For a kernel with a grid-stride loop.
std::optional<Fix> clampGrid(const ir::Site &Site, unsigned Axis,
                             uint64_t Limit);
/// For a grid that counts threads.
std::optional<Fix> divideGrid(const ir::Site &Site, unsigned Axis,
                              uint64_t Width);
std::optional<Fix> skipWhenEmpty(const ir::Site &Site, unsigned Axis);
/// \p Quotient is the division that sizes the grid, or null.
std::optional<Fix> roundGridUp(const ir::Site &Site,
                               const ir::Instruction *Quotient);
std::optional<Fix> swapGridAndBlock(const ir::Site &Site);
std::optional<Fix> swapArguments(const ir::Excerpt &First,
                                 const ir::Excerpt &Second);
/// For allocations that are given a count of elements for their bytes.
std::optional<Fix>
allocateElements(llvm::ArrayRef<const ir::Instruction *> Calls);
std::optional<Fix> constructDim3(const ir::Instruction &Comma);
std::optional<Fix> passStream(const ir::Site &Site, llvm::StringRef Stream);
std::optional<Fix> passCurrentStream(const ir::Site &Site);
std::optional<Fix> addOptIn(const ir::Site &Site);
std::optional<Fix> addLaunchBounds(const ir::Function &Kernel,
                                   uint64_t Threads);

} // namespace launchlint

#endif
