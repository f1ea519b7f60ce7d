#include "Facts/Branches.h"
#include "Facts/KernelFacts.h"
#include "Facts/Scenarios.h"
#include "Platform/Occupancy.h"
#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

/// A smaller grid may not fill the GPU whatever its block is.
constexpr uint64_t LargeGrid = 1024;

static bool isGridLarge(Inspection &I) {
  Shape Most;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Term *Size = I.C(I.Launch.Grid[Axis]);
    Most[Axis] = Size->isConstant() || (Size->ValueSources & Input)
                     ? I.C.greatest(I.Launch.Grid[Axis])
                     : 1;
  }
  return productOf(Most) >= LargeGrid;
}

/// Whether a branch keeps this variant to the small values of some input, and
/// the function has another for the rest.
static bool isForSmallInputs(Inspection &I) {
  const SmallVector<const Term *> Tests =
      branchesOf(I.Pool, I.C, I.Launch.Taken);
  Bounds Chosen;
  for (const Term *Test : Tests)
    Chosen.assume(Test);
  const bool IsCapped = anyPart(Tests, [&](const Term *Part) {
    return Part->Type.Bits >= AxisType.Bits && Part->has(Input) &&
           Chosen.greatest(Part) <
               std::min<int64_t>(Bounds().greatest(Part), INT32_MAX) / 2;
  });
  return IsCapped && any_of(I.statesOfRun(), [&](const LaunchState &Other) {
           return Other.Taken != I.Launch.Taken || !I.C.choices().empty();
         });
}

/// Whether the kernel's indices count on its block, as they do if they lay
/// threads out in blocks and never ask how large one is.
static bool isWrittenForItsBlock(Inspection &I) {
  const KernelBody *Body = I.kernel() ? &I.body().body() : nullptr;
  return Body && Body->IsWhole && !Body->Thread.BlockDim[0] &&
         any_of(Body->Accesses, [&](const KernelAccess &A) {
           return mentions(A.Offset, Body->Thread.ThreadIdx[0]) &&
                  mentions(A.Offset, Body->Thread.BlockIdx[0]);
         });
}

std::optional<Draft> checkLowOccupancy(Inspection &I) {
  SmallVector<Value> Of = I.kernelAndBlock();
  Of.push_back(I.Launch.SharedBytes);
  return I.search(Of, [&]() -> std::optional<Draft> {
    const std::optional<Shape> Block = I.C.exact(I.Launch.Block);
    // A kernel that is built for just this block has been tuned for it.
    if (!Block || !isGridLarge(I) || isForSmallInputs(I) ||
        (I.bound() && I.bound()->Of == productOf(*Block)))
      return std::nullopt;
    BlockDemand Demand{productOf(*Block), 0, I.C.least(I.Launch.SharedBytes)};
    Demand.SharedBytes += I.staticSharedBytes();
    for (const Target &T : I.targets()) {
      const Occupancy Reached =
          hasOccupancyFigures(T) ? computeOccupancy(T, Demand) : Occupancy();
      if (Reached.Blocks == 0 ||
          2 * Reached.Warps * WarpSize > T.ThreadsPerSM || !I.C.reach({}))
        continue;
      const bool ByShared =
          llvm::is_contained(Reached.LimitedBy, "shared_memory");
      if (!ByShared && isWrittenForItsBlock(I))
        continue;
      Draft Found =
          I.draft(llvm::formatv(
                      "block of {0}{1} fills at most {2:P0} of the resident "
                      "threads on {3}; that may leave the GPU waiting on "
                      "memory, though higher occupancy is not always faster",
                      threadsText(*Block),
                      ByShared ? " with " + std::to_string(Demand.SharedBytes) +
                                     " bytes of shared memory"
                               : "",
                      Reached.Fraction, T.Assumed ? "a current GPU" : T.name()),
                  Of);
      if (const std::vector<unsigned> Better =
              betterBlockSizes(T, Demand, I.mostThreads());
          !Better.empty())
        Found.Notes.push_back(
            {{},
             llvm::formatv("a block of {0} threads would keep more resident",
                           Better.front())});
      return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
