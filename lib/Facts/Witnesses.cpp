// The bound kernel's part that proves, seeks a witness, and runs it.
#include "Facts/BoundKernel.h"
#include "Symbolic/Polynomial.h"
#include "Symbolic/Prover.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

/// No loop over memory that fits a GPU has more.
constexpr int64_t MostRounds = int64_t{1} << 36;

static bool isKnown(const Term *T) { return (T->Sources & ~Thread) == 0; }

bool BoundKernel::refutes(const BoundAccess &A, const Term *Goal,
                          ArrayRef<const Term *> Assuming, const Term *Beyond) {
  ++Proofs;
  SmallVector<const Term *> Given(Premises);
  append_range(Given, Assuming);
  for (const Term *Coordinate : coordinates()) {
    const Term *Extent = extentOf(Coordinate);
    const Term *IsInside =
        Pool.binary(Op::Less, Pool.convert(Coordinate, Extent->Type), Extent);
    Given.push_back(Coordinate == Beyond ? Pool.negate(IsInside) : IsInside);
  }
  append_range(Given, A.Conditions);
  // Neighbouring accesses have the same conditions, or more of them.
  if (!Ranges ||
      !ArrayRef(Given).take_front(LastGiven.size()).equals(LastGiven)) {
    Ranges.emplace(/*IsThorough=*/true);
    LastGiven.clear();
  }
  for (const Term *Each : drop_begin(Given, LastGiven.size()))
    Ranges->assume(Each);
  LastGiven = Given;
  Bounds WithGoal = *Ranges;
  WithGoal.assume(Goal);
  return WithGoal.isContradictory() || launchlint::refutes(Pool, Given, Goal);
}

int64_t BoundKernel::lastRound(const Term *Round, const Term *Continues,
                               Scenario &Under, const Box &Outer) {
  const auto [Slot, IsNew] = Under.LastRounds.try_emplace(Round, 0);
  int64_t &Last = Slot->second;
  if (!IsNew)
    return Last;
  SmallVector<const Term *> Tests;
  addConjuncts(Pool, Under(Continues), Tests);
  Box Within = Outer;
  for (Within.push_back({Round, 0, 0});
       Last < MostRounds && !isEmpty(Tests, Within);
       Within.back() = {Round, Last, Last})
    Last = Last * 3 + 1;
  return Last;
}

/// Whether no earlier round of its loops is the witness's last.
bool BoundKernel::reachesItsRounds(Witness &Found, const Box &Within) {
  return all_of(Found.Access->Rounds, [&](const auto &Loop) {
    Box Earlier;
    for (const Interval &Each : Within) {
      const int64_t Number = Found.At.evaluate(Each.Symbol).value_or(0);
      if (Each.Symbol == Loop.first && Number == 0)
        return true;
      Earlier.push_back(Each.Symbol == Loop.first
                            ? Interval{Each.Symbol, 0, Number - 1}
                            : Interval{Each.Symbol, Number, Number});
    }
    const Solution Stop = bisect(
        Pool, {}, Pool.negate((*Found.Under)(Loop.second)), Earlier, Boxes);
    return !Stop.Inputs && !Stop.Spent;
  });
}

Search BoundKernel::find(const BoundAccess &A, const Term *Goal,
                         Scenario &Under, SearchOptions Options) {
  SmallVector<const Term *> Conditions;
  for (const Term *Condition : A.Conditions)
    addConjuncts(Pool, Under(Condition), Conditions);
  if (Goal = Under(Goal);
      Goal->isFalse() || any_of(Conditions, std::mem_fn(&Term::isFalse)))
    return {};
  if (Options.DataMayLead)
    erase_if(Conditions, std::not_fn(isKnown));
  SmallPtrSet<const Term *, 8> Used;
  const auto Note = [&](const Term *Symbol) { Used.insert(Symbol); };
  forEachSymbol(Conditions, Note);
  forEachSymbol(Goal, Note);
  for (const auto &[Round, Continues] : A.Rounds)
    forEachSymbol(Continues, Note);
  bool IsPartial = false;
  Box Inside, Within;
  for (const Term *Coordinate : coordinates()) {
    // Of an axis that is not known, only the first is sure to be there.
    const std::optional<int64_t> Extent = Under.numberOf(extentOf(Coordinate));
    Inside.push_back({Coordinate, 0, Extent.value_or(1) - 1});
    IsPartial |= !Extent && Used.contains(Coordinate);
    if (Coordinate == Options.Beyond && !Extent)
      return {.IsOpen = true};
    if (Coordinate == Options.Beyond)
      Within.push_back({Coordinate, *Extent, *Extent});
    else if (Used.contains(Coordinate))
      Within.push_back(Inside.back());
  }
  for (const auto &[Round, Continues] : A.Rounds) {
    Inside.push_back({Round, 0, lastRound(Round, Continues, Under, Inside)});
    Within.push_back(Inside.back());
  }
  Solution Point = bisect(Pool, Conditions, Goal, Within, Boxes);
  if (!Point.Inputs)
    return {.IsOpen = IsPartial || Point.Spent};
  Witness Found{&A, &Under, std::move(*Point.Inputs)};
  for (const Interval &Each : Inside)
    if (none_of(Within,
                [&](const Interval &Own) { return Own.Symbol == Each.Symbol; }))
      Found.At.set(Each.Symbol, 0);
  if (!Options.DataMayLead && !reachesItsRounds(Found, Within))
    return {.IsOpen = true};
  return {std::move(Found)};
}

Witness
BoundKernel::leastOf(Witness Found,
                     function_ref<std::optional<Witness>(Scenario &)> Show) {
  // This only words a finding, so it takes nothing from the search for others.
  const SaveAndRestore Spent(Boxes, 0U);
  Choices->least(*Found.Under, [&](Scenario &Smaller) {
    std::optional<Witness> Shown = Show(Smaller);
    if (Shown)
      Found = std::move(*Shown);
    return Shown.has_value();
  });
  return Found;
}

int64_t BoundKernel::bytesNeeded(Witness &Found) {
  Scenario &Under = *Found.Under;
  Model Last;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Last.set(Body.Thread.BlockIdx[Axis],
             Under.numberOf(Terms.Grid[Axis]).value_or(1) - 1);
    Last.set(Body.Thread.ThreadIdx[Axis], 0);
  }
  for (const Term *Round : make_first_range(Body.Loops))
    Last.set(Round, 0);
  DenseMap<const Term *, int64_t> Needs{
      {Found.Access->Base, Found.numberOf(Found.Access->Offset)}};
  for (const BoundAccess &A : Accesses)
    if (A.Base && all_of(A.Conditions, [&](const Term *Each) {
          return Last.mayHold(Under(Each));
        }))
      Needs[A.Base] =
          std::max({Needs[A.Base], Last.evaluate(Under(A.Offset)).value_or(0),
                    A.Size ? Under.numberOf(A.Size).value_or(0) : 0});
  // A tensor takes its room even if this launch leaves it alone.
  for (const auto &[Pointer, Known] : Launch.Log->Buffers)
    if (const Term *Size = Known.Bytes ? Known.Bytes.T : Known.Count;
        Known.Tensor && Size && Size->Sources == Input &&
        any_of(Launch.Arguments,
               [&](Value Given) { return mentions(Given.T, Pointer); }))
      Needs[Pointer] =
          std::max(Needs[Pointer], Under.numberOf(ofHost(Size)).value_or(0));
  uint64_t Sum = 0;
  for (const int64_t Bytes : make_second_range(Needs))
    Sum = SaturatingAdd<uint64_t>(Sum, std::max<int64_t>(Bytes, 0));
  return static_cast<int64_t>(std::min<uint64_t>(Sum, INT64_MAX));
}

bool BoundKernel::confirms(Witness &Candidate, AccessGoal Goal) {
  uint64_t &Work = Env.WitnessWork[Body.Kernel->At];
  if (exceeds(Work, Budget::WitnessWork))
    return false;
  const uint32_t Before = Pool.nextId();
  const auto Settle = [&](const Term *Symbol) {
    const Term *Number =
        extentOf(Symbol) ? Pool.constant(Candidate.numberOf(Symbol), AxisType)
                         : (*Candidate.Under)(ofKernel(Symbol));
    return Number->isConstant() ? Pool.convert(Number, Symbol->Type) : Symbol;
  };
  const GivenThread One{Body.Parameters, Body.Thread, Settle};
  const KernelBody Ran = readKernel(Env, *Body.Kernel, std::nullopt, &One);
  std::vector<BoundAccess> Made;
  addAccesses(Ran, Made);
  Work += Pool.nextId() - Before;
  return any_of(Made, [&](const BoundAccess &A) {
    return A.Own->At == Candidate.Access->Own->At &&
           A.space() == Candidate.Access->space() &&
           find(A, Goal(A), *Candidate.Under).Found;
  });
}

} // namespace launchlint
