// Judges, by the names that it calls, code that was not run.
#ifndef LAUNCHLINT_ENGINE_TEXTCHECKS_H
#define LAUNCHLINT_ENGINE_TEXTCHECKS_H

#include "Engine/Environment.h"

namespace launchlint {

/// What some calls may do about the last error.
struct PossibleChecks {
  /// One of them reads it.
  bool Reads = false;
  /// Those of which only their definitions can tell.
  llvm::SmallSetVector<const PossibleCheck *, 4> Others;

  UnreadPaths unreadPaths() const {
    return Reads ? UnreadPaths() : UnreadPaths{{Others.begin(), Others.end()}};
  }
};

/// Adds a call of this name that did not resolve in \p From.
void addUnresolved(Environment &Env, const ir::Module &From,
                   llvm::StringRef Name, ir::CallForm Form,
                   PossibleChecks &Into);

/// The dropped calls after \p Loc; all of them if it is invalid.
PossibleChecks droppedAfter(Environment &Env, const ir::Function &Function,
                            Location Loc);

/// Every call of the function that can follow \p Loc, parsed or not, but for
/// those that are left out.
PossibleChecks
callsAfter(Environment &Env, const ir::Function &Function, Location Loc,
           llvm::function_ref<bool(const ir::TextCall &)> IsLeftOut = nullptr);

} // namespace launchlint

#endif
