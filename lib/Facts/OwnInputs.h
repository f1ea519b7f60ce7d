// Where a caller's value was lost, the function's own parameters are the
// inputs.
#ifndef LAUNCHLINT_FACTS_OWNINPUTS_H
#define LAUNCHLINT_FACTS_OWNINPUTS_H

#include "Engine/Run.h"

namespace launchlint {

/// A launch state, and the function whose inputs its sizes follow.
struct OwnInputs {
  LaunchState Launch;
  const ir::Function *Function;
};

/// The call of the function that launches, itself or in its lambdas.
const CallStep &launchingCallOf(const LaunchState &Launch);

/// Puts an input in the place of each unknown that came into the launching
/// function and reaches a size; nothing if there is none. Its callers' tests of
/// those values still count.
std::optional<OwnInputs> withOwnInputs(TermPool &Pool,
                                       const LaunchState &Launch);

} // namespace launchlint

#endif
