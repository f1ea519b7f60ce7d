// Picks the launch states of a run that are held against their kernels.
#ifndef LAUNCHLINT_FACTS_TURNS_H
#define LAUNCHLINT_FACTS_TURNS_H

#include "Engine/Run.h"

namespace launchlint {

/// A loop's values go wrong at its ends, so its middle is passed over.
void giveTurns(llvm::MutableArrayRef<LaunchState> Launches);

} // namespace launchlint

#endif
