// What a run writes to the sources: fixes, or NOLINT comments.
#ifndef LAUNCHLINT_TOOLS_FIXES_H
#define LAUNCHLINT_TOOLS_FIXES_H

#include "Commands.h"

namespace launchlint {

void layOut(FixPlan &Plan, const Presenter &Show);
void printSkipped(const FixPlan &Plan, const Presenter &Show);
/// Says whether all the files could be written.
bool applyPlan(const FixPlan &Plan, const Outcome &Result,
               const Presenter &Show);
Status addNoLints(Outcome Result, const Arguments &Args, Workspace &Project,
                  const Presenter &Show);

} // namespace launchlint

#endif
