// Finds an entry point by its name, and runs it with given inputs.
#ifndef LAUNCHLINT_DRIVER_TRIALS_H
#define LAUNCHLINT_DRIVER_TRIALS_H

#include "Driver/Judge.h"

namespace launchlint {

struct TrialOutcome {
  TrialReport Tried;
  std::vector<Finding> Findings;
  /// The other functions that are bound to the same name, and were not run.
  std::vector<std::string> Namesakes;
  /// One line for each file that could not be analysed.
  std::set<std::string> Failures;
};

/// \p Name is the function's in C++ or in Python. The error for one that is not
/// known, or for inputs that do not suit it, has the names that there are.
llvm::Expected<TrialOutcome>
tryEntry(Workspace &Project, JudgeOptions Opts, llvm::StringRef Name,
         const std::map<std::string, std::string> &Inputs);

/// The same error, if no function has this name.
llvm::Error requireEntry(Workspace &Project, const JudgeOptions &Opts,
                         llvm::StringRef Name);

} // namespace launchlint

#endif
