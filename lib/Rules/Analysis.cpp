// Asks each rule about each launch, and keeps one finding for each place.
#include "launchlint/Analysis.h"
#include "Rules/Describe.h"
#include "Rules/Places.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// What one rule may spend at one launch: searches that fail, and faults.
constexpr unsigned FailedSolvesPerLaunch = 48;
constexpr unsigned FaultsPerPlace = 8;

namespace {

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

  Facts &Known;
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
  const bool IsOnLaunch = Placed->OtherPlaces.empty();
  Entry &Kept = ByPlace[{Placed->Loc, RuleIndex}];
  if (Kept.Faults++ == 0) {
    Kept.Placed = std::move(*Placed);
    return true;
  }
  mergeRepairs(Kept.Placed, std::move(Placed->Repair));
  llvm::append_range(Kept.Placed.Unless.Escapes, Placed->Unless.Escapes);
  return !IsOnLaunch || Kept.Faults < FaultsPerPlace;
}

void Collector::inspect(const LaunchSite &Site, const SiteFacts &Seen) {
  const ArrayRef<Rule> Rules = allRules();
  SmallVector<unsigned, 32> Allowances;
  for (const Rule &R : Rules)
    Allowances.push_back(Known.Shared.Opts.Checks.contains(R.Info.Name)
                             ? FailedSolvesPerLaunch
                             : 0);
  for (const Visit &V : Seen.Visits) {
    if (V.Kind == Certainty::Hypothetical)
      continue;
    Inspection I(Known, V);
    for (const auto [Index, R] : llvm::enumerate(Rules)) {
      if (Allowances[Index] == 0 ||
          (R.When == Judges::RealVisits && V.Kind != Certainty::Real))
        continue;
      I.C.allowSolving(Allowances[Index]);
      std::optional<Fault> Found = R.Inspect(I);
      if ((Found && !add(std::move(*Found), Index, Site)) ||
          R.When == Judges::FirstVisit)
        Allowances[Index] = 0;
    }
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
