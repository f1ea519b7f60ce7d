// The tests of inputs that choose between launches.
#ifndef LAUNCHLINT_FACTS_BRANCHES_H
#define LAUNCHLINT_FACTS_BRANCHES_H

#include "Facts/Cases.h"

namespace launchlint {

/// Those on the way to the current case, but for the ones on whose other side
/// the program fails.
llvm::SmallVector<const Term *> branchesOf(TermPool &Pool, Case &Current,
                                           const Path *Taken);

/// Those of \p Tests that the source has words for.
std::vector<std::string> branchTexts(llvm::ArrayRef<const Term *> Tests);

} // namespace launchlint

#endif
