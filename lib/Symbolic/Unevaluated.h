// Tells whether a path is known to be possible, or only not known to be
// impossible.
#ifndef LAUNCHLINT_SYMBOLIC_UNEVALUATED_H
#define LAUNCHLINT_SYMBOLIC_UNEVALUATED_H

#include "Symbolic/Solver.h"

namespace launchlint {

/// Nothing if some inputs satisfy \p Given and all \p Conditions, whatever the
/// values are that were not evaluated. Otherwise one of those values. The
/// inputs in \p Chosen are the ones that a finding speaks of, and count as
/// free.
std::optional<Loss> unevaluatedIn(TermPool &Pool,
                                  llvm::ArrayRef<const Term *> Conditions,
                                  Query Given = {},
                                  llvm::ArrayRef<const Term *> Chosen = {});

} // namespace launchlint

#endif
