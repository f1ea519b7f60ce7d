#include "Rules/Accesses.h"

using namespace llvm;

namespace launchlint {

static bool suits(const Collective &Team, const Shape &Block) {
  const bool IsFlat = Team.Y == 1 && Team.Z == 1;
  return Block == Shape{Team.X, Team.Y, Team.Z} ||
         (IsFlat && Team.TakesRows && Block[0] == Team.X) ||
         (IsFlat && Team.TakesFewer && Block[0] < Team.X &&
          (Team.TakesRows || productOf(Block) == Block[0]));
}

/// Such a test may pick just the threads that the primitive was built for.
static bool picksThreads(const KernelFacts &Kernel, Substitution &Bind,
                         const KernelAccess &A) {
  return llvm::any_of(conditionsOf(A.Taken), [&](const Term *Own) {
    const Term *Condition = Bind.apply(Own);
    return Condition->Sources == Thread &&
           mentionsThreadIdx(Condition, Kernel.body().Thread);
  });
}

std::optional<Draft> checkCollectiveShape(Inspection &I) {
  const auto Judge = [&]() -> std::optional<Draft> {
    const std::optional<Shape> Block = I.C.exact(I.Launch.Block);
    if (!I.kernel() || !Block || productOf(*Block) == 0 ||
        productOf(*Block) > I.oldestTarget().ThreadsPerBlock)
      return std::nullopt;
    const KernelFacts &Kernel = I.body();
    Substitution Bind = Kernel.bind(std::ref(I.C), I.Launch);
    for (const KernelAccess &A : Kernel.body().Accesses)
      if (const Collective &Team = A.Team;
          !Team.Primitive.empty() && !suits(Team, *Block) &&
          !picksThreads(Kernel, Bind, A) && reachAccess(I, Kernel, Bind, A) &&
          I.isCertain(A))
        return faultAt(I, Bind, A,
                       llvm::formatv("'{0}' uses a {1} for {2} in a block of "
                                     "{3}; its results are undefined",
                                     I.kernel()->DisplayName.str(),
                                     Team.Primitive,
                                     threadsText({Team.X, Team.Y, Team.Z}),
                                     threadsText(*Block)),
                       I.kernelAndBlock(), "the primitive is used here");
    return std::nullopt;
  };
  return I.search(I.kernelAndBlock(), Judge, [&] {
    return !I.blockMayBecomeKnown() || (I.kernel() && !I.mayUseShared());
  });
}

} // namespace launchlint
