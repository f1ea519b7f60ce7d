#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

static std::optional<Draft> judgeThreads(Inspection &I, unsigned Axis) {
  const Target &T = I.oldestTarget();
  const std::array Sizes{I.Launch.Grid[Axis], I.Launch.Block[Axis]};
  const uint64_t Threads =
      llvm::SaturatingMultiply(I.C.least(Sizes[0]), I.C.least(Sizes[1]));
  if (Threads <= T.ThreadsPerAxis || isLeftToEmpty(I, Sizes) ||
      !I.C.reach(Sizes))
    return std::nullopt;
  return I.fault(
      llvm::formatv("grid.{0} times block.{0} is {1}{2} threads, over the {3} "
                    "limit of {4}; the kernel will not run",
                    axisName(Axis),
                    I.C.exact(Sizes[0]) && I.C.exact(Sizes[1]) ? ""
                                                               : "at least ",
                    Threads, T.name(), T.ThreadsPerAxis),
      Sizes);
}

static std::optional<Draft> judge(Inspection &I, unsigned Axis) {
  const Target &T = I.oldestTarget();
  const uint64_t Limit = T.Grid[Axis];
  const Value Size = I.Launch.Grid[Axis];
  const bool IsOldX = Axis == 0 && Limit < assumedTarget().Grid[0];
  const bool IsDeviceLimit =
      IsOldX && I.C(Size)->ValueSources == Device &&
      mentions(I.C(Size), I.deviceProperty("maxGridSize[0]"));
  Query Over;
  Over.Required = {I.exceeds(I.C(Size), Limit)};
  if ((I.C.least(Size) <= Limit && !IsDeviceLimit) || isLeftToEmpty(I, Size) ||
      !I.C.reach(Size, Over))
    return std::nullopt;

  const std::string What =
      IsDeviceLimit
          ? "grid.x is bounded only by the device's maxGridSize[0], which can "
            "be"
          : llvm::formatv("grid.{0} of {1}{2} is", axisName(Axis),
                          I.C.exact(Size) ? "" : "at least ", I.C.least(Size))
                .str();
  Draft Found = I.fault(
      llvm::formatv("{0} over the {1} limit of {2}; the kernel will not run",
                    What, T.name(), Limit),
      Size);
  if (I.kernel() && I.body().hasGridStrideLoop(Axis))
    Found.Repair = clampGrid(I.Site, Axis, Limit);
  if (!Found.Repair)
    Found.Notes.push_back(
        {{},
         IsOldX ? "build for sm_30 or later, where grid.x goes up to "
                  "2147483647, or fold the excess into grid.y"
         : Axis == 0
             ? "fold the excess into grid.y, or give each thread more elements"
             : "move this count to grid.x, or launch it in several parts"});
  return Found;
}

std::optional<Draft> checkGridLimit(Inspection &I) {
  for (unsigned Axis = 0; Axis < 3 && I.oldestTarget().ThreadsPerAxis != 0;
       ++Axis)
    if (auto Found = I.search(
            {I.Launch.Grid[Axis], I.Launch.Block[Axis]},
            [&] { return judgeThreads(I, Axis); },
            [&] { return !I.C.mayBecomeKnown(I.Launch.Grid[Axis]); }))
      return Found;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (auto Found = I.search(
            {I.Launch.Grid[Axis], I.Launch.Kernel},
            [&] { return judge(I, Axis); },
            [&] {
              return I.C.greatest(I.Launch.Grid[Axis]) <=
                         I.oldestTarget().Grid[Axis] ||
                     !I.C.mayBecomeKnown(I.Launch.Grid[Axis]);
            }))
      return Found;
  return std::nullopt;
}

} // namespace launchlint
