// Describes launches for the summary and the launch report.
#ifndef LAUNCHLINT_ANALYSIS_DESCRIBE_H
#define LAUNCHLINT_ANALYSIS_DESCRIBE_H

#include "Analysis/Places.h"
#include "Facts/FileFacts.h"
#include "Facts/LaunchView.h"

namespace launchlint {

/// All but the doubts and the limits, which come from the rules.
std::map<LaunchKey, LaunchRecord> describeLaunches(FileFacts &Known);
/// Of the current case.
Configuration configurationOf(LaunchView &I);
/// As a LaunchRecord has them.
std::vector<unsigned> namedTargetsOf(const FileFacts &Known);

} // namespace launchlint

#endif
