// Describes launches for the summary and the launch report.
#ifndef LAUNCHLINT_ANALYSIS_DESCRIBE_H
#define LAUNCHLINT_ANALYSIS_DESCRIBE_H

#include "Rules/Rule.h"

namespace launchlint {

/// One entry for each launch as it is written, in source order.
std::vector<LaunchInfo> describeLaunches(Facts &Known);

} // namespace launchlint

#endif
