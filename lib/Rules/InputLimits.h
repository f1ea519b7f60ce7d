// The sizes of a launch that follow an input, and the inputs that they can
// take.
#ifndef LAUNCHLINT_RULES_INPUTLIMITS_H
#define LAUNCHLINT_RULES_INPUTLIMITS_H

#include "Fix/Guards.h"
#include "Rules/Rule.h"

namespace launchlint {

struct LimitedSize {
  Limited Which;
  /// "grid.y".
  std::string Name;
  const Term *Size;
  uint64_t Limit;
  /// "the sm_90", or "the kernel's".
  std::string Whose;
  llvm::SmallVector<Value, 3> Parts;
};

/// The first draft that \p Judge finds for such a size, in some case.
std::optional<Draft> searchLimitedSizes(
    Inspection &I,
    llvm::function_ref<std::optional<Draft>(const LimitedSize &)> Judge);

struct UpperLimit {
  /// An input, or the size's formula if it has several.
  const Term *Input;
  /// The last value before the size is too large.
  int64_t Most;
  /// Where the formula is too long: what the other inputs are; or "".
  std::string Others;
  /// Of the least input that fails.
  int64_t Bytes;
};
/// Nothing if no input takes the size over its limit.
std::optional<UpperLimit> upperLimitOf(Inspection &I, const LimitedSize &Of);

/// What the launch state asks of its inputs.
std::vector<InputLimit> inputLimitsOf(Inspection &I);
/// The tests that choose the current case, in every instance of the launch.
std::vector<std::string> branchOfLimit(Inspection &I);

} // namespace launchlint

#endif
