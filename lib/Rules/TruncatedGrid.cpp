#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

static std::optional<Fix> roundUp(Inspection &I, const Quotient &Blocks) {
  const auto *Division = dyn_cast_or_null<BinaryOperator>(Blocks.Code);
  const Editor &Edit = I.Known.Edit;
  // A helper's division has other users.
  const SourceRange Body = I.Site.Function->getSourceRange();
  if (!Division || Division->getOpcode() != BO_Div ||
      !Division->getType()->isIntegerType() ||
      Division->getOperatorLoc().isMacroID() ||
      !Body.fullyContains(Division->getOperatorLoc()))
    return std::nullopt;
  const std::string Count = Edit.operandText(Division->getLHS());
  const std::string Divisor = Edit.operandText(Division->getRHS());
  const auto Hint = Count.empty() || Divisor.empty()
                        ? std::nullopt
                        : Edit.replace(Division->getLHS(),
                                       "(" + Count + " + " + Divisor + " - 1)");
  return Hint ? std::optional(Fix{"round the grid up", true, {*Hint}})
              : std::nullopt;
}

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
  for (const LaunchSite *Other :
       I.Known.Shared.Functions.infoOf(I.Site.Function)->Sites)
    for (const Visit &V : I.Known.Explored.Sites[Other].Visits)
      if (Other != &I.Site && V.Stack == I.V.Stack &&
          (IsForTail(V.Block[0]) || llvm::any_of(V.Arguments, IsForTail)))
        return true;
  return false;
}

static std::optional<Fault> judge(Inspection &I, unsigned Axis) {
  const std::optional<Quotient> Blocks =
      I.kernel() ? blocksOfCount(I, Axis) : std::nullopt;
  if (!Blocks || Blocks->RoundsUp ||
      I.Pool.binary(Op::Rem, Blocks->Count, Blocks->Divisor)->isFalse())
    return std::nullopt;
  const KernelFacts &Kernel = I.Known.Kernels.factsOf(*I.kernel());
  Substitution Bind = Kernel.bind(I.C, I.V);
  for (const IndexGuard &Guard : Kernel.guardsOf(Axis)) {
    if (I.Pool.widened(Bind.apply(Guard.Bound)) != Blocks->Count)
      continue;
    if (Kernel.mayStride(Axis) || hasTailLaunch(I, *Blocks) ||
        !reachPartialBlock(I, Axis, *Blocks))
      return std::nullopt;
    const Term *Rest = I.Pool.binary(Op::Rem, Blocks->Count, Blocks->Divisor);
    Fault Found = I.fault(
        llvm::formatv(
            "grid.{0} is {1} divided by {2} and rounded down; {3}",
            axisName(Axis), countText(Blocks->Count),
            countText(Blocks->Divisor),
            Rest->isConstant()
                ? "the last " + describe(Rest) + " elements get no thread"
                : "unless that is exact, the last elements get no thread"),
        I.V.Grid[Axis]);
    Found.Notes.push_back(
        {Guard.Loc, "the kernel guards this access with the same count, so it "
                    "expects a partial block"});
    Found.Repair = roundUp(I, *Blocks);
    return Found;
  }
  return std::nullopt;
}

std::optional<Fault> checkTruncatedGrid(Inspection &I) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Value Size = I.V.Grid[Axis];
    const auto IsRoundedUp = [&] {
      const std::optional<Quotient> Blocks = quotientOf(I.Pool, I.C, Size);
      return Blocks && Blocks->RoundsUp;
    };
    if (mayBeQuotient(Size, false))
      if (auto Found = I.search(
              {Size, I.V.Block[Axis], I.V.Kernel},
              [&] { return judge(I, Axis); }, IsRoundedUp))
        return Found;
  }
  return std::nullopt;
}

} // namespace launchlint
