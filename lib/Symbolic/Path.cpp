#include "Symbolic/Path.h"

namespace launchlint {

static unsigned lengthOf(const Path *P) { return P ? P->Length : 0; }

const Path *extend(TermPool &Pool, const Path *P, const Term *Condition,
                   double Share, double ShareOfSurvivors) {
  assert(Condition->Type == BoolType);
  return Pool.make<Path>(P, Condition, lengthOf(P) + 1, Share,
                         std::max(Share, ShareOfSurvivors));
}

static bool isWhole(double Share) {
  constexpr double RoundingError = 1e-12;
  return Share >= 1 - RoundingError;
}

bool Path::isAsserted() const { return isWhole(ShareOfSurvivors); }

namespace {
/// What a path adds to the part that it shares with another.
struct Branch {
  const Term *All;
  const Term *Earliest = nullptr;
  double Share = 1, ShareOfSurvivors = 1;

  void take(TermPool &Pool, const Path *&P) {
    All = Pool.both(P->Condition, All);
    Earliest = P->Condition;
    Share *= P->Share;
    ShareOfSurvivors *= P->ShareOfSurvivors;
    P = P->Before;
  }
};
} // namespace

JoinedPath join(TermPool &Pool, const Path *First, const Path *Second) {
  Branch A{Pool.boolean(true)};
  Branch B = A;
  while (First != Second) {
    if (lengthOf(First) >= lengthOf(Second))
      A.take(Pool, First);
    else
      B.take(Pool, Second);
  }
  // A path that has left a widened loop adds nothing, and so covers the other.
  if (!A.Earliest || !B.Earliest)
    return {First, Pool.symbol(unmodelled("the way in which a loop was left"),
                               BoolType)};

  const Term *IsFirst = A.All;
  if (A.Earliest == Pool.negate(B.Earliest))
    IsFirst = A.Earliest;
  else if (B.All->has(Lost) != A.All->has(Lost) ? B.All->has(Lost)
                                                : B.All->Depth < A.All->Depth)
    IsFirst = Pool.negate(B.All);

  const double Share = A.Share + B.Share;
  if (isWhole(Share))
    return {First, IsFirst};
  return {extend(Pool, First, Pool.either(A.All, B.All), Share,
                 std::min(A.ShareOfSurvivors + B.ShareOfSurvivors, 1.0)),
          IsFirst};
}

const Term *decide(TermPool &Pool, const Path *P, const Term *Condition) {
  // Only a short cut: the solver rules out what this lets through.

  if (Condition->isConstant())
    return Condition;
  const Term *Opposite = Pool.negate(Condition);
  for (unsigned I = 0; P && I < limitOf(Tuning::DecidingConditions);
       P = P->Before, ++I)
    if (P->Condition == Condition || P->Condition == Opposite)
      return Pool.boolean(P->Condition == Condition);
  return Condition;
}

llvm::SmallVector<const Path *> stepsOf(const Path *P) {
  llvm::SmallVector<const Path *> Steps(lengthOf(P));
  for (; P; P = P->Before)
    Steps[P->Length - 1] = P;
  return Steps;
}

llvm::SmallVector<const Term *> conditionsOf(const Path *P) {
  llvm::SmallVector<const Term *> Conditions(lengthOf(P));
  for (; P; P = P->Before)
    Conditions[P->Length - 1] = P->Condition;
  return Conditions;
}

static Substitution zeroing(TermPool &Pool,
                            const llvm::SmallPtrSetImpl<const Term *> &Except) {
  return {Pool, [&Pool, &Except](const Term *T) -> const Term * {
            // The usual case, whose results all paths share.
            if (Except.empty())
              return Pool.assumingSuccess(T);
            if (!T->has(Assumed) || Except.contains(T))
              return T;
            return T->is(Op::Symbol) ? Pool.constant(0, T->Type) : nullptr;
          }};
}

SuccessAssumption::SuccessAssumption(TermPool &Pool, const Path *Taken)
    : Rewrite(zeroing(Pool, Free)) {
  for (; Taken; Taken = Taken->Before) {
    if (!apply(Taken->Condition)->isFalse())
      continue;
    forEachSymbol(Taken->Condition,
                  [this](const Term *Symbol) { Free.insert(Symbol); });
    Rewrite = zeroing(Pool, Free);
  }
}

} // namespace launchlint
