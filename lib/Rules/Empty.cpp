#include "Rules/Sizes.h"
#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static std::optional<Fault> judge(Inspection &I, StringRef Part, unsigned Axis, Value Size) {
  const std::optional<int64_t> Negative = negativeOf(I.C, Size);
  if ((!Negative && I.C.exact(Size) != 0U) || !I.C.reach(Size))
    return std::nullopt;
  return I.fault(llvm::formatv("{0}.{1} is {2}, and each axis must be at least 1; the kernel will not run", Part, axisName(Axis),
                               Negative.value_or(0)),
                 Size);
}

std::optional<Fault> checkEmpty(Inspection &I) {
  for (const auto &[Part, Sizes] : {std::pair("grid", &I.V.Grid), std::pair("block", &I.V.Block)})
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      const Value Size = (*Sizes)[Axis];
      const auto IsPositive = [&] { return I.C.bounds().least(I.C(Size)) > 0 && I.C.greatest(Size) <= INT32_MAX; };
      if (auto Found = I.search(Size, [&] { return judge(I, Part, Axis, Size); }, IsPositive))
        return Found;
    }
  return std::nullopt;
}

} // namespace launchlint
