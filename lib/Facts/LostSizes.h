// Whether a launch's sizes were lost.
#ifndef LAUNCHLINT_FACTS_LOSTSIZES_H
#define LAUNCHLINT_FACTS_LOSTSIZES_H

#include "Facts/LaunchView.h"

namespace launchlint {

/// "<What> comes from <the loss> (file:line)".
Doubt doubtAt(const Loss &Why, const llvm::Twine &What);

/// Empty if every size is known, is a run-time value, or is within its limit
/// whatever it is.
Doubt doubtAboutSizes(LaunchView &View);

} // namespace launchlint

#endif
