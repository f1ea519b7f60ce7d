// The launch report and the occupancy sum. docs/report.md describes them.
#ifndef LAUNCHLINT_OUTPUT_LAUNCHREPORT_H
#define LAUNCHLINT_OUTPUT_LAUNCHREPORT_H

#include "Output/Formats.h"
#include "Platform/Occupancy.h"

namespace launchlint {

/// All that the report says. Each format is printed from this.
llvm::json::Object launchReportOf(const Outcome &Result, const Presenter &Show);
void printReportText(const llvm::json::Object &Report, llvm::raw_ostream &Out);
/// One of the report's launches, without its heading.
void printLaunchText(const llvm::json::Object &Launch, llvm::raw_ostream &Out);
/// One of a launch's `configurations`, with a sum for each target.
llvm::json::Object configurationOf(const Configuration &Config,
                                   llvm::ArrayRef<unsigned> Named);
/// A grid or a block of the report, without the axes that are 1 at its end.
std::string axesOf(const llvm::json::Array &Sizes);
llvm::Error printReportPage(const llvm::json::Object &Report,
                            llvm::raw_ostream &Out);

/// \p Block is checked against the target's limits, too.
llvm::json::Object occupancyOf(const Target &T, const Shape &Block,
                               BlockDemand Demand, uint64_t MaxThreads = 0);
llvm::json::Object limitsOf(const Target &T);
void printOccupancyText(const llvm::json::Object &Sum, llvm::raw_ostream &Out);

} // namespace launchlint

#endif
