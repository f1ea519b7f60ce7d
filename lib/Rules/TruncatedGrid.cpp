#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

/// Whether the host works out what the grid leaves over, for a loop, another
/// launch or a test.
static bool hostFindsTail(Inspection &I, unsigned Axis,
                          const Quotient &Blocks) {
  const Term *Grid = I.Pool.widened(I.C(I.Launch.Grid[Axis]));
  const Term *Divisor = Blocks.Divisor;
  const Term *One = I.Pool.constant(1, LongType);
  return llvm::any_of(I.Launch.Log->Rounded, [&](const Rounding &Step) {
    const auto [Kind, Left, Right] = Step;
    if (!Left->isInteger() || !Right->isInteger())
      return false;
    const Term *A = I.Pool.widened(I.C(Left));
    const Term *B = I.Pool.widened(I.C(Right));
    if (Kind == Op::Shl)
      B = I.Pool.binary(Op::Shl, One, B);
    if (Kind == Op::Mul || Kind == Op::Shl)
      return (A == Grid && B == Divisor) || (B == Grid && A == Divisor);
    if (Kind == Op::Rem)
      return A == Blocks.Count && B == Divisor;
    return A == Blocks.Count &&
           (B == I.Pool.binary(Op::Sub, Divisor, One) ||
            (B->isConstant() && Divisor->isConstant() &&
             static_cast<int32_t>(B->Number) == -Divisor->Number));
  });
}

/// The same for the kernel, whose guard has this bound.
static bool kernelFindsTail(Inspection &I, const KernelBody &Body,
                            const Term *Bound) {
  const auto DividesBound = [&](const Term *T) {
    return (T->is(Op::Rem) || T->is(Op::Div) || T->is(Op::BitAnd)) &&
           I.Pool.widened(T->Operands[0]) == I.Pool.widened(Bound);
  };
  return llvm::any_of(Body.Accesses, [&](const KernelAccess &A) {
    return anyPart(A.End, DividesBound) ||
           anyPart(conditionsOf(A.Taken), DividesBound);
  });
}

static std::optional<Draft> judge(Inspection &I, unsigned Axis) {
  const std::optional<Quotient> Blocks =
      I.kernel() ? blocksOfCount(I, Axis) : std::nullopt;
  if (!Blocks || Blocks->RoundsUp ||
      I.Pool.binary(Op::Rem, Blocks->Count, Blocks->Divisor)->isFalse())
    return std::nullopt;
  const KernelFacts &Kernel = I.body();
  Substitution Bind = Kernel.bind(I.C, I.Launch);
  for (const IndexGuard &Guard : Kernel.guardsOf(Axis)) {
    if (I.Pool.widened(Bind.apply(Guard.Bound)) != Blocks->Count)
      continue;
    // Code that we could not read needs the count to handle the tail.
    const bool MayStride =
        Kernel.mayStride(Axis) && !Kernel.body().isOnlyTested(Guard.Bound);
    if (MayStride || hostFindsTail(I, Axis, *Blocks) ||
        kernelFindsTail(I, Kernel.body(), Guard.Bound) ||
        !reachPartialBlock(I, Axis, *Blocks))
      return std::nullopt;
    if (const Loss *Why = I.Launch.Log->HandedAway.lookup(Blocks->Count)) {
      I.suspect(*Why, "what becomes of the rest");
      return std::nullopt;
    }
    const Term *Rest = I.Pool.binary(Op::Rem, Blocks->Count, Blocks->Divisor);
    Draft Found = I.draft(
        llvm::formatv(
            "grid.{0} is {1} divided by {2} and rounded down; {3}",
            axisName(Axis), countText(Blocks->Count),
            countText(Blocks->Divisor),
            Rest->isConstant()
                ? "the last " + describe(Rest) + " elements get no thread"
                : "unless that is exact, the last elements get no thread"),
        I.Launch.Grid[Axis]);
    Found.Notes.push_back(Guard.Guarded->note(
        "the kernel guards this access with the same count, so it "
        "expects a partial block"));
    Found.Repair = roundGridUp(I.Site, Blocks->Code);
    return Found;
  }
  return std::nullopt;
}

std::optional<Draft> checkTruncatedGrid(Inspection &I) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Value Size = I.Launch.Grid[Axis];
    const auto IsRoundedUp = [&] {
      const std::optional<Quotient> Blocks = quotientOf(I.Pool, I.C, Size);
      return Blocks && Blocks->RoundsUp;
    };
    if (mayBeQuotient(Size, false))
      if (auto Found = I.search(
              {Size, I.Launch.Block[Axis], I.Launch.Kernel},
              [&] { return judge(I, Axis); }, IsRoundedUp))
        return Found;
  }
  return std::nullopt;
}

} // namespace launchlint
