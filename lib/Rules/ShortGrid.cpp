#include "Rules/Disagreements.h"

namespace launchlint {

std::optional<Draft> checkShortGrid(Inspection &I) {
  return I.examine([&](Agreement &Judged) {
    return draftHarm(
        I, Judged,
        [&](Disagreement &Each) {
          return Each.Kind == Harm::LeftOut && !Each.NeedsRemainder &&
                 !restMayBeDone(I, Judged.K, Each);
        },
        "the launch has too few threads");
  });
}

} // namespace launchlint
