#include "Rules/Disagreements.h"
#include "Rules/Sizes.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace launchlint {

static std::optional<Draft> judge(Inspection &I, BoundKernel &K,
                                  Disagreement &Left) {
  const std::optional<unsigned> Axis = gridAxisOf(K, Left.Bound);
  const std::optional<Quotient> Blocks =
      Axis ? quotientOf(I.Pool, I.C, I.Launch.Grid[*Axis]) : std::nullopt;
  if (!Blocks || Blocks->RoundsUp)
    return std::nullopt;
  const Term *Rest = I.Pool.binary(Op::Rem, Blocks->Count, Blocks->Divisor);
  const Polynomial Index = polynomialOf(I.Pool, K.ofKernel(Left.Bound.Index));
  if (Left.Shown.numberOf(K.ofHost(Rest)) == 0 ||
      polynomialOf(I.Pool, K.ofKernel(Left.Bound.Count)) !=
          polynomialOf(I.Pool, K.ofHost(Blocks->Count)) ||
      Index.factorOf(I.Pool.widened(Left.Bound.Coordinate)) !=
          polynomialOf(I.Pool, K.ofHost(Blocks->Divisor)) ||
      restMayBeDone(I, K, Left) || !I.C.reach(Value{Blocks->Count}))
    return std::nullopt;
  if (const Loss *Why = I.Launch.Log->HandedAway.lookup(Blocks->Count)) {
    I.suspect(*Why, "what becomes of the rest");
    return std::nullopt;
  }
  Draft Found = I.draft(
      formatv("grid.{0} is {1} divided by {2} and rounded down; {3}",
              axisName(*Axis), countText(Blocks->Count),
              countText(Blocks->Divisor),
              Rest->isConstant()
                  ? "the last " + describe(Rest) + " elements get no thread"
                  : "unless that is exact, the last elements get no thread"),
      I.Launch.Grid[*Axis]);
  Found.Notes.push_back(Left.Shown.Access->Own->note(
      "the kernel guards this access with the same count, so it expects a "
      "partial block"));
  Found.Notes.push_back(Left.Shown.Access->Own->note(harmText(K, Left)));
  Found.Repair = roundGridUp(I.Site, Blocks->Code);
  return Found;
}

std::optional<Draft> checkTruncatedGrid(Inspection &I) {
  if (none_of(I.Launch.Grid,
              [](Value Size) { return mayBeQuotient(Size, false); }))
    return std::nullopt;
  return I.examine([&](Agreement &Judged) -> std::optional<Draft> {
    for (Disagreement &Each : Judged.faults())
      if (auto Found = Each.Kind == Harm::LeftOut ? judge(I, Judged.K, Each)
                                                  : std::nullopt)
        return Found;
    return std::nullopt;
  });
}

} // namespace launchlint
