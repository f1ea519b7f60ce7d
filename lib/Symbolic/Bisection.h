// Decides conditions on a few bounded unknowns, by halving their ranges.
#ifndef LAUNCHLINT_SYMBOLIC_BISECTION_H
#define LAUNCHLINT_SYMBOLIC_BISECTION_H

#include "Symbolic/Solver.h"

namespace launchlint {

struct Interval {
  const Term *Symbol;
  int64_t Least, Most;
};
using Box = llvm::SmallVector<Interval, 8>;

/// A point of \p Within at which \p Goal and the \p Conditions hold whatever
/// any other symbol is. It is low on the earliest intervals. Each box that is
/// looked at counts towards \p Boxes; with no inputs and no budget spent there
/// is no such point.
Solution bisect(TermPool &Pool, llvm::ArrayRef<const Term *> Conditions,
                const Term *Goal, const Box &Within, unsigned &Boxes);

/// Whether ranges alone show that the conditions hold nowhere in the box.
bool isEmpty(llvm::ArrayRef<const Term *> Conditions, const Box &Within);

} // namespace launchlint

#endif
