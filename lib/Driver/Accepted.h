// Drops the findings that a project has accepted: those in a baseline, and
// those that a revision already had.
#ifndef LAUNCHLINT_DRIVER_ACCEPTED_H
#define LAUNCHLINT_DRIVER_ACCEPTED_H

#include "Driver/Linter.h"

namespace launchlint {

/// By their paths.
using Baselines = std::map<std::string, Baseline>;

/// Those that are configured for the selection, unless one is \p Given.
llvm::Expected<Baselines> readBaselines(Workspace &Project,
                                        llvm::StringRef Given);
/// Takes the entries that were used out of \p Accepted. Returns how many
/// findings went.
size_t dropBaselined(Baselines &Accepted, Outcome &Result,
                     llvm::StringRef Anchor);
void addToBaseline(const Finding &Found, llvm::StringRef Anchor,
                   Baseline &Entries);

/// Lints the findings' files again as \p Then shows them, and drops what that
/// finds too. Returns how many findings went.
llvm::Expected<size_t> dropOlder(const Overlay &Then, Outcome &Result,
                                 Workspace &Project, const Judge &Work,
                                 const ScheduleOptions &Schedule);

} // namespace launchlint

#endif
