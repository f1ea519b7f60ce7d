#include "Symbolic/Unevaluated.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace launchlint {

using Symbols = llvm::SmallSetVector<const Term *, 8>;

/// Adds the unknowns that the call which gave \p Symbol was handed.
static void addOperands(const Term *Symbol, Symbols &Into) {
  Symbols Direct;
  for (const Member &Operand : Symbol->Members)
    forEachSymbol(Operand.Content.T,
                  [&](const Term *Each) { Direct.insert(Each); });
  for (const Term *Each : Direct)
    if (Into.insert(Each))
      addOperands(Each, Into);
}

/// Those, the symbol itself, and whatever one of them is a part of.
static Symbols originsOf(const Term *Symbol) {
  Symbols All;
  All.insert(Symbol);
  addOperands(Symbol, All);
  for (size_t Next = 0; Next < All.size(); ++Next)
    if (const Term *Whole = All[Next]->Operands[0];
        Whole && Whole->is(Op::Symbol))
      All.insert(Whole);
  return All;
}

/// The result of the call that \p Symbol is, or is a part of.
static const Term *callOf(const Term *Symbol) {
  while (Symbol->Operands[0] && Symbol->Operands[0]->is(Op::Symbol))
    Symbol = Symbol->Operands[0];
  return Symbol;
}

/// Whether something else is supposed of what \p Derived was computed from.
static bool isEntangled(const Term *Derived, const Symbols &All) {
  Symbols Operands;
  addOperands(Derived, Operands);
  return llvm::any_of(All, [&](const Term *Other) {
    const Symbols Origins = originsOf(Other);
    return !Origins.contains(callOf(Derived)) &&
           llvm::any_of(Origins, [&](const Term *Origin) {
             return Operands.contains(Origin);
           });
  });
}

static bool isLoss(const Term *Symbol) {
  return Symbol->has(Lost) ||
         (Symbol->has(Opaque) && Symbol->Why->Kind != Cause::RunTime);
}

/// The innermost test in \p Condition that reads a lost value, or null.
static const Term *lostTestIn(const Term *Condition) {
  const Term *Test = nullptr;
  for (const Term *T = Condition; T && T->has(Lost);) {
    if (T->Type == BoolType)
      Test = T;
    const auto *Next = llvm::find_if(
        T->inputs(), [](const Term *Operand) { return Operand->has(Lost); });
    T = Next == T->inputs().end() ? nullptr : *Next;
  }
  return Test;
}

/// What must hold for \p Condition to hold either way that its lost tests go.
/// Joined paths often test one thing both ways.
static const Term *eitherWay(TermPool &Pool, const Term *Condition) {
  for (unsigned Left = limitOf(Tuning::EliminatedTests);
       Left != 0 && Condition->Depth <= limitOf(Tuning::EliminationDepth);
       --Left) {
    const Term *Test = lostTestIn(Condition);
    if (!Test)
      break;
    Condition = Pool.both(Pool.given(Condition, Test, true),
                          Pool.given(Condition, Test, false));
  }
  return Condition;
}

static Loss lossOf(TermPool &Pool, const Term *Symbol) {
  if (isLoss(Symbol) && Symbol->Why->Kind != Cause::RunTime)
    return *Symbol->Why;
  const std::string Name = wordsFor(Symbol);
  return {Cause::Unmodelled,
          Pool.copy(Name.empty() ? "a computation that is not evaluated"
                                 : "'" + Name + "', which is not evaluated"),
          Symbol->Why ? Symbol->Why->At : nullptr};
}

std::optional<Loss> unevaluatedIn(TermPool &Pool,
                                  llvm::ArrayRef<const Term *> Conditions,
                                  Query Given,
                                  llvm::ArrayRef<const Term *> Chosen) {
  Symbols Free;
  const auto AddFree = [&](const Term *Symbol) { Free.insert(Symbol); };
  forEachSymbol(Chosen, AddFree);
  forEachSymbol(Given.Required, AddFree);
  Symbols All = Free;
  Symbols Tested;
  forEachSymbol(Conditions, [&](const Term *Symbol) {
    All.insert(Symbol);
    Tested.insert(Symbol);
  });

  llvm::DenseMap<const Term *, const Term *> Twins, Originals;
  for (const Term *Symbol : Tested)
    if (isLoss(Symbol) ||
        (!Free.contains(Symbol) &&
         (Symbol->Choice == Freedom::Presumed ||
          (Symbol->Choice == Freedom::Derived && isEntangled(Symbol, All))))) {
      Term *Twin = Pool.symbol(lostTo(Cause::RunTime), Symbol->Type);
      Twin->Range = Symbol->Range;
      Twins[Symbol] = Twin;
      Originals[Twin] = Symbol;
    }
  if (Twins.empty())
    return std::nullopt;

  Substitution Hide(Pool, [&](const Term *T) { return Twins.lookup(T); });
  const Term *Culprit = *llvm::find_if(
      Tested, [&](const Term *Symbol) { return Twins.contains(Symbol); });
  bool IsSure = false;
  for (const Term *Condition : Conditions) {
    const Term *Hidden = Hide.apply(Condition);
    const Term *Regardless = eitherWay(Pool, Hidden);
    Given.Required.push_back(Pool.either(Regardless, Hidden));
    // To blame is the first condition that no input can settle, or else the
    // last that is in doubt.
    if (!IsSure && !Regardless->isTrue())
      anyPart(Hidden, [&](const Term *Part) {
        const Term *Original = Originals.lookup(Part);
        if (Original) {
          Culprit = Original;
          IsSure = Regardless->isFalse();
        }
        return Original != nullptr;
      });
  }
  if (solve(Given).Inputs)
    return std::nullopt;
  return lossOf(Pool, Culprit);
}

} // namespace launchlint
