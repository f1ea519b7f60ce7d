#include "Facts/LostSizes.h"
#include "Symbolic/Spelled.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

Doubt doubtAt(const Loss &Why, const Twine &What) {
  Doubt Found = doubtOf(Why, What);
  if (const Location At = locationOf(Why); At.isValid())
    Found.Reason += (" (" + llvm::sys::path::filename(At.File->Path) + ":" +
                     Twine(At.Line) + ")")
                        .str();
  return Found;
}

static Doubt doubtAbout(LaunchView &View, const Twine &What, Value Size,
                        int64_t Least, uint64_t Most) {
  Case &C = View.C;
  const Loss *Why = hidingLossIn(C(Size));
  if (!Why || (C.bounds().least(C(Size)) >= Least && C.greatest(Size) <= Most))
    return {};
  return doubtAt(*Why, What);
}

Doubt doubtAboutSizes(LaunchView &View) {
  const LaunchState &Launch = View.Launch;
  const Target &T = View.oldestTarget();
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Doubt Why = doubtAbout(View, "block." + Twine(axisName(Axis)),
                               Launch.Block[Axis], 1,
                               hidingLossIn(Launch.Block[Axis].T) &&
                                       !View.blockFits(View.mostThreads())
                                   ? 0
                                   : T.Block[Axis]))
      return Why;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Doubt Why = doubtAbout(View, "grid." + Twine(axisName(Axis)),
                               Launch.Grid[Axis], 1, T.Grid[Axis]))
      return Why;
  return doubtAbout(View, "the dynamic shared memory", Launch.SharedBytes, 0,
                    T.SharedDefault);
}

} // namespace launchlint
