#include "Analysis/Analysis.h"
#include "Analysis/Collector.h"
#include "Analysis/Describe.h"

using namespace llvm;

namespace launchlint {

Report analyze(Program &Linked, const Options &Opts) {
  if (Opts.Tried)
    return runTrial(Linked, Opts);
  Report Result;
  if (Linked.Home.all<ir::Site>().empty())
    return Result;
  const BudgetLedger Spent;
  FileFacts Known(Linked, Opts);
  Collector Findings(Known);
  for (const SiteFacts &Seen : make_second_range(Known.Explored.Sites))
    Findings.inspect(Seen);
  Result.Findings = Findings.takeFindings();
  for (auto &[Key, Launch] : describeLaunches(Known)) {
    Findings.complete(Key, Launch);
    Result.Launches.push_back(std::move(Launch));
  }
  stable_sort(
      Result.Launches,
      [](const LaunchRecord &A, const LaunchRecord &B) { return A.At < B.At; });
  std::multimap<Place, const LaunchRecord *> ByPlace;
  for (const LaunchRecord &Launch : Result.Launches)
    ByPlace.emplace(Launch.Begin, &Launch);
  for (Finding &Found : Result.Findings)
    for (const auto &Same : make_range(ByPlace.equal_range(Found.Launch)))
      append_range(Found.KernelFiles, Same.second->KernelFiles);
  Known.Errors.addTo(Result);
  Result.OverBudget = Known.Explored.OverBudget;
  Spent.addTo(Result.SpentBudgets);
  return Result;
}

} // namespace launchlint
