// The collector's part for what a rule finds on a function's own inputs. That
// counts once some chain of callers, up to an entry, does not rule it out.
#include "Analysis/Collector.h"
#include "Facts/OwnInputs.h"

using namespace llvm;

namespace launchlint {

const Collector::Answer &Collector::answerOf(const FunctionRun &Node,
                                             Ascent &Way) {
  const auto [Slot, IsNew] = Way.Answers.try_emplace(&Node);
  Answer &All = Slot->second;
  if (!IsNew)
    return All;
  for (const LaunchState *Launch : make_pointer_range(Node.Outcome.Launches)) {
    if (All.Found || Launch->Site != Way.Site ||
        Launch->Kind == Certainty::Hypothetical)
      continue;
    const std::optional<OwnInputs> Own =
        Way.Asked.isRisk() ? withOwnInputs(Known.Pool, *Launch) : std::nullopt;
    Inspection I(Known, Own ? Own->Launch : *Launch);
    Answer One = ask(I, Way.Asked);
    const bool IsBlind =
        All.IsBlind || One.IsBlind || any_of(I.Launch.sizes(), [](Value Size) {
          return (Size.T->ValueSources & (Lost | Opaque)) != 0;
        });
    One.Launch = Launch;
    if (One.Found || (One.Why && !All.Why))
      All = std::move(One);
    All.IsBlind = IsBlind;
  }
  return All;
}

/// What is left of \p Carried at an entry above the run; empty if every caller
/// rules it out.
Collector::Answer Collector::confirm(FunctionRun &Node, const Answer &Carried,
                                     Ascent &Way) {
  const ArrayRef<Caller> Callers = Known.AllRuns.callersOf(Node);
  if (Node.IsEntry)
    return Carried;
  if (!Way.DeadEnds.insert(Node.Root).second)
    return {};
  Way.Chain.push_back(Node.Root);
  Answer Best;
  for (const Caller &Each : Callers) {
    FunctionRun *Above = &Known.AllRuns.through(*Each.Function, *Node.Root);
    const Run &Outcome = Above->Outcome;
    const auto OnChain = [&](const auto &Functions) {
      return any_of(Way.Chain, [&](const ir::Function *Each) {
        return Functions.contains(Each);
      });
    };
    // A run misses a call in a lambda that is bound to a name, and one in code
    // that did not parse.
    const bool MayBeMissed = !Outcome.Followed.contains(Node.Root) &&
                             !Outcome.Relayed.contains(Node.Root) &&
                             (Each.Function->has(ir::Function::HasGaps) ||
                              (Each.Function->Enclosing &&
                               !Outcome.Followed.contains(Each.Function)));
    Answer Left =
        OnChain(Outcome.Relayed) ? confirm(*Above, Carried, Way) : Answer();
    if (!Left.Found) {
      const Answer &Own = answerOf(*Above, Way);
      if (Own.Found)
        Left = confirm(*Above, Own, Way);
      else if (MayBeMissed || Outcome.Aborted || OnChain(Outcome.NotFollowed))
        Left = Carried;
      // What this run could not tell, its callers' values may.
      else if (Own.Why || Own.IsBlind)
        Left = confirm(*Above, Carried, Way);
    }
    if (Left.Found || !Best)
      Best = std::move(Left);
    if (Best.Found)
      break;
  }
  Way.Chain.pop_back();
  return Best;
}

void Collector::ascend(const SiteFacts &Seen, const Rule &R) {
  Ascent Way{Seen.Launches.front().Site, R};
  for (FunctionRun *Node : make_first_range(Seen.ByRun))
    if (restsOnCallers(Node, R) && Node->Callers && !Node->Callers->empty() &&
        !Way.DeadEnds.contains(Node->Root))
      if (const Answer &Own = answerOf(*Node, Way))
        keep(confirm(*Node, Own, Way), R);
}

} // namespace launchlint
