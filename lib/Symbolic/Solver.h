// Finds concrete inputs that make conditions true. A finding rests on such a
// model, so a path that cannot happen causes none.
#ifndef LAUNCHLINT_SYMBOLIC_SOLVER_H
#define LAUNCHLINT_SYMBOLIC_SOLVER_H

#include "Symbolic/Term.h"

namespace launchlint {

/// The value of \p T, given a function from an operand's index to its value, or
/// to nothing if that is not known. \p Wrapped reports unsigned wrap-around.
template <typename Operands>
std::optional<int64_t> applyOperator(const Term &T, Operands ValueOf,
                                     bool &Wrapped) {
  const std::optional<int64_t> A = ValueOf(0);
  if (T.is(Op::And) || T.is(Op::Or)) {
    const int64_t Deciding = T.is(Op::Or);
    if (A == Deciding)
      return Deciding;
    const std::optional<int64_t> B = ValueOf(1);
    return A || B == Deciding ? B : std::nullopt;
  }
  if (!A)
    return std::nullopt;
  if (T.is(Op::Select))
    return ValueOf(*A ? 1 : 2);
  if (T.is(Op::Not))
    return !*A;
  if (!T.Operands[1])
    return T.Type.wrap(*A);
  const std::optional<int64_t> B = ValueOf(1);
  return B ? foldBinary(T.Kind, T.Operands[0]->Type, *A, *B, Wrapped)
           : std::nullopt;
}

/// A value for each symbol; those never set take a small default.
class Model {
public:
  /// \p Plausible rules out arithmetic that no real size would cause: sums and
  /// products that wrap, and products beyond 32 bits.
  explicit Model(bool Plausible = false) : Plausible(Plausible) {}

  /// Nothing if the result depends on a lost value or is undefined.
  std::optional<int64_t> evaluate(const Term *T);
  bool holds(const Term *Condition) { return evaluate(Condition) == 1; }
  /// True also where a lost value leaves the answer open.
  bool mayHold(const Term *Condition) {
    const std::optional<int64_t> Result = evaluate(Condition);
    return Result ? *Result != 0 : Condition->has(Lost);
  }
  void set(const Term *Symbol, int64_t Number);
  /// How many operators have been evaluated.
  uint64_t work() const { return Work; }

private:
  static uint64_t newStamp();
  std::optional<int64_t> compute(const Term *T);

  llvm::DenseMap<const Term *, int64_t> Symbols;
  /// Names the current assignment; see Term::Stamp.
  uint64_t Stamp = newStamp();
  uint64_t Work = 0;
  bool Plausible;
};

struct Query {
  /// Must hold whatever the lost values are.
  llvm::SmallVector<const Term *> Required;
  /// Must hold, unless a lost value leaves that open.
  llvm::SmallVector<const Term *> Tolerated;
  /// If set, inputs are counts from zero up to this, and the model is
  /// plausible.
  std::optional<int64_t> LargestInput;

  bool isSatisfiedBy(Model &M) const;
};

struct Solution {
  /// Set if inputs were found.
  std::optional<Model> Inputs;
  /// Set if the search ended with no answer. With neither, there are no inputs.
  std::optional<Budget> Spent;
};

/// A bounded, repeatable local search.
Solution solve(const Query &Q);

} // namespace launchlint

#endif
