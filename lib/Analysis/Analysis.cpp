// Asks each rule about each launch, and keeps one finding for each place.
#include "launchlint/Analysis.h"
#include "Analysis/Describe.h"
#include "Analysis/Places.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// What one rule may spend at one launch: searches that fail, and faults.
constexpr unsigned FailedSolvesPerLaunch = 48;
constexpr unsigned FaultsPerPlace = 8;

namespace {

using Places = std::vector<SourceLocation>;

class Collector {
public:
  explicit Collector(Facts &Known) : Known(Known) {}

  void inspect(const LaunchSite &Site, const SiteFacts &Seen);
  std::vector<Finding> finish();

private:
  /// Says whether another fault at this launch could still add something.
  bool add(Fault Found, size_t RuleIndex, const LaunchSite &Site);
  bool isReplaced(SourceLocation Loc, size_t RuleIndex) const;

  struct Entry {
    Finding Placed;
    unsigned Faults = 0;
  };

  /// How far one rule has got with the visits that share their places.
  struct Effort {
    const LaunchSite *Instance = nullptr;
    unsigned SolvesLeft = FailedSolvesPerLaunch;
    bool IsSettled = false;
  };

  Facts &Known;
  std::map<Places, std::vector<Effort>> EffortsAt;
  std::map<std::pair<SourceLocation, size_t>, Entry> ByPlace;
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

bool Collector::add(Fault Found, size_t RuleIndex, const LaunchSite &Site) {
  std::optional<Finding> Placed =
      placeFault(std::move(Found), allChecks()[RuleIndex], Site, Known.Shared);
  if (!Placed)
    return true;
  Entry &Kept = ByPlace[{Placed->Loc, RuleIndex}];
  if (Kept.Faults++ == 0) {
    Kept.Placed = std::move(*Placed);
  } else {
    mergeRepairs(Kept.Placed, std::move(Placed->Repair));
    llvm::append_range(Kept.Placed.Unless.Escapes, Placed->Unless.Escapes);
  }
  return allRules()[RuleIndex].When == Judges::EveryVisit &&
         Kept.Placed.Repair && Kept.Faults < FaultsPerPlace;
}

/// The places where a finding for the visit can stand: the launch, and each
/// call that leads into another file.
static Places placesOf(const Visit &V, const SourceManager &SM) {
  Places All{V.Site->Token};
  for (const CallStep *Step = V.Stack; Step->Caller; Step = Step->Caller)
    if (!SM.isWrittenInSameFile(SM.getFileLoc(Step->Loc),
                                SM.getFileLoc(All.back())))
      All.push_back(Step->Loc);
  return All;
}

void Collector::inspect(const LaunchSite &Site, const SiteFacts &Seen) {
  const ArrayRef<Rule> Rules = allRules();
  const SourceManager &SM = Known.Shared.Context.getSourceManager();
  bool IsFirst = true;
  for (const Visit &V : Seen.Visits) {
    if (V.Kind == Certainty::Hypothetical)
      continue;
    Inspection I(Known, V);
    std::vector<Effort> &Efforts = EffortsAt[placesOf(V, SM)];
    Efforts.resize(Rules.size());
    for (const auto [Index, R, Spent] : llvm::enumerate(Rules, Efforts)) {
      // Another instance has other constants, but much the same inputs.
      if (std::exchange(Spent.Instance, &Site) != &Site &&
          R.When != Judges::RealVisits)
        Spent.SolvesLeft = FailedSolvesPerLaunch;
      const bool IsDue =
          R.When == Judges::FirstVisit
              ? IsFirst
              : !Spent.IsSettled && Spent.SolvesLeft != 0 &&
                    (R.When == Judges::EveryVisit || V.Kind == Certainty::Real);
      if (!IsDue || !Known.Shared.Opts.Checks.contains(R.Info.Name))
        continue;
      I.C.allowSolving(Spent.SolvesLeft);
      if (std::optional<Fault> Found = R.Inspect(I))
        Spent.IsSettled = !add(std::move(*Found), Index, Site);
    }
    IsFirst = false;
  }
}

bool Collector::isReplaced(SourceLocation Loc, size_t RuleIndex) const {
  const StringRef Name =
      allRules()[RuleIndex].Info.Name.split('-').second.split('-').second;
  for (auto It = ByPlace.lower_bound({Loc, 0});
       It != ByPlace.end() && It->first.first == Loc; ++It)
    if (llvm::is_contained(
            llvm::split(allRules()[It->first.second].Replaces, ' '), Name))
      return true;
  return false;
}

std::vector<Finding> Collector::finish() {
  const SourceManager &SM = Known.Shared.Context.getSourceManager();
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
  Session Shared(Context, Opts);
  Facts Known(Shared);
  Collector Findings(Known);
  for (const auto &[Site, Seen] : Known.Explored.Sites)
    Findings.inspect(*Site, Seen);

  Report Result;
  Result.Findings = Findings.finish();
  Result.Launches = describeLaunches(Known);
  if (Opts.SummariseAll)
    Result.CheckMacro = Known.Macros.favourite();
  Result.NeedsLibraryBodies = Shared.Functions.mayLaunchFromLibraries();
  Result.OverBudget = Known.Explored.OverBudget;
  Result.Summary = std::move(Known.Explored.Summary);
  return Result;
}

} // namespace launchlint
