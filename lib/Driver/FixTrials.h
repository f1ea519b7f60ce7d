// Lints the fixed text before it is written, and drops the fixes that do harm.
#ifndef LAUNCHLINT_DRIVER_FIXTRIALS_H
#define LAUNCHLINT_DRIVER_FIXTRIALS_H

#include "Driver/Fixer.h"
#include "Driver/Judge.h"

namespace launchlint {

/// Why a run must leave the file alone, or "".
std::string objectionToChanging(const std::string &File, Workspace &Project);

/// \p Units have been run, and the findings are theirs.
FixPlan planHarmlessFixes(llvm::ArrayRef<const Finding *> Problems,
                          llvm::ArrayRef<const Unit *> Units,
                          Workspace &Project, const ModuleStore &Work,
                          Judge &Verdicts);

} // namespace launchlint

#endif
