// One entry point, run with the inputs that a user gives.
#ifndef LAUNCHLINT_TRIAL_H
#define LAUNCHLINT_TRIAL_H

#include "launchlint/Launch.h"
#include <map>

namespace launchlint {

struct Trial {
  /// The place of the entry point's name in the file that is judged.
  Place Entry;
  /// As the user wrote them, by name.
  std::map<std::string, std::string> Inputs;

  auto fields() { return std::tie(Entry, Inputs); }
};

struct TriedLaunch {
  Place At;
  Configuration Values;
  /// The tests of free inputs under which it is made with those values.
  std::vector<std::string> When;
  /// As in a LaunchRecord.
  std::vector<unsigned> Targets;

  auto fields() { return std::tie(At, Values, When, Targets); }
};

struct TrialReport {
  /// The entry point's name in C++.
  std::string Function;
  /// Why the inputs do not suit it, or "".
  std::string Problem;
  /// In the order in which they are made.
  std::vector<TriedLaunch> Launches;
  /// The test that ends the run with a failure, whatever the free inputs are.
  std::optional<Place> Refusal;
  /// The inputs that were not given, and that change the answer.
  std::vector<std::string> DependsOn;
  /// What was not followed, or not decided.
  std::vector<Remark> Open;
  /// The files whose modules have the launches.
  std::vector<std::string> Units;
  /// The mangled names of the launched instances that those modules lack.
  std::vector<std::string> UnreadKernels;
  /// The first and the last place of each function that was run.
  std::vector<std::pair<Place, Place>> Entered;

  auto fields() {
    return std::tie(Function, Problem, Launches, Refusal, DependsOn, Open,
                    Units, UnreadKernels, Entered);
  }
};

} // namespace launchlint

#endif
