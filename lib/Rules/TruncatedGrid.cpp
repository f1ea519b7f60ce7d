#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

/// Whether another launch in the function is sized for what is left over.
static bool hasTailLaunch(Inspection &I, const Quotient &Blocks) {
  const Term *Rest = I.Pool.binary(Op::Rem, Blocks.Count, Blocks.Divisor);
  const Term *Covered = I.Pool.binary(
      Op::Mul, I.Pool.binary(Op::Div, Blocks.Count, Blocks.Divisor),
      Blocks.Divisor);
  const auto IsForTail = [&](const Value &Part) {
    const Term *T = Part.T->isInteger() ? I.Pool.widened(Part.T) : Part.T;
    return mentions(T, Rest) || mentions(T, Covered);
  };
  return llvm::any_of(I.siblings(), [&](const LaunchState *Other) {
    return IsForTail(Other->Block[0]) ||
           llvm::any_of(Other->Arguments, IsForTail);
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
    if (Kernel.mayStride(Axis) || hasTailLaunch(I, *Blocks) ||
        !reachPartialBlock(I, Axis, *Blocks))
      return std::nullopt;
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
    Found.Repair = roundGridUp(I.Edit, I.Site, Blocks->Code);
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
