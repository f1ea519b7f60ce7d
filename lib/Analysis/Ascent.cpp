// The collector's part for what a rule finds on a function's own inputs. That
// counts once some chain of callers, up to an entry, does not rule it out.
#include "Analysis/Collector.h"
#include "Facts/OwnInputs.h"

using namespace llvm;

namespace launchlint {

bool lacksTensors(const FunctionRun &Node, const Rule &R) {
  return Node.Settings.IsSliced && Node.Outcome.Log &&
         !Node.Outcome.Log->Tensors.Of.empty() &&
         is_contained({RuleId::AssumedShape, RuleId::StridedTensor,
                       RuleId::IndexOverflow},
                      R.Id);
}

const Collector::Answer &Collector::answerOf(const FunctionRun &Node,
                                             Ascent &Way) {
  const auto [Slot, IsNew] = Way.Answers.try_emplace(&Node);
  Answer &All = Slot->second;
  if (!IsNew)
    return All;
  if (lacksTensors(Node, Way.Asked))
    return All = {.IsBlind = true};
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

bool mayMissCall(const Run &Outcome, const Caller &Each,
                 const ir::Function &Callee) {
  return !Outcome.Followed.contains(&Callee) &&
         !Outcome.Relayed.contains(&Callee) &&
         (Each.Function->has(ir::Function::HasGaps) ||
          (Each.Function->Enclosing &&
           !Outcome.Followed.contains(Each.Function)));
}

/// What is left of \p Carried past a caller that was not followed. An operator
/// checks and makes its tensors there, so what rests on their shapes is open.
Collector::Answer Collector::unconfirmed(const Answer &Carried, const Rule &R,
                                         const ir::Function &Caller) {
  if (!Carried.Found || !Caller.takesTensors() ||
      !is_contained({RuleId::AssumedShape, RuleId::StridedTensor}, R.Id))
    return Carried;
  return {.Why = {Doubt::Cause::Budget,
                  (R.Info.Name + " may apply, but the tensors of '" +
                   Caller.QualifiedName + "' were not followed to the kernel")
                      .str()},
          .Launch = Carried.Launch};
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
    Answer Left =
        OnChain(Outcome.Relayed) ? confirm(*Above, Carried, Way) : Answer();
    if (!Left.Found) {
      const Answer &Own = answerOf(*Above, Way);
      if (!Own.Found && (mayMissCall(Outcome, Each, *Node.Root) ||
                         Outcome.Aborted || OnChain(Outcome.NotFollowed)))
        Left = unconfirmed(Carried, Way.Asked, *Above->Root);
      else if (Own.Found || (Own.Why && Above->Settings.IsInFull))
        Left = confirm(*Above, Own, Way);
      // What this run could not tell, its callers' values may.
      else if (Own.Why || Own.IsBlind)
        Left =
            confirm(*Above, unconfirmed(Carried, Way.Asked, *Above->Root), Way);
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
