#include "Rules/Disagreements.h"

namespace launchlint {

std::optional<Draft> checkMisaligned(Inspection &I) {
  return I.examine([&](Agreement &Judged) {
    return draftHarm(
        I, Judged,
        [](const Disagreement &Each) { return Each.Kind == Harm::Misaligned; },
        "the kernel will fail with a misaligned address");
  });
}

} // namespace launchlint
