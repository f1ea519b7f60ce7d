#include "Rules/Disagreements.h"
#include "Rules/Sizes.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace launchlint {

/// Work that the launch leaves out once the two counts differ.
static std::optional<Disagreement> leftOut(Agreement &Judged,
                                           const IndexBound &Bound) {
  constexpr int64_t Larger = 4;
  Scenarios &Choices = *Judged.K.Choices;
  const InputSet OfCount = freeInputsOf(Judged.K.ofKernel(Bound.Count));
  if (!Choices.kind())
    return std::nullopt;
  std::optional<Disagreement> Found = Judged.show(
      Bound,
      *Choices.varied(*Choices.kind(), [&](const Term *Input, int64_t Old) {
        return OfCount.contains(Input) ? Old * Larger : Old;
      }));
  return Found && Judged.confirms(*Found) ? Found : std::nullopt;
}

static std::optional<Draft> judge(Inspection &I, Agreement &Judged) {
  const std::optional<Quotient> X = quotientOf(I.Pool, I.C, I.Launch.Grid[0]);
  const std::optional<Quotient> Y = quotientOf(I.Pool, I.C, I.Launch.Grid[1]);
  if (!X || !Y || X->Count == Y->Count)
    return std::nullopt;
  BoundKernel &K = Judged.K;
  const auto BoundBy = [&](unsigned Axis,
                           const Term *Count) -> const IndexBound * {
    for (const IndexBound &Each : Judged.bounds())
      if (gridAxisOf(K, Each) == Axis &&
          polynomialOf(I.Pool, K.ofKernel(Each.Count)) ==
              polynomialOf(I.Pool, K.ofHost(Count)))
        return &Each;
    return nullptr;
  };
  const std::array Crossed{BoundBy(0, Y->Count), BoundBy(1, X->Count)};
  if (is_contained(Crossed, nullptr) || BoundBy(0, X->Count) ||
      BoundBy(1, Y->Count))
    return std::nullopt;
  for (const IndexBound *Bound : Crossed)
    if (std::optional<Disagreement> Left = leftOut(Judged, *Bound);
        Left && !restMayBeDone(I, K, *Left) && I.C.reach({})) {
      Draft Found = I.draft(
          formatv(
              "grid.x is sized for {0} and grid.y for {1}, but '{2}' bounds "
              "x by {1} and y by {0}; part of the data gets no thread",
              countText(X->Count), countText(Y->Count),
              I.kernel()->DisplayName),
          {I.Launch.Grid[0], I.Launch.Grid[1]});
      Found.Notes.push_back(Bound->Access->Own->note(harmText(K, *Left)));
      return Found;
    }
  return std::nullopt;
}

std::optional<Draft> checkAxisMismatch(Inspection &I) {
  if (!mayBeQuotient(I.Launch.Grid[0], true) ||
      !mayBeQuotient(I.Launch.Grid[1], true))
    return std::nullopt;
  return I.examine([&](Agreement &Judged) { return judge(I, Judged); });
}

} // namespace launchlint
