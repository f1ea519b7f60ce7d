#include "Facts/Explorer.h"
#include "Engine/Engine.h"
#include "Engine/TextChecks.h"
#include "Support/Portable.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

namespace {
class Explorer {
public:
  Explorer(Environment &Env, Runs &All)
      : Env(Env), Home(Env.Linked.Home), All(All) {}
  Exploration run();
  Exploration runTrial();

private:
  RunSettings settingsFor(const Function &Body) const;
  bool needsRun(const Function &Body, const RunSettings &Settings) const;
  void noteCoverage(const Function &Root, const Run &Outcome);
  void collect(FunctionRun &Node);
  std::vector<LaunchState> runAlone(const ir::Site &Site, Certainty Kind);
  void judgeRest(const Function &Body);

  Environment &Env;
  const ir::Module &Home;
  Runs &All;
  Exploration Result;
  DenseMap<const Function *, Provenance> Aborted;
  DenseSet<const Function *> WasRun;
  DenseSet<const ir::Site *> Reached;
  /// The launches whose error a run has followed, in any instance.
  DenseSet<const ir::WrittenLaunch *> Raised;
};
} // namespace

RunSettings Explorer::settingsFor(const Function &Body) const {
  const auto Skipped = Result.NotFollowed.find(&Body);
  const bool IsSkipped = Skipped != Result.NotFollowed.end();
  const bool IsOpen = Body.has(Function::Open);
  const bool IsEntry =
      Body.has(Function::Bound) ||
      (!Result.Followed.contains(&Body) && !IsSkipped &&
       (!Body.has(Function::HasCallers) || Body.has(Function::AddressTaken)));
  RunSettings Settings;
  Settings.Steps =
      stepsFor(Body) +
      (IsEntry && Body.does(ir::Launches) ? limitOf(Tuning::EntrySteps) : 0);
  if (IsEntry && (Body.does(ir::Launches) || !Body.has(Function::Dead))) {
    Settings.Kind =
        !Body.At.isInMainFile() && !IsOpen && !Body.has(Function::Bound)
            ? Certainty::Standalone
            : Certainty::Real;
  } else if (IsSkipped && !IsEntry) {
    Settings.Arguments = Skipped->second.Why;
    Settings.RunTimeArguments = Skipped->second.RunTimeArguments;
  } else {
    Settings.Kind = IsOpen && (!Home.HasMain || Body.has(Function::Virtual))
                        ? Certainty::Standalone
                        : Certainty::Hypothetical;
  }
  return Settings;
}

bool Explorer::needsRun(const Function &Body,
                        const RunSettings &Settings) const {
  if (!Body.does(ir::Launches | ir::OptsIn))
    return false;
  return Settings.Kind != Certainty::Hypothetical || Body.has(Function::Open) ||
         any_of(Body.Names.Sites, [&](const ir::Site *Site) {
           return Env.Opts.Scope != CheckScope::Callers ||
                  !Reached.contains(Site);
         });
}

void Explorer::noteCoverage(const Function &Root, const Run &Outcome) {
  insertAll(Result.Followed, Outcome.Followed);
  for (const auto &[Callee, Calls] : Outcome.NotFollowed)
    addSkipped(Result.NotFollowed, Callee, Calls);
  const auto Strand = [&](const Function *Caller) {
    if (Outcome.Aborted)
      Aborted.try_emplace(Caller, *Outcome.Aborted);
    for (const Function *Callee : Caller->Names.Callees)
      if (Outcome.Aborted ||
          (Caller->has(Function::HasTry) && !Result.Followed.contains(Callee)))
        addSkipped(Result.NotFollowed, Callee,
                   {Outcome.Aborted.value_or(
                       unmodelled("a call in an exception handler"))});
  };
  Strand(&Root);
  for_each(Outcome.Followed, Strand);
}

void Explorer::collect(FunctionRun &Node) {
  for (const LaunchState &Launch : Node.Outcome.Launches) {
    SiteFacts &Seen = Result.Sites[Launch.Site];
    Seen.ByRun[&Node].push_back(&Launch);
    if (Node.IsOwn)
      Seen.Launches.push_back(Launch);
  }
  if (!Node.IsOwn)
    return;
  Result.OverBudget += Node.Outcome.OverBudget && Node.Root->does(ir::Launches);
  for (const ErrorOutcome &Error : Node.Outcome.Errors)
    if (Error.Site) {
      Raised.insert(Error.Site->Written);
      Result.Sites[Error.Site].Errors.push_back({Node.Root, Error});
    }
}

std::vector<LaunchState> Explorer::runAlone(const ir::Site &Site,
                                            Certainty Kind) {
  std::vector<LaunchState> Launches =
      runFunction(Env, *Site.Alone, {.Steps = stepsFor(*Site.In), .Kind = Kind})
          .Launches;
  for (LaunchState &Launch : Launches)
    Launch.Stack = Env.Pool.make<CallStep>(nullptr, Site.In);
  return Launches;
}

/// Judges by their constants the launches that no run got to.
void Explorer::judgeRest(const Function &Body) {
  const bool IsLive = Result.Followed.contains(&Body) ||
                      (WasRun.contains(&Body) &&
                       settingsFor(Body).Kind != Certainty::Hypothetical);
  const auto Abort = Aborted.find(&Body);
  for (const ir::Site *Site : Body.Names.Sites) {
    SiteFacts &Seen = Result.Sites[Site];
    const bool MayBeReached =
        Abort != Aborted.end() ||
        ((Body.has(Function::HasTry) || Body.has(Function::HasGaps)) &&
         Body.body() && !Site->IsInGraph);
    if (Seen.Launches.empty())
      Seen.Launches =
          runAlone(*Site, IsLive && MayBeReached ? Certainty::Standalone
                                                 : Certainty::Hypothetical);
    // No run has followed the error from here to the callers. An instance that
    // skips the launch adds nothing to one that makes it.
    if (!Seen.Errors.empty() ||
        (!MayBeReached && Raised.contains(Site->Written)))
      continue;
    const PossibleChecks Later = callsAfter(Env, Body, Site->Start);
    UnreadPaths Unread = Site->UsesResult ? UnreadPaths() : Later.unreadPaths();
    if (Later.Reads && !Site->UsesResult && Abort != Aborted.end())
      Unread = {
          {Env.intern({.Unsure = doubtOf(
                           {Abort->second.Kind, Abort->second.Detail, nullptr},
                           "whether every path reads the error")})}};
    Seen.Errors.push_back({&Body,
                           {.Site = Site,
                            .Stack = Env.Pool.make<CallStep>(nullptr, &Body),
                            .Unread = std::move(Unread),
                            .IsFromText = true}});
  }
}

Exploration Explorer::run() {
  // In a cycle of calls, a run can give up on a function that came before it.
  for (const bool OnlySkipped : {false, true})
    for (const Function *Body : Home.Definitions) {
      if (WasRun.contains(Body) ||
          (OnlySkipped && !Result.NotFollowed.contains(Body)))
        continue;
      const RunSettings Settings = settingsFor(*Body);
      if (!needsRun(*Body, Settings))
        continue;
      WasRun.insert(Body);
      const bool IsCalled = Result.Followed.contains(Body) ||
                            (Body->has(Function::HasCallers) &&
                             !Result.NotFollowed.contains(Body));
      const Run &Outcome = All.addOwn(*Body, Settings).Outcome;
      for (const LaunchState &Launch : Outcome.Launches)
        Reached.insert(Launch.Site);
      if (Outcome.Aborted)
        Aborted.try_emplace(Body, *Outcome.Aborted);
      if (Settings.Kind == Certainty::Hypothetical)
        continue;
      noteCoverage(*Body, Outcome);
      for (const Function *Kernel : Outcome.OptIns)
        if (Settings.Kind == Certainty::Real || !IsCalled)
          Result.OptIns[Kernel].insert(Body);
    }
  All.climb();
  for (FunctionRun &Node : All.all())
    collect(Node);
  for (const Function *Body : Home.Definitions)
    judgeRest(*Body);
  return std::move(Result);
}

Exploration Explorer::runTrial() {
  const auto Entry = find_if(Home.Definitions, [&](const Function *Each) {
    return Each->At.place() == Env.Opts.Tried->Entry &&
           !Each->has(Function::Templated);
  });
  if (Entry == Home.Definitions.end())
    return {};
  constexpr unsigned Effort = limitOf(Tuning::TrialEffort);
  FunctionRun &Node = All.addOwn(
      **Entry,
      {.Steps = Effort * (stepsFor(**Entry) + limitOf(Tuning::EntrySteps)),
       .Effort = Effort,
       .IsInFull = true});
  for (const Function *Kernel : Node.Outcome.OptIns)
    Result.OptIns[Kernel].insert(*Entry);
  collect(Node);
  // What a dispatch leaves out is reported on the first of its launches.
  for (const DispatchMiss &Miss : Node.Outcome.Misses)
    if (SiteFacts &Seen = Result.Sites[Miss.First]; Seen.Launches.empty())
      Seen.Launches = runAlone(*Miss.First, Certainty::Hypothetical);
  return std::move(Result);
}

Exploration explore(Environment &Env, Runs &All) {
  return Env.Opts.Tried ? Explorer(Env, All).runTrial()
                        : Explorer(Env, All).run();
}

} // namespace launchlint
