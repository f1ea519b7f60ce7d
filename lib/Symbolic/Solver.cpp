#include "Symbolic/Solver.h"
#include "Symbolic/Bounds.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MathExtras.h"
#include <atomic>
#include <random>

namespace launchlint {

constexpr int64_t LargestPlausibleProduct = int64_t{1} << 32;

static int64_t defaultValueOf(const Term *Symbol) {
  if (Symbol->has(Assumed) || Symbol->Type == BoolType)
    return 0;
  Bounds None;
  return std::clamp<int64_t>(1, None.least(Symbol), None.greatest(Symbol));
}

uint64_t Model::newStamp() {
  static std::atomic<uint64_t> Last;
  return ++Last;
}

void Model::set(const Term *Symbol, int64_t Number) {
  Symbols[Symbol] = Number;
  Stamp = newStamp();
}

std::optional<int64_t> Model::evaluate(const Term *T) {
  if (T->isConstant())
    return T->Number;
  if (T->Stamp != Stamp) {
    ++Work;
    T->Evaluated = compute(T);
    T->Stamp = Stamp;
  }
  return T->Evaluated;
}

std::optional<int64_t> Model::compute(const Term *T) {
  if (!T->isInteger() || (T->is(Op::Symbol) && T->has(Lost)))
    return std::nullopt;
  if (T->is(Op::Symbol)) {
    const auto It = Symbols.find(T);
    return It == Symbols.end() ? defaultValueOf(T) : It->second;
  }
  // Any number will do for an address, if it is its own and not null.
  if (T->inputs().empty())
    return (int64_t{T->Id} + 1) << 20;

  bool Wrapped = false;
  const std::optional<int64_t> Result = applyOperator(
      *T, [&](unsigned Index) { return evaluate(T->Operands[Index]); },
      Wrapped);
  if (Plausible && Result && !T->is(Op::Sub) &&
      (Wrapped || (T->is(Op::Mul) && *Result >= LargestPlausibleProduct)))
    return std::nullopt;
  return Result;
}

bool Query::isSatisfiedBy(Model &M) const {
  return llvm::all_of(Required, [&](const Term *T) { return M.holds(T); }) &&
         llvm::all_of(Tolerated, [&](const Term *T) { return M.mayHold(T); });
}

namespace {

/// Repeatedly picks a violated condition and pushes the value that it needs
/// down through the operators to one symbol.
class Search {
public:
  explicit Search(const Query &Q) : Q(Q), M(Q.LargestInput.has_value()) {}
  Solution run();

private:
  bool prepare();
  bool isRefuted();
  bool isRefutedByTrial(llvm::ArrayRef<const Term *> Conditions);
  const Term *pickViolated();
  void push(const Term *T, int64_t Wanted);
  void pushLogic(const Term *T, bool Wanted);
  void pushComparison(const Term *T, bool Wanted);
  void pushArithmetic(const Term *T, int64_t Wanted);
  void assign(const Term *Symbol, int64_t Wanted);
  unsigned pickOperand(const Term *T);
  /// What the path needs to be negative is a flag, as in `axis == -1`.
  bool isCount(const Term *Symbol) {
    return Q.LargestInput && Symbol->has(Input | Opaque) &&
           Symbol->Type != TextType && Known.greatest(Symbol) >= 0;
  }
  int64_t current(const Term *T) { return M.evaluate(T).value_or(1); }
  /// A number from 0 up to, but not including, \p Limit.
  int64_t below(int64_t Limit) {
    return Limit > 1 ? static_cast<int64_t>(Random()) % Limit : 0;
  }

  const Query &Q;
  Model M;
  Bounds Known;
  llvm::SmallVector<const Term *> Symbols;
  // A fixed seed makes findings repeat from run to run.
  std::minstd_rand Random{1}; // NOLINT(bugprone-random-generator-seed)
};

} // namespace

static int64_t plus(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) +
                              static_cast<uint64_t>(B));
}
static int64_t minus(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) -
                              static_cast<uint64_t>(B));
}
static int64_t times(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) *
                              static_cast<uint64_t>(B));
}
static int64_t over(int64_t A, int64_t B) {
  return B == 0 || B == -1 ? times(A, B) : A / B;
}

static bool canChange(const Term *T) { return T->has(~(Lost | TripCount)); }

void Search::assign(const Term *Symbol, int64_t Wanted) {
  if (Symbol->has(Lost) || !Symbol->isInteger())
    return;
  int64_t Least = Known.least(Symbol);
  int64_t Greatest = Known.greatest(Symbol);
  if (isCount(Symbol)) {
    Least = std::max<int64_t>(Least, 0);
    Greatest = std::min(Greatest, std::max(Least, *Q.LargestInput));
  }
  M.set(Symbol, std::max(Least, std::min(Wanted, Greatest)));
}

unsigned Search::pickOperand(const Term *T) {
  if (!canChange(T->Operands[0]))
    return 1;
  if (!canChange(T->Operands[1]))
    return 0;
  return below(2);
}

void Search::pushLogic(const Term *T, bool Wanted) {
  unsigned Index = pickOperand(T);
  if (M.evaluate(T->Operands[Index]) == Wanted)
    Index = 1 - Index;
  push(T->Operands[Index], Wanted);
}

void Search::pushComparison(const Term *T, bool Wanted) {
  const unsigned Index = pickOperand(T);
  const int64_t Other = current(T->Operands[1 - Index]);
  // Mostly aim at the boundary; a step further escapes rounding.
  const int64_t Slack = below(3) ? 0 : below(int64_t{2} << below(12));
  int64_t Offset = 0;
  if (T->is(Op::Equal) && !Wanted)
    Offset = (below(3) ? 1 : -1) * (1 + Slack);
  else if (T->is(Op::Less))
    Offset = (Wanted == (Index == 0) ? -1 : 1) * (Wanted + Slack);
  push(T->Operands[Index], plus(Other, Offset));
}

void Search::pushArithmetic(const Term *T, int64_t Wanted) {
  const unsigned Index = pickOperand(T);
  const int64_t Own = current(T->Operands[Index]);
  const int64_t Other = current(T->Operands[1 - Index]);
  const int64_t Scale = int64_t{1} << std::clamp<int64_t>(Other, 0, 62);
  const bool Left = Index == 0;
  int64_t Needed = 0;
  switch (T->Kind) {
  case Op::Add:
    Needed = minus(Wanted, Other);
    break;
  case Op::Sub:
    Needed = Left ? plus(Wanted, Other) : minus(Other, Wanted);
    break;
  case Op::Mul:
    Needed = Other ? over(Wanted, Other) : 1;
    if (times(Needed, Other) != Wanted && Wanted > current(T))
      Needed = plus(Needed, 1);
    break;
  case Op::Div:
    if (Left)
      Needed = plus(times(Wanted, Other), below(2) ? 0 : below(Other));
    else
      Needed =
          Wanted ? std::max<int64_t>(over(Other, Wanted), 1) : plus(Other, 1);
    break;
  case Op::Rem:
    if (Left)
      Needed = plus(times(plus(over(Own, Other), below(2)), Other), Wanted);
    else
      Needed = below(2) ? minus(Other, Wanted) : 1 + below(32);
    break;
  case Op::Shl:
    Needed = Left ? plus(over(Wanted, Scale), below(2)) : below(T->Type.Bits);
    break;
  case Op::Shr:
    Needed = Left ? times(Wanted, Scale) : below(T->Type.Bits);
    break;
  case Op::BitAnd:
    Needed = (Own & ~Other) | Wanted;
    if (Wanted && !(Wanted & Other))
      Needed |= Other & minus(0, Other);
    break;
  case Op::BitXor:
    Needed = Wanted ^ Other;
    break;
  default:
    Needed = Wanted;
  }
  push(T->Operands[Index], Needed);
}

void Search::push(const Term *T, int64_t Wanted) {
  if (!canChange(T))
    return;
  switch (T->Kind) {
  case Op::Symbol:
    assign(T, Wanted);
    break;
  case Op::Convert:
  case Op::AfterLoop:
    // A narrowed value can also be reached from above the narrow type.
    if (T->Type.Bits < T->Operands[0]->Type.Bits && Wanted <= 0 && below(2))
      Wanted = plus(Wanted, (int64_t{1} << T->Type.Bits) -
                                (T->Type.Signed ? below(1024) : 0));
    push(T->Operands[0], Wanted);
    break;
  case Op::Not:
    push(T->Operands[0], !Wanted);
    break;
  case Op::And:
  case Op::Or:
    pushLogic(T, Wanted != 0);
    break;
  case Op::Less:
  case Op::Equal:
    pushComparison(T, Wanted != 0);
    break;
  case Op::Select: {
    const bool Taken = current(T->Operands[0]) != 0;
    const Term *Arm = T->Operands[Taken ? 1 : 2];
    if (canChange(Arm) && below(3))
      push(Arm, Wanted);
    else
      push(T->Operands[0], !Taken);
    break;
  }
  default:
    if (T->isInteger() && T->inputs().size() == 2)
      pushArithmetic(T, Wanted);
  }
}

bool Search::prepare() {
  const auto Conditions = llvm::to_vector_of<const Term *>(
      llvm::concat<const Term *const>(Q.Tolerated, Q.Required));
  for (const Term *Condition : Conditions)
    Known.assume(Condition);
  if (Known.isContradictory())
    return false;
  forEachSymbol(Conditions, [&](const Term *Symbol) {
    if (Symbol->isInteger())
      Symbols.push_back(Symbol);
  });
  if (Q.LargestInput && anyPart(Q.Required, [&](const Term *Part) {
        return Part->is(Op::Symbol) && Part->isInteger() && Part->has(Input) &&
               Known.greatest(Part) < 0;
      }))
    return false;
  for (const Term *Symbol : Symbols)
    assign(Symbol, defaultValueOf(Symbol));
  return true;
}

/// The search alone never shows that there is no answer.
bool Search::isRefuted() {
  const auto Conditions = llvm::to_vector_of<const Term *>(
      llvm::concat<const Term *const>(Q.Tolerated, Q.Required));
  // Within the ranges that the search keeps to, more may follow.
  for (const Term *Symbol : Symbols)
    if (isCount(Symbol)) {
      const int64_t Least = std::max<int64_t>(Known.least(Symbol), 0);
      Known.confine(
          Symbol, Least,
          std::min(Known.greatest(Symbol), std::max(Least, *Q.LargestInput)));
    }
  Known.reconsider(Conditions, Q.LargestInput.has_value());
  return Known.isContradictory() || isRefutedByTrial(Conditions);
}

/// Tries every value of the symbols that have few, such as a thread's index, on
/// the conditions that have no others.
bool Search::isRefutedByTrial(llvm::ArrayRef<const Term *> Conditions) {
  const auto CountOf = [&](const Term *Symbol) {
    return llvm::SaturatingAdd<uint64_t>(
        minus(Known.greatest(Symbol), Known.least(Symbol)), 1);
  };
  llvm::SmallSetVector<const Term *, 4> Few;
  llvm::SmallVector<const Term *> Tried;
  uint64_t Trials = 1;
  // What is asked for comes last, and matters most.
  for (const Term *Condition : llvm::reverse(Conditions)) {
    auto More = Few;
    uint64_t Then = Trials;
    forEachSymbol(Condition, [&](const Term *Symbol) {
      if (!Symbol->has(Lost) && More.insert(Symbol))
        Then = Symbol->isInteger()
                   ? llvm::SaturatingMultiply(Then, CountOf(Symbol))
                   : UINT64_MAX;
    });
    if (Then > limitOf(Tuning::SolverTrials))
      continue;
    Few = std::move(More);
    Trials = Then;
    Tried.push_back(Condition);
  }
  Model Trial(Q.LargestInput.has_value());
  for (uint64_t Index = 0; Index < Trials; ++Index) {
    uint64_t Digits = Index;
    for (const Term *Symbol : Few) {
      Trial.set(Symbol, Known.least(Symbol) + Digits % CountOf(Symbol));
      Digits /= CountOf(Symbol);
    }
    if (Trial.work() > limitOf(Budget::SolverWork) ||
        llvm::all_of(Tried, [&](const Term *T) { return Trial.mayHold(T); }))
      return false;
  }
  return true;
}

const Term *Search::pickViolated() {
  llvm::SmallVector<const Term *> Violated;
  for (const Term *Condition : Q.Required)
    if (!M.holds(Condition))
      Violated.push_back(Condition);
  for (const Term *Condition : Q.Tolerated)
    if (!M.mayHold(Condition))
      Violated.push_back(Condition);
  if (Violated.empty())
    return nullptr;
  return Violated[below(static_cast<int64_t>(Violated.size()))];
}

Solution Search::run() {
  constexpr unsigned MovesBeforeDoubt = 8;
  constexpr unsigned MovesPerRestart = 100;
  if (!prepare())
    return {};
  for (unsigned Move = 1;; ++Move) {
    if (exceeds(Move, Budget::SolverMoves))
      return {std::nullopt, Budget::SolverMoves};
    if (exceeds(M.work() + 1, Budget::SolverWork))
      return {std::nullopt, Budget::SolverWork};
    const Term *Violated = pickViolated();
    if (!Violated)
      return {std::move(M), std::nullopt};
    if (!canChange(Violated) || (Move == MovesBeforeDoubt && isRefuted()))
      return {};
    if (Move % MovesPerRestart == 0)
      for (const Term *Symbol : Symbols)
        assign(Symbol, below(2) ? defaultValueOf(Symbol) : below(8));
    push(Violated, 1);
  }
}

Solution solve(const Query &Q) { return Search(Q).run(); }

} // namespace launchlint
