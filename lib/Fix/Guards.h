// The fixes that add a statement to protect a launch.
#ifndef LAUNCHLINT_FIX_GUARDS_H
#define LAUNCHLINT_FIX_GUARDS_H

#include "Fix/Editor.h"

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

/// A limit that a launch may pass.
struct SizeLimit {
  Limited Size;
  uint64_t Limit;
  /// The entry point's input that takes the size there, or "" if there is no
  /// single one; and the greatest value of it that works.
  std::string Input;
  int64_t MostInput = 0;
  /// The launch's function can evaluate the input's text.
  bool IsInputAtHand = false;
};

/// Asserts the limits before the launch, in one statement of the project's own
/// style.
std::optional<Fix> assertWithin(const ir::Site &Site,
                                llvm::ArrayRef<SizeLimit> Limits);

/// The same for tests of the inputs.
std::optional<Fix> assertContracts(const ir::Site &Site,
                                   llvm::ArrayRef<std::string> Tests);

/// Checks the error right after the launch, with the \p Configured macro if
/// that is valid there.
std::optional<Fix> checkError(const ir::Site &Site, llvm::StringRef Configured);

/// Guards \p Entry with the tensor that the formula \p Data starts with, or
/// else with its first.
std::optional<Fix> addDeviceGuard(const ir::Function &Entry,
                                  llvm::StringRef Data);

} // namespace launchlint

#endif
