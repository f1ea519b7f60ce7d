// Asks each rule about each launch, and keeps one finding for each place.
#include "launchlint/Analysis.h"
#include "Analysis/Describe.h"
#include "Analysis/Places.h"
#include "Facts/LostSizes.h"
#include "Facts/OwnInputs.h"
#include "Rules/InputLimits.h"
#include "Support/Variants.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

namespace {

using Places = std::vector<SourceLocation>;

class Collector {
public:
  Collector(FileFacts &Known, const Editor &Edit, CheckMacros &Macros)
      : Known(Known), Edit(Edit), Macros(Macros) {}

  void inspect(const SiteFacts &Seen);
  std::vector<Finding> finish();
  /// For the launch at this token.
  std::vector<CheckDoubt> doubtsAbout(SourceLocation Token) const;
  std::vector<InputLimit> takeLimitsOf(SourceLocation Token) {
    return std::move(Limits[Token].Found);
  }

private:
  /// Says whether another draft at this launch could still add something.
  bool add(Draft Found, size_t RuleIndex, const LaunchSite &Site);
  bool isReplaced(SourceLocation Loc, size_t RuleIndex) const;
  void inspect(Inspection &I, bool IsFirst);
  void ask(Inspection &I, size_t RuleIndex);
  void inspectOwnInputs(const LaunchState &Launch);
  void findLimits(Inspection &I, const FunctionDecl &Entry);
  void noteDoubt(const Inspection &I, size_t RuleIndex, const Doubt &Why);

  struct Entry {
    Finding Placed;
    unsigned Drafts = 0;
  };

  /// How far one rule has got with the launch states that share their places.
  struct Effort {
    const LaunchSite *Instance = nullptr;
    unsigned SolvesLeft = limitOf(Budget::FailedSolves);
    bool IsSettled = false;
  };

  struct LimitEffort {
    std::vector<InputLimit> Found;
    unsigned SolvesLeft = limitOf(Budget::FailedSolves);
    /// How many launch states were asked, for each entry point's template.
    llvm::StringMap<unsigned> Asked;
  };

  FileFacts &Known;
  const Editor &Edit;
  CheckMacros &Macros;
  std::map<Places, std::vector<Effort>> EffortsAt;
  std::map<std::pair<SourceLocation, size_t>, Entry> ByPlace;
  /// By a launch's token, and then by the index of a rule.
  llvm::DenseMap<SourceLocation, std::map<size_t, Doubt>> Doubts;
  llvm::DenseSet<std::pair<SourceLocation, size_t>> Reported;
  llvm::DenseSet<SourceLocation> Rejected;
  llvm::DenseMap<SourceLocation, LimitEffort> Limits;
};

} // namespace

/// Each caller's bad size is written in its own place, and one run of the fix
/// should mend them all.
static void mergeRepairs(Finding &Into, std::optional<Fix> Other) {
  if (!Into.Repair || !Other || Into.Repair->Safe || Other->Edits.size() != 1)
    return;
  const CharSourceRange New = Other->Edits.front().RemoveRange;
  if (llvm::all_of(Into.Repair->Edits, [&](const FixItHint &Edit) {
        return Edit.RemoveRange.getEnd() < New.getBegin() ||
               New.getEnd() < Edit.RemoveRange.getBegin();
      }))
    Into.Repair->Edits.push_back(std::move(Other->Edits.front()));
}

bool Collector::add(Draft Found, size_t RuleIndex, const LaunchSite &Site) {
  std::optional<Finding> Placed =
      placeDraft(std::move(Found), allChecks()[RuleIndex], Site, Known.File);
  if (!Placed)
    return true;
  Entry &Kept = ByPlace[{Placed->Loc, RuleIndex}];
  if (Kept.Drafts++ == 0) {
    Kept.Placed = std::move(*Placed);
  } else {
    mergeRepairs(Kept.Placed, std::move(Placed->Repair));
    llvm::append_range(Kept.Placed.Unless.Escapes, Placed->Unless.Escapes);
    mergeVariants(Kept.Placed.Variants, Placed->Variants);
  }
  if (Kept.Drafts == limitOf(Tuning::DraftsPerPlace))
    Kept.Placed.Variants.clear();
  return allRules()[RuleIndex].When == Judges::EveryState &&
         (Kept.Placed.Repair || !Kept.Placed.Variants.empty()) &&
         Kept.Drafts < limitOf(Tuning::DraftsPerPlace);
}

/// The places where a finding for the launch state can stand: the launch, and
/// each call that leads into another file.
static Places placesOf(const LaunchView &View) {
  Places All{View.Site.Token};
  for (const CallStep *Step : View.callsAcrossFiles())
    All.push_back(Step->Loc);
  return All;
}

void Collector::noteDoubt(const Inspection &I, size_t RuleIndex,
                          const Doubt &Why) {
  if (Why)
    Doubts[I.Site.Token].try_emplace(RuleIndex, Why);
}

std::vector<CheckDoubt> Collector::doubtsAbout(SourceLocation Token) const {
  std::vector<CheckDoubt> Open;
  // Once a finding says that the GPU rejects the launch, the rest is moot.
  if (!Rejected.contains(Token))
    for (const auto &[Index, Why] : Doubts.lookup(Token))
      if (!Reported.contains({Token, Index}))
        Open.push_back({&allChecks()[Index], Why});
  return Open;
}

static Doubt doubtBeyond(Budget Spent, const Rule &R) {
  return {Doubt::Cause::Budget,
          ((judgesLimits(R.Id) ? "judging its sizes" : R.Info.Name) +
           " is beyond the budget '" + nameOf(Spent) + "'")
              .str()};
}

/// A check of risks speaks of the inputs that a search has found, and
/// truncated-grid is silent by definition where a guard cannot be followed. For
/// them a search that ends with nothing is an answer.
static bool leavesOpen(Budget Spent, const Rule &R) {
  return Spent == Budget::KernelSteps || Spent == Budget::KernelTemplateSteps ||
         (R.Id != RuleId::TruncatedGrid && !R.isRisk());
}

static bool isDue(Judges When, const LaunchState &Launch, bool IsFirst) {
  if (Launch.Kind == Certainty::Hypothetical)
    return IsFirst && When == Judges::AnyState;
  if (When == Judges::AnyState)
    return IsFirst;
  return When == Judges::EveryState || Launch.Kind == Certainty::Real;
}

void Collector::ask(Inspection &I, size_t RuleIndex) {
  const Rule &R = allRules()[RuleIndex];
  std::vector<Effort> &Efforts = EffortsAt[placesOf(I)];
  Efforts.resize(allRules().size());
  Effort &Spent = Efforts[RuleIndex];
  // Another instance has other constants, but much the same inputs.
  if (std::exchange(Spent.Instance, &I.Site) != &I.Site &&
      R.When != Judges::RealStates)
    Spent.SolvesLeft = limitOf(Budget::FailedSolves);
  if (R.When != Judges::AnyState && (Spent.IsSettled || Spent.SolvesLeft == 0))
    return;
  I.C.allowSolving(Spent.SolvesLeft);
  I.Asked = &R;
  std::optional<Draft> Found = R.Inspect(I);
  if (const Doubt Why = I.takeSuspicion())
    noteDoubt(
        I, RuleIndex,
        {Why.Kind, (R.Info.Name + " may apply, but " + Why.Reason).str()});
  if (const std::optional<Budget> Which = I.C.takeSpent();
      Which && leavesOpen(*Which, R))
    noteDoubt(I, RuleIndex, doubtBeyond(*Which, R));
  if (!Found)
    return;
  if (Found->Unless.OptInKernel.empty())
    Reported.insert({I.Site.Token, RuleIndex});
  if (judgesLimits(R.Id) && Found->Unless.OptInKernel.empty())
    Rejected.insert(I.Site.Token);
  Spent.IsSettled = !add(std::move(*Found), RuleIndex, I.Site);
}

void Collector::findLimits(Inspection &I, const FunctionDecl &Entry) {
  if (I.options().FindLimits == LimitSearch::None ||
      I.Launch.Kind != Certainty::Real)
    return;
  const std::string Name =
      I.Launch.Imported ? qualifiedNameOf(I.Launch.Imported->Caller).str()
                        : stableNameOf(Entry);
  LimitEffort &Effort = Limits[I.Site.Token];
  if (++Effort.Asked[Name] > limitOf(Tuning::DraftsPerPlace))
    return;

  I.C.allowSolving(Effort.SolvesLeft);
  llvm::append_range(Effort.Found, inputLimitsOf(I, Name));
  I.C.takeSpent();
}

void Collector::inspectOwnInputs(const LaunchState &Launch) {
  if (Launch.Kind != Certainty::Real)
    return;
  const Options &Opts = Known.File.Opts;
  SmallVector<size_t> Risks;
  for (const auto [Index, R] : llvm::enumerate(allRules()))
    if (R.When == Judges::RealStates && R.isRisk() &&
        Opts.Checks.contains(R.Info.Name))
      Risks.push_back(Index);
  if (Risks.empty() && (Opts.FindLimits == LimitSearch::None ||
                        Limits[Launch.Site->Token].Asked.lookup(
                            stableNameOf(*launchingCallOf(Launch).Function)) >=
                            limitOf(Tuning::DraftsPerPlace)))
    return;
  const std::optional<OwnInputs> Own = withOwnInputs(Known.Pool, Launch);
  if (!Own)
    return;
  Inspection I(Known, Own->Launch, Edit, Macros);
  for (const size_t Index : Risks)
    ask(I, Index);
  findLimits(I, *Own->Function);
}

void Collector::inspect(Inspection &I, bool IsFirst) {
  // What a caller elsewhere leaves unknown was an input to the function's own
  // run.
  const Doubt Lost = I.Launch.Imported ? Doubt() : doubtAboutSizes(I);
  for (const auto [Index, R] : llvm::enumerate(allRules()))
    if (isDue(R.When, I.Launch, IsFirst) && I.isEnabled(R.Id)) {
      ask(I, Index);
      if (readsSizes(R.Id))
        noteDoubt(I, Index, Lost);
    }
}

void Collector::inspect(const SiteFacts &Seen) {
  const auto IsReached = [](const LaunchState &Launch) {
    return Launch.Kind != Certainty::Hypothetical;
  };
  const auto First = llvm::find_if(Seen.Launches, IsReached);
  for (const LaunchState &Launch : Seen.Launches)
    if (const bool IsFirst =
            &Launch ==
            (First == Seen.Launches.end() ? Seen.Launches.data() : &*First);
        IsFirst || IsReached(Launch)) {
      Inspection I(Known, Launch, Edit, Macros);
      inspect(I, IsFirst);
      findLimits(I, *Launch.Stack->root().Function);
      inspectOwnInputs(Launch);
    }
}

bool Collector::isReplaced(SourceLocation Loc, size_t RuleIndex) const {
  for (auto It = ByPlace.lower_bound({Loc, 0});
       It != ByPlace.end() && It->first.first == Loc; ++It)
    if (llvm::is_contained(allRules()[It->first.second].Replaces,
                           allRules()[RuleIndex].Id))
      return true;
  return false;
}

std::vector<Finding> Collector::finish() {
  const SourceManager &SM = Known.File.Context.getSourceManager();
  std::vector<Finding> Findings;
  std::map<std::tuple<FileID, size_t, std::string, std::string>,
           std::map<SourceLocation, unsigned>>
      Occurrences;
  for (auto &[Key, Kept] : ByPlace)
    if (!isReplaced(Key.first, Key.second)) {
      Identity &Id = Kept.Placed.Id;
      auto &Places =
          Occurrences[{SM.getFileID(Id.Loc), Key.second, Id.Function, Id.Code}];
      Id.Occurrence = Places.try_emplace(Id.Loc, Places.size()).first->second;
      Findings.push_back(std::move(Kept.Placed));
    }
  return Findings;
}

Report analyze(ASTContext &Context, const Options &Opts) {
  const BudgetLedger Spent;
  FileFacts Known(Context, Opts);
  const Editor Edit(Context, Known.Written, Opts.Macros);
  CheckMacros Macros(Known.File, Known.Written, Edit);
  Collector Findings(Known, Edit, Macros);
  llvm::DenseSet<const FunctionDecl *> Launched;
  for (const SiteFacts &Seen : llvm::make_second_range(Known.Explored.Sites)) {
    Findings.inspect(Seen);
    for (const LaunchState &Launch : Seen.Launches)
      Launched.insert(functionOf(Launch.Kernel.T));
  }
  if (Opts.ExportValues)
    Known.Explored.Summary.Values.Kernels = Known.Kernels.summaries(Launched);

  Report Result;
  Result.Findings = Findings.finish();
  Result.Launches = describeLaunches(Known);
  for (LaunchInfo &Launch : Result.Launches) {
    Launch.Doubts = Findings.doubtsAbout(Launch.Token);
    Launch.Limits = Findings.takeLimitsOf(Launch.Token);
  }
  if (Opts.SummariseAll)
    Result.CheckMacro = Macros.favourite();
  Result.NeedsLibraryBodies = Known.File.Functions.mayLaunchFromLibraries();
  Result.OverBudget = Known.Explored.OverBudget;
  Spent.addTo(Result.SpentBudgets);
  Result.Summary = std::move(Known.Explored.Summary);
  return Result;
}

} // namespace launchlint
