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

/// An input, or the size's formula if it has several, and the last value before
/// the size is too large.
struct UpperLimit {
  const Term *Input;
  int64_t Most;
};
/// Nothing if no input takes the size over its limit.
std::optional<UpperLimit> upperLimitOf(Inspection &I, const LimitedSize &Of);

/// What the launch state asks of the inputs of \p Function.
std::vector<InputLimit> inputLimitsOf(Inspection &I, llvm::StringRef Function);

} // namespace launchlint

#endif
