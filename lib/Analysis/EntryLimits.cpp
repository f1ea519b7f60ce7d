// The collector's part that finds what a launch asks of the entry points above
// it.
#include "Analysis/Collector.h"
#include "Facts/OwnInputs.h"
#include "Rules/InputLimits.h"

using namespace llvm;

namespace launchlint {

void Collector::keepLimits(const LaunchState &Launch, const ir::Function &Entry,
                           std::vector<InputLimit> Found) {
  for (InputLimit &Each : Found) {
    Each.Function = stableNameOf(Entry);
    if (Known.Env.Opts.FindLimits >= LimitSearch::Both)
      Each.BoundAs = Known.Env.Linked.allCallersOf(Entry).BoundAs;
    Limits[keyOf(Launch)].Found.push_back(std::move(Each));
  }
}

void Collector::findLimits(const LaunchState &Launch) {
  LimitEffort &Effort = Limits[keyOf(Launch)];
  const auto Ask = [&](const LaunchState &State, const ir::Function &Entry) {
    if (++Effort.Asked[stableNameOf(Entry)] > limitOf(Tuning::DraftsPerPlace))
      return;
    Inspection I(Known, State);
    I.C.allowSolving(Effort.SolvesLeft);
    keepLimits(Launch, Entry, inputLimitsOf(I));
  };
  Ask(Launch, *Launch.Stack->root().Function);
  if (const std::optional<OwnInputs> Own = withOwnInputs(Known.Pool, Launch))
    Ask(Own->Launch, *Own->Function);
}

/// \p Speaker is the outermost run so far that has come to the launch.
void Collector::findLimitsAbove(
    FunctionRun &Node, const FunctionRun &Speaker, const ir::Site &Site,
    std::set<std::pair<const FunctionRun *, const FunctionRun *>> &Done) {
  if (!Done.emplace(&Node, &Speaker).second)
    return;
  const auto IsReached = [&](const LaunchState &Launch) {
    return Launch.Site == &Site && Launch.Kind == Certainty::Real;
  };
  const ArrayRef<Caller> Callers = Node.IsOwn && !Node.Callers
                                       ? ArrayRef<Caller>()
                                       : Known.AllRuns.callersOf(Node);
  if ((Node.IsEntry || Callers.empty()) &&
      Done.emplace(nullptr, &Speaker).second)
    for (const LaunchState &Launch :
         make_filter_range(Speaker.Outcome.Launches, IsReached))
      findLimits(Launch);
  for (const Caller &Each : Node.IsEntry ? ArrayRef<Caller>() : Callers) {
    FunctionRun &Above = Known.AllRuns.through(*Each.Function, *Node.Root);
    const Run &Outcome = Above.Outcome;
    if (any_of(Outcome.Launches, IsReached))
      findLimitsAbove(Above, Above, Site, Done);
    if (Outcome.Aborted || Outcome.OverBudget ||
        Outcome.Relayed.contains(Node.Root) ||
        Outcome.Relayed.contains(Speaker.Root) ||
        Outcome.NotFollowed.contains(Node.Root) ||
        mayMissCall(Outcome, Each, *Node.Root))
      findLimitsAbove(Above, Speaker, Site, Done);
  }
}

} // namespace launchlint
