// Reads the values with which a launch is reached.
#ifndef LAUNCHLINT_MODELS_LAUNCHES_H
#define LAUNCHLINT_MODELS_LAUNCHES_H

#include "Models/CallContext.h"

namespace launchlint {

/// Records them, and returns the launch's status.
Value modelLaunch(RunContext &Run, const ir::Site &Site,
                  const ir::Instruction &Code);

} // namespace launchlint

#endif
