#include "Rules/Accesses.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkCooperative(Inspection &I) {
  if (I.Launch.IsCooperative->isTrue())
    return std::nullopt;
  return I.search(I.Launch.Kernel, [&]() -> std::optional<Draft> {
    if (!I.kernel() || !I.traits().MayUseGridGroup)
      return std::nullopt;
    const KernelFacts &Kernel = I.body();
    Substitution Bind = Kernel.bind(std::ref(I.C), I.Launch);
    for (const KernelAccess &A : Kernel.body().Accesses)
      if (A.Team.WaitsForGrid &&
          reachAccess(I, Kernel, Bind, A,
                      I.Pool.negate(I.Launch.IsCooperative)) &&
          I.isCertain(A)) {
        Draft Found = faultAt(I, Bind, A,
                              "'" + I.kernel()->DisplayName.str() +
                                  "' waits for the whole grid, and the launch "
                                  "is not cooperative; the kernel will abort",
                              I.Launch.Kernel, "it waits here");
        Found.Notes.push_back(
            {{},
             "launch it with " +
                 I.platform().nameOf("cudaLaunchCooperativeKernel") +
                 ", and with no more blocks than the GPU can hold at once"});
        return Found;
      }
    return std::nullopt;
  });
}

} // namespace launchlint
