#include "Rules/Disagreements.h"
#include "Rules/Sizes.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace launchlint {

static std::optional<Draft> report(Inspection &I, unsigned Axis,
                                   const Quotient &Blocks, const BoundAccess &A,
                                   StringRef Lapse) {
  if (!reachPartialBlock(I, Axis, Blocks))
    return std::nullopt;
  Draft Found = I.draft(
      formatv(
          "grid.{0} is rounded up from {1} and '{2}' {4}; "
          "unless {1} is a multiple of {3}, the last block goes past the data",
          axisName(Axis), countText(Blocks.Count), I.kernel()->DisplayName,
          countText(Blocks.Divisor), Lapse),
      I.Launch.Grid[Axis]);
  append_range(Found.Notes,
               A.Own->notes("this access is not kept under the count"));
  return Found;
}

static std::optional<Draft> judge(Inspection &I, Agreement &Judged,
                                  unsigned Axis) {
  BoundKernel &K = Judged.K;
  const std::optional<Quotient> Blocks = blocksOfCount(I, Axis);
  if (!Blocks || !Blocks->RoundsUp || !K.Body.Gap.Text.empty())
    return std::nullopt;
  const Polynomial Count = polynomialOf(I.Pool, K.ofHost(Blocks->Count));
  const Polynomial Position =
      polynomialOf(I.Pool, K.Body.Thread.BlockIdx[Axis]) *
          polynomialOf(I.Pool, K.Terms.Block[Axis]) +
      polynomialOf(I.Pool, K.Body.Thread.ThreadIdx[Axis]);
  for (const IndexBound &Bound : Judged.bounds())
    if (gridAxisOf(K, Bound) == Axis &&
        polynomialOf(I.Pool, K.ofKernel(Bound.Index)) == Position &&
        polynomialOf(I.Pool, K.ofKernel(Bound.Count)) == Count + 1 &&
        followsPosition(K, *Bound.Access, Axis) &&
        !K.refutes(*Bound.Access,
                   I.Pool.binary(Op::Equal, Position.toTerm(I.Pool),
                                 Count.toTerm(I.Pool))))
      return report(I, Axis, *Blocks, *Bound.Access,
                    "lets the count itself through");
  // Beside a test of the position itself, an access with none is there to pad.
  if (any_of(K.Accesses, [&](const BoundAccess &A) {
        return anyPart(A.Conditions, [&](const Term *Part) {
          return Part->is(Op::Less) &&
                 any_of(Part->inputs(), [&](const Term *Side) {
                   return polynomialOf(I.Pool, Side) == Position;
                 });
        });
      }))
    return std::nullopt;
  for (const BoundAccess &A : K.Accesses)
    if (!mayTestPosition(K, A, Axis) && followsPosition(K, A, Axis))
      return report(I, Axis, *Blocks, A, "never tests its index");
  return std::nullopt;
}

std::optional<Draft> checkUnguardedTail(Inspection &I) {
  return I.examine([&](Agreement &Judged) -> std::optional<Draft> {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (auto Found = judge(I, Judged, Axis))
        return Found;
    return std::nullopt;
  });
}

} // namespace launchlint
