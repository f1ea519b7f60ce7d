#include "Analysis/Collector.h"
#include "Facts/LostSizes.h"
#include "Facts/OwnInputs.h"
#include "Support/Variants.h"

using namespace llvm;

namespace launchlint {

/// Each caller's bad size is written in its own place, and one run of the fix
/// should mend them all.
static void mergeRepairs(Finding &Into, const Finding &Other) {
  if (Into.Edits.empty() || Into.FixIsSafe || Other.Edits.size() != 1)
    return;
  const TextEdit &New = Other.Edits.front();
  if (all_of(Into.Edits, [&](const TextEdit &Edit) {
        return Edit.File != New.File ||
               Edit.Offset + Edit.Length < New.Offset ||
               New.Offset + New.Length < Edit.Offset;
      }))
    Into.Edits.push_back(New);
}

bool Collector::add(Draft Found, const Rule &R, const LaunchState &Launch) {
  std::vector<Location> Cause = std::move(Found.Cause);
  std::optional<PlacedFinding> Placed =
      placeDraft(std::move(Found), R.Info, Launch, Known.Env.Opts);
  if (!Placed)
    return true;
  Entry &Kept = ByPlace[{Placed->Found.At, R.Id}];
  Finding &All = Kept.Placed.Found;
  if (Kept.Drafts++ == 0) {
    Kept.Placed = std::move(*Placed);
    Kept.Cause = std::move(Cause);
  } else {
    mergeRepairs(All, Placed->Found);
    mergeVariants(All.Variants, Placed->Found.Variants);
  }
  if (Kept.Drafts == limitOf(Tuning::DraftsPerPlace))
    All.Variants.clear();
  return R.When == Judges::EveryState &&
         (!All.Edits.empty() || !All.Variants.empty()) &&
         Kept.Drafts < limitOf(Tuning::DraftsPerPlace);
}

void Collector::noteDoubt(const LaunchState &Launch, const Rule &R,
                          const Doubt &Why) {
  if (Why)
    Doubts[keyOf(Launch)].try_emplace(R.Id, Why);
}

static Doubt doubtBeyond(Budget Spent, const Rule &R) {
  return {Doubt::Cause::Budget,
          ((judgesLimits(R.Id) ? "judging its sizes" : R.Info.Name) +
           " is beyond the budget '" + nameOf(Spent) + "'")
              .str()};
}

/// A check of risks speaks of the inputs that a search has found, so for it a
/// search that ends with nothing is an answer. The cases and instances that
/// were not held against the kernel are named with the third question.
static bool leavesOpen(Budget Spent, const Rule &R) {
  return Spent == Budget::KernelSteps || (Spent != Budget::KernelInstances &&
                                          !examinesKernel(R.Id) && !R.isRisk());
}

/// A finding can stand on the launch, or on a call that leads into its header.
Collector::Effort &Collector::effortFor(const LaunchState &Launch,
                                        const Rule &R) {
  std::vector<Location> Calls;
  for (const CallStep *Step : callsAcrossFiles(Launch))
    Calls.push_back(Step->Loc);
  std::vector<Effort> &All = Efforts[{Launch.Site->Written, std::move(Calls)}];
  All.resize(allRules().size());
  return All[static_cast<size_t>(R.Id)];
}

Collector::Answer Collector::ask(Inspection &I, const Rule &R) {
  Effort &Spent = effortFor(I.Launch, R);
  const std::pair Instance(&I.Site, I.Launch.Stack->root().Function);
  // Another instance has other constants, but much the same inputs.
  if (std::exchange(Spent.Instance, Instance) != Instance &&
      R.When != Judges::RealStates)
    Spent.SolvesLeft = limitOf(Budget::FailedSolves);
  if (R.When != Judges::AnyState && (Spent.IsSettled || Spent.SolvesLeft == 0))
    return {.IsBlind = !Spent.IsSettled};
  I.C.allowSolving(Spent.SolvesLeft);
  I.Asked = &R;
  Answer Given{R.Inspect(I), {}, &I.Launch};
  if (const Doubt Why = I.takeSuspicion())
    Given.Why = {Why.Kind,
                 (R.Info.Name + " may apply, but " + Why.Reason).str()};
  const std::optional<Budget> Which = I.C.takeSpent();
  Given.IsBlind = Which.has_value();
  if (Which && !Given.Why && leavesOpen(*Which, R))
    Given.Why = doubtBeyond(*Which, R);
  return Given;
}

void Collector::keep(Answer Given, const Rule &R) {
  if (!Given)
    return;
  const LaunchState &Launch = *Given.Launch;
  noteDoubt(Launch, R, Given.Why);
  if (!Given.Found)
    return;
  if (Known.Env.Opts.FindLimits == LimitSearch::WithKernels)
    keepLimits(Launch, *Launch.Stack->root().Function,
               std::move(Given.Found->Limits));
  Reported.insert({keyOf(Launch), R.Id});
  if (judgesLimits(R.Id))
    Rejected.insert(keyOf(Launch));
  effortFor(Launch, R).IsSettled = !add(std::move(*Given.Found), R, Launch);
}

/// Whether what the rule finds in the run counts only if its callers allow it.
bool Collector::restsOnCallers(const FunctionRun *Node, const Rule &R) const {
  if (!Node || Node->IsEntry || R.When == Judges::AnyState ||
      R.When == Judges::OwnEntries)
    return false;
  return R.When == Judges::RealStates ||
         (Known.AllRuns.isWholeProgram() &&
          (!Node->IsOwn || Node->Root->has(ir::Function::Open)) &&
          ((Node->Callers && !Node->Callers->empty()) ||
           Node->Root->has(ir::Function::HasCallers)));
}

static bool isDue(Judges When, const LaunchState &Launch, bool IsOwn,
                  bool IsFirst) {
  if (When == Judges::AnyState)
    return IsFirst;
  if (When == Judges::EveryState)
    return Launch.Kind != Certainty::Hypothetical;
  return Launch.Kind == Certainty::Real &&
         (IsOwn || When == Judges::RealStates);
}

/// \p Node is null for a launch that no run has reached.
void Collector::inspect(const LaunchState &Launch, const FunctionRun *Node,
                        bool IsFirst) {
  const bool IsOwn = !Node || Node->IsOwn;
  const Options &Opts = Known.Env.Opts;
  const bool IsReal = Launch.Kind == Certainty::Real;
  const bool HasRisks = IsReal && any_of(Enabled, std::mem_fn(&Rule::isRisk));
  const std::optional<OwnInputs> Own =
      !IsOwn || HasRisks ? withOwnInputs(Known.Pool, Launch) : std::nullopt;
  Inspection I(Known, Launch);
  std::optional<Inspection> OfOwn;
  if (Own)
    OfOwn.emplace(Known, Own->Launch);
  // What a caller has put in an object out of our sight is data.
  const Doubt Lost = doubtAboutSizes(!IsOwn && OfOwn ? *OfOwn : I);
  for (const Rule *R : Enabled) {
    if (!isDue(R->When, Launch, IsOwn, IsFirst))
      continue;
    if (!restsOnCallers(Node, *R) && !(Node && lacksTensors(*Node, *R))) {
      keep(ask(I, *R), *R);
      if (OfOwn && R->isRisk() && R->When == Judges::RealStates)
        keep(ask(*OfOwn, *R), *R);
    }
    if (readsSizes(R->Id) && !(Node && Node->GivesData))
      noteDoubt(Launch, *R, Lost);
  }
  if (IsOwn && IsReal &&
      (Opts.FindLimits == LimitSearch::Upper ||
       (Opts.FindLimits != LimitSearch::None && !Node)))
    findLimits(Launch);
}

/// A caller whose values did not get through leaves the sizes open.
void Collector::doubtUnseenCalls(const FunctionRun &Node,
                                 const LaunchState &Launch) {
  if (none_of(Launch.sizes(), [](Value Size) { return Size.T->has(Input); }))
    return;
  Doubt Why;
  // A run that only passes its inputs on has no launch states to speak for it.
  SmallSetVector<const FunctionRun *, 4> Relays;
  Relays.insert(&Node);
  for (size_t Next = 0; Next < Relays.size() && !Why; ++Next) {
    const FunctionRun &Below = *Relays[Next];
    Why = Below.UnreadCaller;
    for (const FunctionRun *Above : Below.Spellers) {
      const auto Skipped = Above->Outcome.NotFollowed.find(Below.Root);
      if (const auto Spent = Skipped != Above->Outcome.NotFollowed.end()
                                 ? Skipped->second.Why
                                 : Above->Outcome.Aborted)
        Why = doubtOf({Spent->Kind, Spent->Detail, nullptr},
                      "what '" + Above->Root->QualifiedName + "' passes");
      if (Above->Outcome.Relayed.contains(Below.Root))
        Relays.insert(Above);
    }
  }
  for (const Rule *R : Enabled)
    if (readsSizes(R->Id))
      noteDoubt(Launch, *R, Why);
}

void Collector::inspect(const SiteFacts &Seen) {
  const auto IsReached = [](const LaunchState &Launch) {
    return Launch.Kind != Certainty::Hypothetical;
  };
  bool IsFirst = true;
  if (none_of(Seen.ByRun, [](const auto &Each) { return Each.first->IsOwn; }) ||
      none_of(Seen.Launches, IsReached))
    inspect(Seen.Launches.front(), nullptr, std::exchange(IsFirst, false));
  for (const auto &[Node, States] : Seen.ByRun) {
    for (const LaunchState *Launch : States)
      if (IsReached(*Launch) && !(Node->GivesData && Node->Outcome.OverBudget))
        inspect(*Launch, Node, Node->IsOwn && std::exchange(IsFirst, false));
    doubtUnseenCalls(*Node, *States.front());
  }
  for (const Rule *R : Enabled)
    ascend(Seen, *R);
  std::set<std::pair<const FunctionRun *, const FunctionRun *>> Done;
  for (FunctionRun *Node : make_first_range(Seen.ByRun))
    if (Node->IsOwn && Known.Env.Opts.FindLimits >= LimitSearch::Both)
      findLimitsAbove(*Node, *Node, *Seen.Launches.front().Site, Done);
  if (AsksOfKernels)
    judgeKernels(Seen);
}

bool Collector::isReplaced(const Place &At, RuleId Id) const {
  for (auto It = ByPlace.lower_bound({At, {}});
       It != ByPlace.end() && It->first.first == At; ++It)
    if (is_contained(allRules()[static_cast<size_t>(It->first.second)].Replaces,
                     Id))
      return true;
  return false;
}

/// A fault in a kernel stands on the first launch that reaches it.
void Collector::mergeCauses() {
  std::map<std::vector<Location>, Finding *> Firsts;
  for (auto &[Key, Kept] : make_early_inc_range(ByPlace)) {
    if (Kept.Cause.empty())
      continue;
    if (const auto [First, IsNew] =
            Firsts.try_emplace(Kept.Cause, &Kept.Placed.Found);
        !IsNew) {
      First->second->Notes.push_back({Key.first, "this launch reaches it too"});
      ByPlace.erase(std::pair(Key));
    }
  }
}

std::vector<Finding> Collector::takeFindings() {
  mergeCauses();
  std::vector<Finding> Findings;
  std::map<std::tuple<std::string, RuleId, std::string, std::string>,
           std::map<Location, unsigned>>
      Occurrences;
  for (auto &[Key, Kept] : ByPlace)
    if (auto &[Found, Origin] = Kept.Placed;
        !isReplaced(Key.first, Key.second)) {
      auto &Places =
          Occurrences[{Found.Path, Key.second, Found.Function, Found.Code}];
      Found.Occurrence =
          Places.try_emplace(Origin, Places.size()).first->second;
      Findings.push_back(std::move(Found));
    }
  return Findings;
}

void Collector::complete(const LaunchKey &Key, LaunchRecord &Launch) {
  // Once a finding says that the GPU rejects the launch, the rest is moot.
  if (!Rejected.contains(Key))
    for (const auto &[Id, Why] : Doubts[Key])
      if (!Reported.contains({Key, Id}) && !isOnlyOfKernel(Id))
        Launch.Doubts.push_back(
            {allRules()[static_cast<size_t>(Id)].Info.Name.str(), Why});
  Launch.Kernel = kernelVerdictOf(Key);
  Launch.Limits = std::move(Limits[Key].Found);
}

} // namespace launchlint
