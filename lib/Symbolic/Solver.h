// Finds concrete inputs that make conditions true. A finding rests on such a
// model, so a path that cannot happen causes none.
#ifndef LAUNCHLINT_SYMBOLIC_SOLVER_H
#define LAUNCHLINT_SYMBOLIC_SOLVER_H

#include "Symbolic/Term.h"

namespace launchlint {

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
