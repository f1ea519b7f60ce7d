// Proves that conditions exclude each other, for inputs of any size.
#ifndef LAUNCHLINT_SYMBOLIC_PROVER_H
#define LAUNCHLINT_SYMBOLIC_PROVER_H

#include "Symbolic/Term.h"

namespace launchlint {

/// True only if \p Goal holds for no integers that meet the \p Conditions.
/// Inputs count as not negative, and sums and products as not overflowing.
bool refutes(TermPool &Pool, llvm::ArrayRef<const Term *> Conditions,
             const Term *Goal);

} // namespace launchlint

#endif
