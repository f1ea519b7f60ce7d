// What an analysis is asked for, and what it gives.
#ifndef LAUNCHLINT_ANALYSIS_H
#define LAUNCHLINT_ANALYSIS_H

#include "launchlint/Launch.h"
#include "launchlint/Target.h"
#include "launchlint/Trial.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"
#include <functional>
#include <map>

namespace launchlint {

/// How far from a launch its error check may stand.
enum class CheckScope : uint8_t { Statement, Function, Callers };

/// Which of the limits on its inputs a launch is asked for.
enum class LimitSearch : uint8_t {
  None,
  /// On the inputs of the file's own functions.
  Upper,
  /// On those of the entry points, in whichever file.
  Both,
  /// Also what the kernel needs of them.
  WithKernels
};

/// The values that a user allows an input.
struct InputRange {
  /// The entry point, or "" for all.
  std::string Function;
  std::string Input;
  int64_t Least = INT64_MIN, Most = INT64_MAX;
};

struct Options {
  /// Sorted, oldest first. Empty means any current GPU.
  std::vector<Target> Targets;
  /// The build embeds PTX, so it also runs on GPUs newer than its targets.
  bool SuitsNewerTargets = false;
  /// The names of the checks to run.
  llvm::StringSet<> Checks;
  CheckScope Scope = CheckScope::Callers;
  /// The macro that fixes wrap around cudaGetLastError(); a name that ends in
  /// "()" is called on its own.
  std::string ErrorCheckMacro;
  /// Says whether the user vouches that a function reads the launch error.
  std::function<bool(llvm::StringRef QualifiedName)> IsCheckFunction;
  /// Says whether the user vouches that a function's callers do.
  std::function<bool(llvm::StringRef File, llvm::StringRef QualifiedName)>
      CallersCheck;
  /// The GPU can read pageable host memory.
  bool PageableMemoryAccess = false;
  /// The most bytes that the inputs of a finding may take.
  int64_t DeviceMemory = 80'000'000'000;
  std::vector<InputRange> Ranges;
  ResourceTable Resources;
  /// Run only this, and fill in Report::Tried.
  std::optional<Trial> Tried;
  /// Fill in LaunchRecord::Configurations.
  bool DescribeLaunches = false;
  /// Fill in LaunchRecord::Limits.
  LimitSearch FindLimits = LimitSearch::None;
  /// Move findings out of headers, for a front end that shows one file.
  bool MainFileOnly = false;
  /// Gets what the engine believes at each call of `launchlint_explain`, and
  /// the code and the states of the functions named DebugFunction. Optional.
  llvm::raw_ostream *Debug = nullptr;
  std::string DebugFunction;
};

/// A function that returns with an error which nothing in its own file reads.
struct UnreadReturn {
  std::string File;
  std::string Function;
  bool IsReadElsewhere = false;

  auto operator<=>(const UnreadReturn &) const = default;
  auto fields() { return std::tie(File, Function, IsReadElsewhere); }
};

struct Report {
  /// Both in source order.
  std::vector<Finding> Findings;
  std::vector<LaunchRecord> Launches;
  std::vector<UnreadReturn> UnreadReturns;
  /// The functions of other files that were found to read the error.
  std::vector<std::string> CheckFunctions;
  /// How many functions ran out of budget; their values became unknown.
  unsigned OverBudget = 0;
  /// How often each budget ran out, by its name.
  std::map<std::string, unsigned> SpentBudgets;
  TrialReport Tried;

  auto fields() {
    return std::tie(Findings, Launches, UnreadReturns, CheckFunctions,
                    OverBudget, SpentBudgets, Tried);
  }
};

} // namespace launchlint

#endif
