#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

static std::optional<Draft> judge(Inspection &I, StringRef Part, unsigned Axis,
                                  Value Size) {
  const std::optional<int64_t> Negative = negativeOf(I.C, Size);
  if ((!Negative && I.C.exact(Size) != 0U) || I.C.isFallback(Size) ||
      !I.C.reach(Size))
    return std::nullopt;
  return I.fault(llvm::formatv("{0}.{1} is {2}, and each axis must be at least "
                               "1; the kernel will not run",
                               Part, axisName(Axis), Negative.value_or(0)),
                 Size);
}

std::optional<Draft> checkEmpty(Inspection &I) {
  for (const auto &[Part, Sizes] :
       {std::pair("grid", &I.Launch.Grid), std::pair("block", &I.Launch.Block)})
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      const Value Size = (*Sizes)[Axis];
      const auto IsHarmless = [&] {
        const llvm::ConstantRange &Range = I.C(Size)->Range;
        return (!Range.isEmptySet() &&
                Range.getSignedMin().isStrictlyPositive()) ||
               !I.C.mayBecomeKnown(Size);
      };
      if (auto Found = I.search(
              Size, [&] { return judge(I, Part, Axis, Size); }, IsHarmless))
        return Found;
    }
  return std::nullopt;
}

} // namespace launchlint
