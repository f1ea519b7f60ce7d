#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

static std::optional<Fix> clamp(Inspection &I, unsigned Axis, uint64_t Limit) {
  const Editor &Edit = I.Known.Edit;
  const auto Clamped = [&](const std::string &Size) {
    return llvm::formatv("({0} > {1} ? {1} : {0})", Size, Limit).str();
  };
  std::optional<FixItHint> Hint;
  if (const Expr *Written = writtenAxis(I.Site, Axis)) {
    if (isa<IntegerLiteral>(Written->IgnoreImpCasts()) &&
        Written->getBeginLoc().isFileID())
      Hint = Edit.replace(Written, std::to_string(Limit));
    else if (const std::string Size = Edit.operandText(Written); !Size.empty())
      Hint = Edit.replace(Written, Clamped(Size));
  } else if (const std::string Grid = gridVariable(I); !Grid.empty()) {
    std::array Sizes{Grid + ".x", Grid + ".y", Grid + ".z"};
    Sizes[Axis] = Clamped(Sizes[Axis]);
    Hint = Edit.replace(I.Site.Grid.front(),
                        "dim3(" + llvm::join(Sizes, ", ") + ")");
  }
  if (!Hint)
    return std::nullopt;
  return Fix{llvm::formatv("clamp grid.{0} to {1}; the kernel's grid-stride "
                           "loop covers the rest",
                           axisName(Axis), Limit),
             true,
             {*Hint}};
}

static std::optional<Fault> judge(Inspection &I, unsigned Axis) {
  const Target &T = I.oldestTarget();
  const uint64_t Limit = T.Grid[Axis];
  const Value Size = I.V.Grid[Axis];
  const bool IsOldX = Axis == 0 && Limit < assumedTarget().Grid[0];
  const bool IsDeviceLimit =
      IsOldX && I.C(Size)->ValueSources == Device &&
      mentions(I.C(Size),
               I.Known.Shared.Device.property("maxGridSize[0]", {32, true}));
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
  Fault Found = I.fault(
      llvm::formatv("{0} over the {1} limit of {2}; the kernel will not run",
                    What, T.name(), Limit),
      Size);
  if (I.kernel() &&
      I.Known.Kernels.factsOf(*I.kernel()).hasGridStrideLoop(Axis))
    Found.Repair = clamp(I, Axis, Limit);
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

std::optional<Fault> checkGridLimit(Inspection &I) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (auto Found = I.search(
            {I.V.Grid[Axis], I.V.Kernel}, [&] { return judge(I, Axis); },
            [&] {
              return I.C.greatest(I.V.Grid[Axis]) <=
                         I.oldestTarget().Grid[Axis] ||
                     !I.C.mayBecomeKnown(I.V.Grid[Axis]);
            }))
      return Found;
  return std::nullopt;
}

} // namespace launchlint
