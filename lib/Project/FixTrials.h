// Lints the fixed text before it is written, and drops the fixes that do harm.
#ifndef LAUNCHLINT_PROJECT_FIXTRIALS_H
#define LAUNCHLINT_PROJECT_FIXTRIALS_H

#include "Project/Fixer.h"
#include "Project/Scheduler.h"

namespace launchlint {

/// Why a run must leave the file alone, or "".
std::string objectionToChanging(const std::string &File, Workspace &Project);

/// \p Units have been run, and the findings are theirs.
FixPlan planHarmlessFixes(llvm::ArrayRef<const FindingRecord *> Problems,
                          llvm::ArrayRef<const Unit *> Units,
                          Workspace &Project, Scheduler &Work);

} // namespace launchlint

#endif
