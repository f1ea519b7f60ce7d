// Describes launches for the summary and the launch report.
#ifndef LAUNCHLINT_ANALYSIS_DESCRIBE_H
#define LAUNCHLINT_ANALYSIS_DESCRIBE_H

#include "Facts/FileFacts.h"

namespace launchlint {

/// One entry for each launch as it is written, in source order.
std::vector<LaunchInfo> describeLaunches(FileFacts &Known);

} // namespace launchlint

#endif
