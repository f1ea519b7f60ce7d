// The fixes that change how a launch is written. Each gives nothing where the
// code has no safe place for it.
#ifndef LAUNCHLINT_FIX_REPAIRS_H
#define LAUNCHLINT_FIX_REPAIRS_H

#include "Fix/Editor.h"

namespace launchlint {

/// For a kernel with a grid-stride loop.
std::optional<Fix> clampGrid(const Editor &Edit, const LaunchSite &Site,
                             unsigned Axis, uint64_t Limit);
/// For a grid that counts threads.
std::optional<Fix> divideGrid(const Editor &Edit, const LaunchSite &Site,
                              unsigned Axis, uint64_t Width);
std::optional<Fix> skipWhenEmpty(const Editor &Edit, const LaunchSite &Site,
                                 unsigned Axis);
/// \p Quotient is the division that sizes the grid, or null.
std::optional<Fix> roundGridUp(const Editor &Edit, const LaunchSite &Site,
                               const clang::Expr *Quotient);
std::optional<Fix> swapGridAndBlock(const Editor &Edit, const LaunchSite &Site);
std::optional<Fix> constructDim3(const Editor &Edit, const clang::Expr *Comma);
std::optional<Fix> passStream(const Editor &Edit, const LaunchSite &Site,
                              llvm::StringRef Stream);
std::optional<Fix> passCurrentStream(const Editor &Edit,
                                     const LaunchSite &Site);
std::optional<Fix> addOptIn(const Editor &Edit, const LaunchSite &Site);
std::optional<Fix> addLaunchBounds(const Editor &Edit,
                                   const clang::FunctionDecl &Kernel,
                                   uint64_t Threads);

} // namespace launchlint

#endif
