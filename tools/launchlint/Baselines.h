// What a run does with baselines.
#ifndef LAUNCHLINT_TOOLS_BASELINES_H
#define LAUNCHLINT_TOOLS_BASELINES_H

#include "Commands.h"
#include "Driver/Accepted.h"

namespace launchlint {

/// Names those of the entries that no finding has used which the run would have
/// found.
void printStaleEntries(const Baselines &Unused, const Outcome &Result,
                       const Arguments &Args, Workspace &Project,
                       const Presenter &Show);
Status writeBaseline(const Outcome &Result, const Arguments &Args,
                     Workspace &Project, const Presenter &Show);

} // namespace launchlint

#endif
