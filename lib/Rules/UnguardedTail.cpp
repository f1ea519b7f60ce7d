#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

static bool isClamped(const Term *Index) {
  return Index->HasSelect || Index->has(Lost) || Index->is(Op::Rem) ||
         Index->is(Op::BitAnd) || llvm::any_of(Index->inputs(), isClamped);
}

static std::optional<Draft> judge(Inspection &I, unsigned Axis) {

  const std::optional<Quotient> Blocks =
      I.kernel() ? blocksOfCount(I, Axis) : std::nullopt;
  if (!Blocks || !Blocks->RoundsUp)
    return std::nullopt;
  const KernelFacts &Kernel = I.body();
  const Coordinates &Own = Kernel.body().Thread;
  if (!Own.BlockIdx[Axis] || !Own.ThreadIdx[Axis])
    return std::nullopt;
  const KernelAccess *Unguarded = nullptr;
  for (const KernelAccess &A : Kernel.body().Accesses) {
    if (llvm::any_of(conditionsOf(A.Taken), [&](const Term *Condition) {
          return Condition->has(Lost | Opaque) ||
                 mentions(Condition, Own.BlockIdx[Axis]);
        }))
      return std::nullopt;
    const Term *End = A.End;
    if (!Unguarded && A.Pointer &&
        !exceeds(End->Depth + 1, Budget::IndexDepth) &&
        mentions(End, Own.BlockIdx[Axis]) &&
        mentions(End, Own.ThreadIdx[Axis]) && !isClamped(End))
      Unguarded = &A;
  }
  if (!Unguarded || !Kernel.isWhole() || !reachPartialBlock(I, Axis, *Blocks))
    return std::nullopt;
  Draft Found = I.draft(
      llvm::formatv("grid.{0} is rounded up from {1} and '{2}' never tests its "
                    "index; unless {1} is a multiple of {3}, the last "
                    "block goes past the data",
                    axisName(Axis), countText(Blocks->Count),
                    I.kernel()->DisplayName.str(), countText(Blocks->Divisor)),
      I.Launch.Grid[Axis]);
  Found.Notes.push_back(Unguarded->note("this access has no guard"));
  return Found;
}

std::optional<Draft> checkUnguardedTail(Inspection &I) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (auto Found = I.search(
            {I.Launch.Kernel, I.Launch.Grid[Axis], I.Launch.Block[Axis]},
            [&] { return judge(I, Axis); }))
      return Found;
  return std::nullopt;
}

} // namespace launchlint
