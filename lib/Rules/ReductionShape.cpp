#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

namespace {
/// The first step of a fold that does not fit the terms that are left.
struct OddStep {
  uint64_t Terms;
  /// How many the step takes there to be.
  uint64_t Taken;
  const KernelAccess *Read;
};
} // namespace

/// Follows the reads of \p Array while they are those of a plain halving fold:
/// thread t, for t under s, reads elements t and t + s.
static std::optional<OddStep> findOddStep(const KernelBody &Body,
                                          const ir::Variable *Array,
                                          uint64_t Threads) {
  const Term *Index = Body.Thread.ThreadIdx[0];
  const auto At = [&](int64_t Thread) {
    Model M;
    M.set(Index, Thread);
    return M;
  };
  const auto Runs = [&](const KernelAccess &A, int64_t Thread) {
    Model M = At(Thread);
    return llvm::all_of(conditionsOf(A.Taken), [&](const Term *Condition) {
      return M.mayHold(Condition);
    });
  };
  std::optional<OddStep> Found;
  uint64_t Terms = Threads;
  for (const KernelAccess &A : Body.Accesses) {
    if (A.Writes || A.Shared != Array)
      continue;
    const bool IsElement = A.Index && (A.Index->Sources & ~Thread) == 0;
    const auto First = IsElement ? At(0).evaluate(A.Index) : std::nullopt;
    const bool FollowsThread = First && At(1).evaluate(A.Index) == *First + 1;
    if (FollowsThread &&
        (*First == 0 || static_cast<uint64_t>(*First) == Terms))
      continue;
    // Once the fold is down to one term, only its result is read.
    if (Terms == 1 && First == 0)
      return Found;
    if (!FollowsThread || !Runs(A, *First - 1) || Runs(A, *First))
      return std::nullopt;
    // The last warp often takes over, and counts on 64 terms.
    if (*First == WarpSize && Terms != Threads && Terms > WarpSize &&
        Terms < 2 * WarpSize)
      return Found.value_or(OddStep{Terms, 2 * WarpSize, &A});
    if (static_cast<uint64_t>(*First) != Terms / 2)
      return std::nullopt;
    if (Terms % 2 != 0 && !Found)
      Found = OddStep{Terms, Terms - 1, &A};
    Terms /= 2;
  }
  return Terms == 1 ? Found : std::nullopt;
}

std::optional<Draft> checkReductionShape(Inspection &I) {
  return I.search(
      I.kernelAndBlock(),
      [&]() -> std::optional<Draft> {
        const std::optional<Shape> Block = I.C.exact(I.Launch.Block);
        const uint64_t Threads = Block ? (*Block)[0] : 0;
        if (!Block || Threads < 3 ||
            Threads > I.oldestTarget().ThreadsPerBlock ||
            llvm::isPowerOf2_64(Threads) || !I.kernel() || !I.mayUseShared())
          return std::nullopt;
        const KernelFacts &Kernel = I.body(Block);
        llvm::SmallPtrSet<const ir::Variable *, 4> Seen;
        for (const KernelAccess &A : Kernel.body().Accesses) {
          if (!Kernel.body().Thread.ThreadIdx[0] || !A.Shared ||
              !Seen.insert(A.Shared).second)
            continue;
          const std::optional<OddStep> Step =
              findOddStep(Kernel.body(), A.Shared, Threads);
          if (!Step || !I.C.reach({}))
            continue;
          if (!Kernel.isWhole()) {
            I.suspect(UnreadKernelCode);
            continue;
          }
          Draft Found = I.fault(
              llvm::formatv(
                  "'{0}' folds shared memory by halving, and a block of {1} "
                  "threads is no power of two; the result will be wrong",
                  I.kernel()->DisplayName.str(), Threads),
              I.kernelAndBlock());
          Found.Notes.push_back(Step->Read->note(
              llvm::formatv("here {0} terms are left, and {1} are folded",
                            Step->Terms, Step->Taken)));
          return Found;
        }
        return std::nullopt;
      },
      [&] {
        return !I.blockMayBecomeKnown() || (I.kernel() && !I.mayUseShared());
      });
}

} // namespace launchlint
