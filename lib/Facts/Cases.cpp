#include "Facts/Cases.h"
#include "Summary/Formulas.h"
#include "Support/Portable.h"
#include "Symbolic/Spelled.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {

Doubt doubtBeyond(Budget Spent) {
  return {Doubt::Cause::Budget, "judging its sizes is beyond the budget '" +
                                    nameOf(Spent).str() + "'"};
}

/// The symbols of \p T, and of the arguments of the calls that gave them.
static void collectSymbols(const Term *T,
                           llvm::SmallPtrSetImpl<const Term *> &Symbols) {
  forEachSymbol(T, [&](const Term *Symbol) {
    if (Symbols.insert(Symbol).second && Symbol->has(Opaque | Lost))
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
          if (Part->has(Opaque | Lost) && !Part->Members.empty() &&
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

const Term *Case::operator()(const Term *T) {
  T = Success.apply(T);
  for (Substitution &Rewrite : Rewrites)
    T = Rewrite.apply(T);
  return T;
}

static const Term *firstChoiceIn(const Term *T) {
  while (T->HasSelect && !T->is(Op::Select) && !T->is(Op::AfterLoop)) {
    const auto *Next = llvm::find_if(T->inputs(), [](const Term *Operand) {
      return Operand->HasSelect && !Operand->is(Op::AfterLoop);
    });
    if (Next == T->inputs().end())
      return nullptr;
    T = *Next;
  }
  if (!T->is(Op::Select))
    return nullptr;
  // Settling the choices inside a condition first often settles it too.
  const Term *Inner = firstChoiceIn(T->Operands[0]);
  return Inner ? Inner : T->Operands[0];
}

bool Case::splitFrom(llvm::ArrayRef<Value> Of,
                     llvm::function_ref<bool()> Action,
                     llvm::function_ref<bool()> IsHarmless, unsigned &Left) {
  if ((SolvesLeft && *SolvesLeft == 0) || (IsHarmless && IsHarmless()))
    return false;
  const Term *Condition = nullptr;
  for (const Value &Content : Of)
    if (Content && !Condition)
      Condition = firstChoiceIn((*this)(Content));
  if (!Condition)
    return Action();
  for (const bool Truth : {true, false}) {
    if (Left == 0) {
      giveUp(Budget::CaseSplits);
      Unsettled = doubtBeyond(Budget::CaseSplits);
      break;
    }
    --Left;
    Choices.push_back(Truth ? Condition : Pool.negate(Condition));
    Rewrites.emplace_back(Pool,
                          [Condition, Known = Pool.boolean(Truth)](
                              const Term *T) -> const Term * {
                            // A term that is older than the condition cannot
                            // contain it.
                            if (T->Id <= Condition->Id)
                              return T == Condition ? Known : T;
                            return nullptr;
                          });
    const bool Done = splitFrom(Of, Action, IsHarmless, Left);
    Choices.pop_back();
    Rewrites.pop_back();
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
  Unsettled = doubtBeyond(Budget::FailedSolves);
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
    for (const Term *Size : Sizes)
      collectSymbols(Size, Symbols);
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
      return Condition->has(Opaque | Lost) &&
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
};

} // namespace

std::optional<Model> Case::reach(llvm::ArrayRef<Value> Watched, Query Q) {
  if (SolvesLeft && *SolvesLeft == 0)
    return std::nullopt;
  const auto Fail = [&](Doubt Why) {
    if (Why)
      Unsettled = std::move(Why);
    spendSolves(1);
    return std::nullopt;
  };
  const auto GuardedBy = [&](const Term *Condition) {
    const Loss &Why = *Condition->Why;
    return Fail(
        Why.Kind == Cause::RunTime
            ? Doubt()
            : doubtOf(Why,
                      "a size is bad unless a test excludes it, and the test"));
  };
  llvm::SmallVector<const Term *> Sizes;
  for (const Value &Size : Watched)
    Sizes.push_back((*this)(Size));
  UnknownGuard Guard(Sizes);
  uint32_t OldestChoice = UINT32_MAX;
  for (const Term *Choice : Choices) {
    if (Guard.isIn(Choice))
      return GuardedBy(Choice);
    OldestChoice = std::min(OldestChoice, Choice->Id);
    Q.Required.push_back(Choice);
  }
  for (const Term *Whole : conditionsOf(Taken)) {
    const Term *Condition = (*this)(Whole);
    // A value that was lost after the choice may stand for that choice.
    bool IsInDoubt = false;
    if (Condition->has(Lost))
      forEachSymbol(Condition, [&](const Term *Symbol) {
        IsInDoubt |= Symbol->has(Lost) && Symbol->Id > OldestChoice;
      });
    if (Condition->isFalse())
      return std::nullopt;
    if (IsInDoubt || Guard.isIn(Condition))
      return GuardedBy(Condition);
    if (!Condition->isTrue())
      Q.Tolerated.push_back(Condition);
  }
  Solution Found = solve(Q);
  return Found.Inputs ? std::move(Found.Inputs)
                      : Fail(Found.Spent ? doubtBeyond(*Found.Spent) : Doubt());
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
                 llvm::StringRef(Text).contains('?')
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
    const bool IsResult =
        Symbol->has(Opaque | Lost) || Symbol->Name.ends_with(")");
    IsOne |= IsResult;
    if (Symbol->isInteger() && Symbol->Type != BoolType)
      Ordinary.Tolerated.push_back(
          Pool.binary(Op::Less, Pool.constant(1, Symbol->Type), Symbol));
  });
  return IsOne || !solve(Ordinary).Inputs;
}

bool Case::admits(Model &Inputs) {
  return llvm::all_of(
             Choices,
             [&](const Term *Choice) { return Inputs.holds(Choice); }) &&
         llvm::all_of(conditionsOf(Taken), [&](const Term *Condition) {
           return Inputs.mayHold((*this)(Condition));
         });
}

} // namespace launchlint
