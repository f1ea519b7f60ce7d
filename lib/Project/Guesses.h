// Chooses the further configurations in which a file is worth parsing, from
// what its first parse skipped.
#ifndef LAUNCHLINT_PROJECT_GUESSES_H
#define LAUNCHLINT_PROJECT_GUESSES_H

#include "Project/Results.h"
#include "Project/Workspace.h"

namespace launchlint {

/// Variants of \p Base that compile \p Launches, or that define the numbers
/// which its launches lack. None if the database has its command.
std::vector<const Unit *> variantsForLaunches(Workspace &Project,
                                              const Unit &Base,
                                              const UnitResult &Result,
                                              llvm::ArrayRef<Spot> Launches);

/// Variants that compile its calls of \p Functions, where it skipped them all.
std::vector<const Unit *> variantsForCalls(Workspace &Project, const Unit &Base,
                                           const UnitResult &Result,
                                           const llvm::StringSet<> &Functions);

/// \p Base as it is compiled where another file has the macros \p Guessed.
/// Unless \p Thoroughly, it stays as it is if only its headers test them.
const Unit *variantUnder(Workspace &Project, const Unit &Base,
                         const MacroSet &Guessed, bool Thoroughly);

/// Whether a variant's result is no sign of a configuration that cannot be.
bool isPlausible(const UnitResult &Variant, const UnitResult &Base);

/// Whether a variant tells something that its base does not.
bool isNews(const FindingRecord &Found, const UnitResult &Base);
bool isNews(const LaunchRecord &Launch, const UnitResult &Base);

} // namespace launchlint

#endif
