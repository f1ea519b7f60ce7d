// The fixes that add a statement to protect a launch.
#ifndef LAUNCHLINT_FIX_GUARDS_H
#define LAUNCHLINT_FIX_GUARDS_H

#include "Fix/Editor.h"
#include "clang/Lex/Preprocessor.h"

namespace launchlint {

/// The sizes of a launch that have a limit of their own.
enum class Limited : uint8_t {
  GridX,
  GridY,
  GridZ,
  Block,
  BlockZ,
  SharedBytes
};

/// Asserts the limit before the launch, in the project's own style. \p Macros
/// may be null.
std::optional<Fix> assertWithin(const Editor &Edit, const LaunchSite &Site,
                                clang::Preprocessor *Macros, Limited Size,
                                uint64_t Limit);

/// Guards \p Entry with the tensor that the formula \p Data starts with, or
/// else with its first.
std::optional<Fix> addDeviceGuard(const Editor &Edit,
                                  const clang::FunctionDecl &Entry,
                                  llvm::StringRef Data);

} // namespace launchlint

#endif
