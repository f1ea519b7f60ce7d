// Chooses the further configurations in which a file is worth parsing, from
// what its first parse skipped.
#ifndef LAUNCHLINT_DRIVER_GUESSES_H
#define LAUNCHLINT_DRIVER_GUESSES_H

#include "Parse/ParseResult.h"
#include "Workspace/Workspace.h"

namespace launchlint {

/// Variants of \p Base that compile \p Launches, or that define the numbers
/// which its launches lack. None if the database has its command.
std::vector<const Unit *> variantsForLaunches(Workspace &Project,
                                              const Unit &Base,
                                              const ParseResult &Result,
                                              llvm::ArrayRef<Spot> Launches);

/// Variants that compile its calls of \p Function, if it skipped them all.
std::vector<const Unit *> variantsForCalls(Workspace &Project, const Unit &Base,
                                           const ParseResult &Result,
                                           llvm::StringRef Function);

/// \p Base as it is compiled where another file has the macros \p Guessed.
/// Unless \p Thoroughly, it stays as it is if only its headers test them.
const Unit *variantUnder(Workspace &Project, const Unit &Base,
                         const MacroSet &Guessed, bool Thoroughly);

/// Whether a variant's result is no sign of a configuration that cannot be.
bool isPlausible(const ParseResult &Variant, const ParseResult &Base);

/// Whether a variant tells something that its base does not.
bool isNews(const Finding &Found, llvm::ArrayRef<Finding> OfBase);
bool isNews(const LaunchRecord &Launch, llvm::ArrayRef<LaunchRecord> OfBase);

} // namespace launchlint

#endif
