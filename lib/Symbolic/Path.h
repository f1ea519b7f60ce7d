// The conditions under which a point in the program is reached.
#ifndef LAUNCHLINT_SYMBOLIC_PATH_H
#define LAUNCHLINT_SYMBOLIC_PATH_H

#include "Symbolic/Solver.h"

namespace launchlint {

/// A list that shares its tail with other paths. Null is the empty path.
struct Path {
  const Path *Before;
  const Term *Condition;
  unsigned Length;
  /// The part of Before that goes this way, if each branch takes a half. Paths
  /// whose shares add up to one are together as wide as the path they left.
  double Share;
  /// The same, counting only the ways that do not end in a failure.
  double ShareOfSurvivors;

  /// Whether a run that does not go this way throws or aborts.
  bool isAsserted() const;
};

const Path *extend(TermPool &Pool, const Path *P, const Term *Condition,
                   double Share = 0.5, double ShareOfSurvivors = 0);

struct JoinedPath {
  const Path *Both;
  /// Tells the two apart: true on the first, false on the second.
  const Term *IsFirst;
};
JoinedPath join(TermPool &Pool, const Path *First, const Path *Second);

/// \p Condition, or a constant if the path has lately settled it.
const Term *decide(TermPool &Pool, const Path *P, const Term *Condition);

/// Oldest first.
llvm::SmallVector<const Path *> stepsOf(const Path *P);
llvm::SmallVector<const Term *> conditionsOf(const Path *P);

/// Sets the Assumed symbols to zero (calls succeed, functions run for the first
/// time), except those that a given path needs to be otherwise.
class SuccessAssumption {
public:
  SuccessAssumption(TermPool &Pool, const Path *Taken);
  SuccessAssumption(const SuccessAssumption &) = delete;
  SuccessAssumption &operator=(const SuccessAssumption &) = delete;

  const Term *apply(const Term *T) { return Rewrite.apply(T); }

private:
  llvm::SmallPtrSet<const Term *, 4> Free;
  Substitution Rewrite;
};

} // namespace launchlint

#endif
