// Chooses the functions to run, so that every launch is seen with its callers.
#ifndef LAUNCHLINT_FACTS_EXPLORER_H
#define LAUNCHLINT_FACTS_EXPLORER_H

#include "Engine/FileContext.h"
#include "Engine/Run.h"
#include "llvm/ADT/MapVector.h"

namespace launchlint {

/// The fate of a launch's error in the run of one function.
struct RootedError {
  const clang::FunctionDecl *Root;
  ErrorOutcome Outcome;
};

struct SiteFacts {
  /// Never empty.
  std::vector<LaunchState> Launches;
  std::vector<RootedError> Errors;
};

struct Exploration {
  llvm::MapVector<const LaunchSite *, SiteFacts> Sites;
  /// For each kernel, or null for an unknown one: the functions whose runs may
  /// set its shared-memory limit.
  llvm::MapVector<const clang::FunctionDecl *,
                  llvm::SmallPtrSet<const clang::FunctionDecl *, 2>>
      OptIns;
  FileSummary Summary;
  unsigned OverBudget = 0;
};

Exploration explore(FileContext &File);

} // namespace launchlint

#endif
