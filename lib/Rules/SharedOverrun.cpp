#include "Rules/Disagreements.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkSharedOverrun(Inspection &I) {
  return I.examine(
      [&](Agreement &Judged) -> std::optional<Draft> {
        if (I.C.exact(I.Launch.SharedBytes) == 0U &&
            I.C.isFallback(I.Launch.SharedBytes))
          return std::nullopt;
        const auto Is = [](Harm Kind) {
          return [Kind](const Disagreement &Each) {
            return Each.Kind == Kind && Each.Shown.Access->Own->Shared;
          };
        };
        if (auto Found =
                draftHarm(I, Judged, Is(Harm::Outside),
                          "the kernel will access memory out of bounds"))
          return Found;
        return draftHarm(I, Judged, Is(Harm::PastRow),
                         "threads will share elements");
      },
      [&] { return I.kernel() && !I.mayUseShared(); });
}

} // namespace launchlint
