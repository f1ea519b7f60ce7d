// Chooses the functions to run, so that every launch is seen with its callers.
#ifndef LAUNCHLINT_FACTS_EXPLORER_H
#define LAUNCHLINT_FACTS_EXPLORER_H

#include "Facts/Runs.h"

namespace launchlint {

/// The fate of a launch's error in the run of one function.
struct RootedError {
  const ir::Function *Root;
  ErrorOutcome Outcome;
};

struct SiteFacts {
  /// Those of the file's own runs; never empty.
  std::vector<LaunchState> Launches;
  /// For each run that reaches it, those of the file or of a caller.
  llvm::MapVector<FunctionRun *, std::vector<const LaunchState *>> ByRun;
  std::vector<RootedError> Errors;
};

struct Exploration {
  llvm::MapVector<const ir::Site *, SiteFacts> Sites;
  /// For each kernel, or null for an unknown one: the functions whose runs may
  /// set its shared-memory limit.
  llvm::MapVector<const ir::Function *,
                  llvm::SmallPtrSet<const ir::Function *, 2>>
      OptIns;
  /// The file's functions that some call in it was followed into, and those for
  /// which one was not.
  llvm::DenseSet<const ir::Function *> Followed;
  SkippedFunctions NotFollowed;
  unsigned OverBudget = 0;
};

Exploration explore(Environment &Env, Runs &All);

} // namespace launchlint

#endif
