// The agreement's part that asks if one more block or thread would find work.
#include "Facts/Agreement.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace launchlint {

/// What a test keeps small, and the least value that it does not let through.
static std::pair<const Term *, const Term *> sidesOf(TermPool &Pool,
                                                     const Term *Test) {
  if (Test->is(Op::Less))
    return {Test->Operands[0], Pool.widened(Test->Operands[1])};
  if (!Test->is(Op::Not) || !Test->Operands[0]->is(Op::Less))
    return {};
  const auto [Most, Index, Unused] = Test->Operands[0]->Operands;
  const Polynomial Count = polynomialOf(Pool, Most) + 1;
  return {Count.isValid() ? Index : nullptr, Count.toTerm(Pool)};
}

ArrayRef<IndexBound> Agreement::bounds() {
  if (Bounds)
    return *Bounds;
  Bounds.emplace();
  std::set<std::pair<const Term *, const Term *>> Seen;
  SmallPtrSet<const Term *, 8> Written;
  // What is read counts only where no result follows the coordinate.
  for (const bool Writes : {true, false})
    for (const BoundAccess &A : K.Accesses) {
      if (!A.Base || A.Own->Writes != Writes || A.Offset->has(Lost))
        continue;
      SmallVector<const Term *> Tests;
      for (const Term *Condition : conditionsOf(A.Own->Taken))
        addConjuncts(K.Pool, Condition, Tests);
      for (const Term *Coordinate : K.coordinates()) {
        if (!mentions(A.Own->Offset, Coordinate) ||
            (!Writes && Written.contains(Coordinate)))
          continue;
        const bool IsOfBlock = is_contained(K.Body.Thread.BlockIdx, Coordinate);
        for (const Term *Test : Tests) {
          const auto [Index, Count] = sidesOf(K.Pool, Test);
          if (!Index || !mentions(Index, Coordinate) ||
              K.ofKernel(Count)->has(Thread) || Index->has(Lost) ||
              Count->has(Lost))
            continue;
          // A constant that only picks some threads of each block is no count.
          if (!IsOfBlock && !Count->has(Input) &&
              none_of(K.Body.Thread.BlockIdx, [&](const Term *Block) {
                return mentions(Index, Block);
              }))
            continue;
          if (Writes)
            Written.insert(Coordinate);
          if (Seen.insert({Coordinate, Count}).second)
            Bounds->push_back({&A, Coordinate, Index, Count});
        }
      }
    }
  return *Bounds;
}

bool Agreement::isReached(const IndexBound &Bound,
                          ArrayRef<const Term *> Guards) {
  TermPool &Pool = K.Pool;
  const BoundAccess &A = *Bound.Access;
  // One past the coordinate's end is one step of another, or of a loop.
  const Polynomial Index = polynomialOf(Pool, K.ofKernel(Bound.Index));
  const auto StepOf = [&](const Term *Symbol) {
    return Index.factorOf(Pool.widened(Symbol));
  };
  const Polynomial Span = StepOf(Bound.Coordinate) *
                          polynomialOf(Pool, K.extentOf(Bound.Coordinate));
  const auto TakesOver = [&](const Term *Other) {
    return Other != Bound.Coordinate && Span != 0 && StepOf(Other) == Span;
  };
  if (any_of(K.coordinates(), TakesOver) ||
      any_of(make_first_range(A.Rounds), TakesOver))
    return true;
  SmallVector<const Term *> Terms = A.terms();
  append_range(Terms, concat<const Term *>(K.Terms.Grid, K.Terms.Block));
  if (Scenario *Only =
          freeInputsOf(Terms).empty() ? K.Choices->kind() : nullptr) {
    const Search Tried = leftOut(Bound, *Only);
    if (Tried.Found || !Tried.IsOpen)
      return !Tried.Found;
  }
  return K.refutes(
      A,
      K.ofKernel(Pool.binary(Op::Less, Pool.widened(Bound.Index), Bound.Count)),
      Guards, Bound.Coordinate);
}

Search Agreement::leftOut(const IndexBound &Bound, Scenario &Under) {
  TermPool &Pool = K.Pool;
  const BoundAccess &A = *Bound.Access;
  Search Extra =
      K.find(A, goalOf(Harm::LeftOut, A), Under, {.Beyond = Bound.Coordinate});
  if (!Extra.Found)
    return Extra;
  if (!Extra.Found->At.evaluate(Under(A.Offset)))
    return {.IsOpen = true};
  const Term *Byte = Pool.constant(Extra.Found->numberOf(A.Offset), LongType);
  const Term *Index = K.ofKernel(Bound.Index);
  const Search Same = K.find(
      A,
      Pool.binary(Op::Equal, Index,
                  Pool.constant(Extra.Found->numberOf(Index), Index->Type)),
      Under, {.DataMayLead = true});
  if (Same.Found)
    return {};
  bool IsOpen = Same.IsOpen;
  for (const BoundAccess &Other : K.Accesses) {
    if (!Other.Base || (A.Own->Writes && !Other.Own->Writes))
      continue;
    // A pointer that was lost may lead into the same buffer.
    if (Other.space() != A.space()) {
      IsOpen |= Other.Own->Pointer->has(Lost);
      continue;
    }
    const Term *Covers =
        Pool.both(Pool.negate(Pool.binary(Op::Less, Byte, Other.Offset)),
                  Pool.binary(Op::Less,
                              Pool.binary(Op::Sub, Byte,
                                          Pool.constant(Other.Own->Type->Bytes,
                                                        LongType)),
                              Other.Offset));
    const Search Real = K.find(Other, Covers, Under, {.DataMayLead = true});
    if (Real.Found)
      return {};
    // Where the index is not reached, neither is its element in any usual
    // layout.
    IsOpen |= Real.IsOpen && Other.Offset != A.Offset;
  }
  return IsOpen ? Search{.IsOpen = true} : Extra;
}

} // namespace launchlint
