// Runs a function on symbolic values, through branches, loops and calls.
#ifndef LAUNCHLINT_ENGINE_ENGINE_H
#define LAUNCHLINT_ENGINE_ENGINE_H

#include "Engine/FileContext.h"

namespace launchlint {

Run runFunction(FileContext &File, const FunctionInfo &Function,
                const RunSettings &Settings);

/// For a launch that no run gets to: only constants are known.
Run runLaunchAlone(FileContext &File, const LaunchSite &Site,
                   const RunSettings &Settings);

} // namespace launchlint

#endif
