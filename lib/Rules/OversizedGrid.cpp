#include "Rules/Disagreements.h"
#include "Rules/Sizes.h"
#include "Symbolic/Polynomial.h"
#include "Symbolic/Prover.h"

using namespace llvm;

namespace launchlint {

/// Whether the grid is the count, or the count rounded up to whole blocks.
static bool isCount(BoundKernel &K, const Term *Grid, const Term *Count,
                    int64_t Width) {
  TermPool &Pool = K.Pool;
  Grid = Pool.widened(Grid);
  Count = Pool.widened(Count);
  if (Count->isConstant() && Grid->isConstant())
    return Grid->Number > 1 &&
           (Grid == Count ||
            (Count->Number > Width &&
             std::cmp_equal(Grid->Number, alignTo(Count->Number, Width))));
  return !Count->isConstant() && !Count->has(Lost) &&
         refutes(Pool, K.Terms.Guards,
                 Pool.either(Pool.binary(Op::Less, Grid, Count),
                             Pool.binary(Op::Less,
                                         Pool.binary(Op::Add, Count,
                                                     Pool.constant(Width - 1,
                                                                   LongType)),
                                         Grid)));
}

/// Whether a thread past the count writes nothing outside its block.
static bool guardsAll(BoundKernel &K, const IndexBound &Bound) {
  const Term *IsPast = K.ofKernel(K.Pool.negate(
      K.Pool.binary(Op::Less, K.Pool.widened(Bound.Index), Bound.Count)));
  return K.Body.Gap.Text.empty() &&
         all_of(K.Accesses, [&](const BoundAccess &A) {
           return !A.Own->Writes || A.Own->Shared || K.refutes(A, IsPast);
         });
}

static std::optional<Draft> judge(Inspection &I, BoundKernel &K,
                                  const IndexBound &Bound) {
  const std::optional<unsigned> Axis = gridAxisOf(K, Bound);
  const uint64_t Width = Axis ? I.C.least(I.Launch.Block[*Axis]) : 0;
  if (Width < 2)
    return std::nullopt;
  const auto Of = [&](const Term *T) { return polynomialOf(I.Pool, T); };
  const Term *Count = K.ofKernel(Bound.Count);
  const Polynomial Index = Of(K.ofKernel(Bound.Index));
  const Polynomial Rest = Index -
                          Of(Bound.Coordinate) * Of(K.Terms.Block[*Axis]) -
                          Of(K.Body.Thread.ThreadIdx[*Axis]);
  if (!Rest.isValid() || mentions(Rest.toTerm(I.Pool), Bound.Coordinate) ||
      mentions(Rest.toTerm(I.Pool), K.Body.Thread.ThreadIdx[*Axis]) ||
      !isCount(K, K.Terms.Grid[*Axis], Count, static_cast<int64_t>(Width)) ||
      !guardsAll(K, Bound) || !I.C.reach({}))
    return std::nullopt;
  Draft Found = I.draft(
      formatv(
          "grid.{0} has a block for each of the {1} elements, and the kernel "
          "needs one for each {2}; the other blocks do nothing",
          axisName(*Axis), countText(K.asWritten(Bound.Count)), Width),
      I.Launch.Grid[*Axis]);
  Found.Notes.push_back(Bound.Access->Own->note(
      "the kernel guards this access with the same count"));
  if (I.Launch.Block[*Axis].T->isConstant() &&
      !I.Launch.Grid[*Axis].T->HasSelect && !I.Launch.Stack->Caller)
    Found.Repair = divideGrid(I.Site, *Axis, Width);
  return Found;
}

std::optional<Draft> checkOversizedGrid(Inspection &I) {
  return I.examine([&](Agreement &Judged) -> std::optional<Draft> {
    for (const IndexBound &Bound : Judged.bounds())
      if (auto Found = judge(I, Judged.K, Bound))
        return Found;
    return std::nullopt;
  });
}

} // namespace launchlint
