#include "Facts/LostSizes.h"
#include "Summary/Formulas.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace launchlint {

/// Whether the code may spell out a value that the loss hides. What a loop
/// leaves after a run-time number of rounds is a run-time value.
static bool mayHideAFault(const Loss &Why) {
  const bool IsOpenLoop =
      Why.Kind == Cause::Budget &&
      llvm::is_contained({nameOf(Budget::OpenIterations),
                          nameOf(Budget::OpenScalingIterations)},
                         Why.Detail);
  return Why.Kind != Cause::RunTime && !IsOpenLoop;
}

/// Leaves out the conditions of choices, as each arm is judged anyway.
static const Loss *lossIn(const Term *Size) {
  llvm::SmallPtrSet<const Term *, 8> Seen;
  for (SmallVector<const Term *> Work{Size}; !Work.empty();) {
    const Term *T = Work.pop_back_val();
    if (!(T->ValueSources & (Lost | Opaque)) || !Seen.insert(T).second)
      continue;
    if (T->is(Op::Symbol) && mayHideAFault(*T->Why))
      return T->Why;
    llvm::append_range(Work, T->inputs().drop_front(T->is(Op::Select)));
  }
  return nullptr;
}

static Doubt doubtAbout(LaunchView &View, const Twine &What, Value Size,
                        int64_t Least, uint64_t Most) {
  Case &C = View.C;
  const Loss *Why = lossIn(C(Size));
  if (!Why || (C.bounds().least(C(Size)) >= Least && C.greatest(Size) <= Most))
    return {};
  Doubt Found = doubtOf(*Why, What);
  const SourceManager &SM = View.context().getSourceManager();
  if (const PresumedLoc At =
          SM.getPresumedLoc(SM.getExpansionLoc(locationOf(*Why)));
      At.isValid())
    Found.Reason += (" (" + llvm::sys::path::filename(At.getFilename()) + ":" +
                     Twine(At.getLine()) + ")")
                        .str();
  return Found;
}

Doubt doubtAboutSizes(LaunchView &View) {
  const LaunchState &Launch = View.Launch;
  const Target &T = View.oldestTarget();
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Doubt Why = doubtAbout(
            View, "block." + Twine(axisName(Axis)), Launch.Block[Axis], 1,
            lossIn(Launch.Block[Axis].T) && !View.blockFits(View.mostThreads())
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
