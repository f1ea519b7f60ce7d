#include "Facts/Cases.h"
#include "Support/Portable.h"
#include "Symbolic/Spelled.h"
#include "Symbolic/Unevaluated.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {

/// Whether code that was not evaluated made the symbol from its members.
static bool isComputed(const Term *Symbol) {
  return Symbol->has(Opaque | Lost) || Symbol->Choice != Freedom::Free;
}

/// The symbols of \p T, and of the arguments of the calls that gave them.
static void collectSymbols(const Term *T,
                           llvm::SmallPtrSetImpl<const Term *> &Symbols) {
  forEachSymbol(T, [&](const Term *Symbol) {
    if (Symbols.insert(Symbol).second && isComputed(Symbol))
      for (const Member &Argument : Symbol->Members)
        collectSymbols(Argument.Content.T, Symbols);
  });
}

static bool hasAnyOf(const Term *T,
                     const llvm::SmallPtrSetImpl<const Term *> &Symbols) {
  llvm::SmallVector<const Term *> Work{T};
  llvm::SmallPtrSet<const Term *, 8> Calls;
  while (!Work.empty())
    if (anyPart(std::exchange(Work, {}), [&](const Term *Part) {
          if (!Part->is(Op::Symbol))
            return false;
          if (isComputed(Part) && !Part->Members.empty() &&
              Calls.insert(Part).second)
            for (const Member &Argument : Part->Members)
              Work.push_back(Argument.Content.T);
          return Symbols.contains(Part);
        }))
      return true;
  return false;
}

bool shareSymbols(const Term *A, const Term *B) {
  llvm::SmallPtrSet<const Term *, 8> OfA;
  collectSymbols(A, OfA);
  return hasAnyOf(B, OfA);
}

const Term *Case::settle(const Term *T, size_t Depth) {
  if (Depth == 0 || T->isConstant())
    return Success.apply(T);
  const Term *&Known = Trees[Depth]->Settled[T];
  return Known ? Known
               : Known = Rewrites[Depth - 1].apply(settle(T, Depth - 1));
}

void Case::choose(const Term *Condition, bool Truth) {
  Choices.push_back(Truth ? Condition : Pool.negate(Condition));
  Rewrites.push_back(Pool.assuming(Condition, Truth));
  Trees.push_back(&Trees.back()->Parts[Choices.back()]);
}

void Case::undoChoice() {
  Choices.pop_back();
  Rewrites.pop_back();
  Trees.pop_back();
}

bool Case::splitFrom(llvm::ArrayRef<Value> Of,
                     llvm::function_ref<bool()> Action,
                     llvm::function_ref<bool()> IsHarmless, unsigned &Left) {
  if ((SolvesLeft && *SolvesLeft == 0) || (IsHarmless && IsHarmless()))
    return false;
  const Term *Condition = nullptr, *Chosen = nullptr;
  for (const Value &Content : Of)
    if (Content && !Condition)
      Condition = firstChoiceIn((*this)(Chosen = Content.T));
  Last.reset();
  if (!Condition)
    return Action();
  const auto Vagueness = [&](bool Truth) {
    choose(Condition, Truth);
    const Term *Settled = (*this)(Chosen);
    undoChoice();
    return std::tuple(Settled->has(Lost | Opaque), Settled->has(Input),
                      Settled->Depth);
  };
  const bool First = !PrefersSpelled || Vagueness(true) <= Vagueness(false);
  for (const bool Truth : {First, !First}) {
    if (Left == 0) {
      giveUp(Budget::CaseSplits);
      Spent = Budget::CaseSplits;
      break;
    }
    --Left;
    choose(Condition, Truth);
    const bool Done = splitFrom(Of, Action, IsHarmless, Left);
    undoChoice();
    if (Done)
      return true;
  }
  return false;
}

bool Case::split(llvm::ArrayRef<Value> Of, llvm::function_ref<bool()> Action,
                 llvm::function_ref<bool()> IsHarmless) {
  unsigned Left = limitOf(Budget::CaseSplits);
  const bool Done = splitFrom(Of, Action, IsHarmless, Left);
  // A loop brings a launch thousands of states, and each would be split anew.
  if (!Done)
    spendSolves((limitOf(Budget::CaseSplits) - Left) /
                limitOf(Tuning::SplitsPerSolve));
  return Done;
}

void Case::spendSolves(unsigned Count) {
  if (!SolvesLeft || *SolvesLeft == 0)
    return;
  *SolvesLeft -= std::min(Count, *SolvesLeft);
  if (*SolvesLeft != 0)
    return;
  giveUp(Budget::FailedSolves);
  Spent = Budget::FailedSolves;
}

/// Under `case 256:` a size is known, however it was made.
static bool pinsAValue(const Term *Condition) {
  return Condition->is(Op::Equal) && Condition->Operands[1]->isConstant();
}

Bounds &Case::bounds() {
  if (!PathBounds) {
    llvm::SmallVector<const Term *> Latest;
    for (const Path *P = Taken;
         P && Latest.size() < limitOf(Tuning::BoundingConditions);
         P = P->Before)
      if (P->Condition->Depth <= limitOf(Tuning::BoundingDepth) ||
          pinsAValue(P->Condition))
        Latest.push_back(Success.apply(P->Condition));
    PathBounds.emplace();
    for (const Term *Condition : llvm::reverse(Latest))
      PathBounds->assume(Condition);
  }
  return *PathBounds;
}

bool Case::isSpelled(const Term *T) const {
  return T->isInteger() && !T->has(Lost | TripCount) && !T->HasSelect;
}

bool Case::mayBecomeKnown(Value Content) {
  const Term *T = (*this)(Content);
  // With no choice left, the path's bounds may still settle it.
  return !T->HasSelect || maySpellOut(T);
}

uint64_t Case::least(Value Content) {
  const Term *T = (*this)(Content);
  if (T->isConstant())
    return static_cast<uint64_t>(T->Number);
  return isSpelled(T) ? std::max<int64_t>(bounds().least(T), 0) : 0;
}

uint64_t Case::greatest(Value Content) {
  const Term *T = (*this)(Content);
  return T->isConstant() ? T->Number : bounds().greatest(T);
}

std::optional<uint64_t> Case::exact(Value Content) {
  const Term *T = (*this)(Content);
  if (T->isConstant())
    return T->Number;
  if (!isSpelled(T) || bounds().least(T) != bounds().greatest(T))
    return std::nullopt;
  return bounds().least(T);
}

std::optional<Shape> Case::exact(const Axes &Sizes) {
  Shape Numbers;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const std::optional<uint64_t> Number = exact(Sizes[Axis]);
    if (!Number)
      return std::nullopt;
    Numbers[Axis] = *Number;
  }
  return Numbers;
}

namespace {

/// Recognises conditions that may hold a size against a limit we do not know.
class UnknownGuard {
public:
  explicit UnknownGuard(llvm::ArrayRef<const Term *> Sizes) {
    forEachSymbol(Sizes, [&](const Term *Symbol) {
      if (Symbol->Why)
        collectSymbols(Symbol, Symbols);
      else
        Symbols.insert(Symbol);
    });
    uint64_t Product = 1;
    for (const Term *Size : Sizes)
      if (Size->isConstant() && Size->Number != 1) {
        Product = llvm::SaturatingMultiply<uint64_t>(Product, Size->Number);
        Numbers.append({Size->Number, static_cast<int64_t>(Product)});
      }
  }

  bool isIn(const Term *Condition) {
    if (!Seen.insert(Condition).second)
      return false;
    if (Condition->is(Op::Symbol))
      return isComputed(Condition) &&
             llvm::any_of(Condition->Members, [&](const Member &Argument) {
               return isSize(Argument.Content.T);
             });
    if (Condition->is(Op::Less) || Condition->is(Op::Equal))
      for (const unsigned Side : {0U, 1U})
        if (isLimit(Condition->Operands[Side]) &&
            isSize(Condition->Operands[1 - Side]))
          return true;
    return llvm::any_of(Condition->inputs(),
                        [&](const Term *Operand) { return isIn(Operand); });
  }

private:
  static bool isLimit(const Term *T) {
    return (T->ValueSources & (Opaque | Lost)) != 0;
  }

  bool isSize(const Term *T) const {
    // As in `table.find(size) == table.end()`.
    if (T->is(Op::Symbol) && isComputed(T) && Operands.insert(T).second &&
        llvm::any_of(T->Members,
                     [&](const Member &M) { return isSize(M.Content.T); }))
      return true;
    if (T->is(Op::Aggregate))
      return llvm::any_of(T->Members,
                          [&](const Member &M) { return isSize(M.Content.T); });
    if (T->isConstant())
      return T->Number != 0 && llvm::is_contained(Numbers, T->Number);
    return !Symbols.empty() && hasAnyOf(T, Symbols);
  }

  llvm::SmallPtrSet<const Term *, 8> Symbols;
  llvm::SmallVector<int64_t> Numbers;
  llvm::DenseSet<const Term *> Seen;
  mutable llvm::DenseSet<const Term *> Operands;
};

} // namespace

std::optional<Model> Case::reach(llvm::ArrayRef<Value> Watched, Query Q,
                                 const Term *Given) {
  if (SolvesLeft && *SolvesLeft == 0)
    return std::nullopt;
  Reached Asked{{}, {}, Choices, {}, Q};
  for (const Value &Size : Watched) {
    Asked.Written.push_back(Size.T);
    Asked.Sizes.push_back((*this)(Size));
  }
  for (const Path *Step : stepsOf(Given ? extend(Pool, Taken, Given) : Taken)) {
    const Term *Condition = (*this)(Step->Condition);
    if (Condition->isFalse())
      return std::nullopt;
    if (Condition->isTrue())
      continue;
    Asked.Conditions.push_back(Condition);
    if (Step->isAsserted())
      Asked.Asserted.push_back(Condition);
  }
  llvm::append_range(Q.Tolerated, Asked.Conditions);
  Solution Found = solve(Q);
  if (Found.Inputs) {
    Last = std::move(Asked);
    return std::move(Found.Inputs);
  }
  if (Found.Spent) {
    Spent = Found.Spent;
    spendSolves(1);
  }
  return std::nullopt;
}

const Term *Case::findUnknownGuard() const {
  UnknownGuard Guard(Last->Sizes);
  const auto *Found =
      llvm::find_if(Last->Conditions, [&](const Term *Condition) {
        return Guard.isIn(Condition);
      });
  return Found == Last->Conditions.end() ? nullptr : *Found;
}

/// The one call that picks a size, if it is handed nothing and no file defines
/// its function. Its result comes from outside, as an input does.
static const Term *outsideAnswerIn(llvm::ArrayRef<const Term *> Sizes) {
  llvm::SmallVector<const Term *, 2> Answers;
  forEachSymbol(Sizes, [&](const Term *Symbol) {
    if (Symbol->has(Opaque) && Symbol->Why->Kind == Cause::Elsewhere)
      Answers.push_back(Symbol);
  });
  return Answers.size() == 1 && Answers[0]->Members.empty() &&
                 Answers[0]->Name.ends_with("()")
             ? Answers[0]
             : nullptr;
}

/// Whether one of \p Symbols goes into a test of something unevaluated.
static bool
readsUnevaluated(const Term *Condition,
                 const llvm::SmallPtrSetImpl<const Term *> &Symbols) {
  const Term *Test =
      Condition->is(Op::Not) ? Condition->Operands[0] : Condition;
  // Another input can always be chosen to suit, as a workspace's size can.
  if (Test->is(Op::Less) && llvm::any_of(Test->inputs(), [&](const Term *Side) {
        return Side->is(Op::Symbol) && Side->Sources == Input &&
               !isComputed(Side) && !Symbols.contains(Side);
      }))
    return false;
  return anyPart(Condition, [&](const Term *Part) {
    return Part->is(Op::Symbol) && isComputed(Part) &&
           (Part->Why || !Symbols.contains(Part)) && hasAnyOf(Part, Symbols);
  });
}

bool Case::isChosenAtRunTime() const {
  return anyPart(Choices, [](const Term *Part) {
    return Part->is(Op::Symbol) && Part->has(Lost) &&
           !mayHideAValue(*Part->Why);
  });
}

/// Whether all that was not evaluated in \p Condition varies at run time.
static bool variesAtRunTime(const Term *Condition) {
  return !anyPart(Condition, [](const Term *Part) {
    return Part->is(Op::Symbol) && Part->Why && Part->Choice == Freedom::Free &&
           mayHideAValue(*Part->Why);
  });
}

static bool readsData(const Term *Condition) {
  return anyPart(Condition, [](const Term *Part) {
    return Part->is(Op::Symbol) &&
           (Part->has(Input) || (Part->Why && !mayHideAValue(*Part->Why)));
  });
}

std::optional<Loss> Case::findUnevaluated(Supposing Passed) {
  const bool AsRisk = Passed == Supposing::RunTimeTests;
  if (!Last)
    return std::nullopt;
  // A program is meant to pass its assertions. One that may test the size, or
  // what chose it, is a guard.
  llvm::SmallPtrSet<const Term *, 8> Symbols;
  forEachSymbol(Last->Sizes,
                [&](const Term *Symbol) { Symbols.insert(Symbol); });
  for (const Term *Choice : AsRisk ? llvm::ArrayRef<const Term *>() : Choices)
    collectSymbols(Choice, Symbols);
  UnknownGuard Guard(Last->Sizes);
  llvm::SmallVector<const Term *> Conditions;
  Query Given = Last->Extra;
  for (const Term *Condition : Last->Conditions)
    ((llvm::is_contained(Last->Asserted, Condition) ||
      (AsRisk && variesAtRunTime(Condition)) ||
      (Passed == Supposing::TestsOfData && readsData(Condition) &&
       !llvm::is_contained(Choices, Condition))) &&
             !Guard.isIn(Condition) && !readsUnevaluated(Condition, Symbols)
         ? Given.Tolerated
         : Conditions)
        .push_back(Condition);
  if (const Term *Answer = outsideAnswerIn(Last->Written)) {
    const Term *Free = Pool.symbol(Input, Answer->Type);
    Substitution Admit(
        Pool, [&](const Term *T) { return T == Answer ? Free : nullptr; });
    for (const Term *&Condition : Conditions)
      Condition = Admit.apply(Condition);
  }
  std::optional<Loss> Why =
      unevaluatedIn(Pool, Conditions, std::move(Given), Last->Sizes);
  // A limit that only a run can tell is no input that a finding may choose.
  if (const Term *Test = Why ? nullptr : findUnknownGuard())
    Why = Test->Why ? *Test->Why
                    : Loss{Cause::Unmodelled, "a call that is not evaluated",
                           nullptr};
  if (Why)
    spendSolves(limitOf(Tuning::SolvesPerDoubt));
  return Why;
}

llvm::SmallVector<const Term *>
Case::choicesBehind(llvm::ArrayRef<Value> Values) const {
  llvm::SmallPtrSet<const Term *, 8> Symbols;
  for (const Value &Each : Choices.empty() ? llvm::ArrayRef<Value>() : Values)
    if (Each)
      collectSymbols(Each.T, Symbols);
  if (Symbols.empty())
    return {};
  return filtered(
      Choices, [&](const Term *Choice) { return hasAnyOf(Choice, Symbols); });
}

std::string Case::conditionOf(llvm::ArrayRef<Value> Values) const {
  const llvm::SmallVector<const Term *> Behind = choicesBehind(Values);
  if (Behind.empty())
    return "";
  const std::string Text = llvm::join(
      llvm::map_range(Behind,
                      [&](const Term *Choice) {
                        return Choice->is(Op::Or) && Behind.size() > 1
                                   ? "(" + describe(Choice) + ")"
                                   : describe(Choice);
                      }),
      " and ");
  return Text.size() > limitOf(Tuning::FormulaLength) ||
                 llvm::any_of(Behind,
                              [](const Term *Choice) {
                                return wordsFor(Choice).empty();
                              })
             ? "on the path that the notes show"
             : "when " + Text;
}

bool Case::isFallback(Value Size) {
  Query Ordinary;
  Ordinary.Required = choicesBehind(Size);
  if (Ordinary.Required.empty())
    return false;
  // What is left when all other values have been tested for.
  const Term *Last = Ordinary.Required.back();
  bool IsOne =
      (Success.apply(Size.T)->ValueSources & (Input | Opaque | Lost)) != 0 ||
      (Last->is(Op::Not) && Last->Operands[0]->is(Op::Equal));
  forEachSymbol(Ordinary.Required, [&](const Term *Symbol) {
    const bool IsResult = Symbol->has(Opaque | Lost) ||
                          Symbol->Name.ends_with(")") ||
                          (!Symbol->Operands[0] && !Symbol->Members.empty());
    IsOne |= IsResult;
    if (Symbol->isInteger() && Symbol->Type != BoolType)
      Ordinary.Tolerated.push_back(
          Pool.binary(Op::Less, Pool.constant(1, Symbol->Type), Symbol));
  });
  return IsOne || !solve(Ordinary).Inputs;
}

bool Case::isContradictory() {
  if (Choices.empty())
    return false;
  std::optional<bool> &Answer = Trees.back()->IsContradictory;
  if (!Answer) {
    Bounds Known = bounds();
    for (const Term *Choice : Choices)
      Known.assume(Choice);
    Answer = Known.isContradictory();
  }
  return *Answer;
}

bool Case::admits(Model &Inputs) {
  return llvm::all_of(
             Choices,
             [&](const Term *Choice) { return Inputs.mayHold(Choice); }) &&
         llvm::all_of(conditionsOf(Taken), [&](const Term *Condition) {
           return Inputs.mayHold((*this)(Condition));
         });
}

} // namespace launchlint
