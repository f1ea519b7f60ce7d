#include "Commands.h"
#include "Config/Paths.h"
#include "Output/Contracts.h"
#include "Project/AtomicFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace launchlint {

using Baselines = std::map<std::string, Baseline>;

static std::string baselineFor(StringRef File, const Arguments &Args,
                               Workspace &Project) {
  if (!Args.BaselineFile.empty())
    return Args.BaselineFile;
  return Project
      .settingsOf(isUnder(File, Project.root()) ? File.str()
                                                : Project.root() + "/.")
      .BaselineFile;
}

static Expected<Baselines> readBaselines(const Arguments &Args,
                                         Workspace &Project) {
  Baselines Read;
  for (const std::string &File : Project.selection())
    if (const std::string Path = baselineFor(File, Args, Project);
        !Path.empty() && !Read.contains(Path))
      if (Error Bad = readBaseline(Path).moveInto(Read[Path]))
        return Bad;
  return Read;
}

/// Whether this run would have found the entry again if it still held.
static bool wasLookedFor(const Fingerprint &Entry, const Outcome &Result,
                         const Arguments &Args, Workspace &Project) {
  const std::string File = absolutePath(Entry.Path, Project.anchor());
  if (!sys::fs::exists(File))
    return Args.Project.Paths.empty() && Args.Part.Index == 0;
  return Result.Failures.empty() && Result.Covered.contains(File) &&
         Project.settingsOf(File).Analysis.Checks.contains(Entry.Check);
}

/// Drops the findings that are in a baseline, and counts them.
static size_t applyBaselines(Baselines Accepted, Outcome &Result,
                             const Arguments &Args, Workspace &Project,
                             const Presenter &Show) {
  std::vector<FindingRecord> All = std::exchange(Result.Problems, {});
  for (FindingRecord &Found : All)
    if (none_of(make_second_range(Accepted), [&](Baseline &Entries) {
          const auto Entry =
              Entries.extract(Found.fingerprint(Project.anchor()));
          return Entry && coverOrRenew(Entry.mapped(), Found);
        }))
      Result.Problems.push_back(std::move(Found));
  for (const auto &[Path, Rest] : Accepted)
    for (const Fingerprint &Entry : make_first_range(Rest))
      if (wasLookedFor(Entry, Result, Args, Project))
        errs() << "launchlint: "
               << Show.shortened(Path + ": stale entry: " + Entry.Check +
                                 " in '" + Entry.Function + "' of " +
                                 Entry.Path)
               << "\n";
  return All.size() - Result.Problems.size();
}

static Status writeBaseline(const Outcome &Result, const Arguments &Args,
                            Workspace &Project, const Presenter &Show) {
  if (printErrors(Result.Failures, Show))
    return failure(Args.NewBaselineFile +
                   " was not written, as it would be incomplete");
  // A run over part of the project keeps the entries for the rest.
  Baseline Entries;
  if (uint64_t Size = 0;
      !sys::fs::file_size(Args.NewBaselineFile, Size) && Size != 0)
    if (Error Bad = readBaseline(Args.NewBaselineFile).moveInto(Entries))
      return failure(toString(std::move(Bad)) + "; it was left as it is");
  std::erase_if(Entries, [&](const auto &Entry) {
    return wasLookedFor(Entry.first, Result, Args, Project);
  });
  for (const FindingRecord &Found : Result.Problems) {
    std::set<std::string> &Values =
        Entries[Found.fingerprint(Project.anchor())];
    for (const VariantRecord &Each : Found.Variants)
      Values.insert(Each.Values);
  }
  if (Error Bad = writeAtomically(Args.NewBaselineFile, baselineText(Entries)))
    return Bad;
  errs() << "launchlint: " << printable(Args.NewBaselineFile) << " now records "
         << counted(Entries.size(), "finding") << "\n";
  return Clean;
}

/// Says whether all the files could be written.
static bool applyPlan(const FixPlan &Plan, const Outcome &Result,
                      const Presenter &Show) {
  StringSet<> Unwritten;
  for (const auto &[File, Change] : Plan.Files)
    if (Error Bad = applyChange(File, Change)) {
      printError(Show.shortened(toString(std::move(Bad))) +
                 "; it was not fixed");
      Unwritten.insert(File);
    }
  DenseSet<const FindingRecord *> Applied;
  for (const FindingRecord *Found : Plan.Fixed)
    if (!Unwritten.contains(Found->Edits.front().File)) {
      errs() << Show.text(Found->At)
             << ": fixed: " << printable(Found->FixTitle) << " ("
             << Found->Check << ")\n";
      Applied.insert(Found);
    }
  for (const FindingRecord &Found : Result.Problems)
    if (!Applied.contains(&Found))
      errs() << Show.text(Found.At) << ": remains: " << Found.Check << "\n";
  errs() << "launchlint: applied " << counted(Applied.size(), "fix", "fixes")
         << " in " << counted(Plan.Files.size() - Unwritten.size(), "file")
         << "; "
         << counted(Result.Problems.size() - Applied.size(), "finding remains",
                    "findings remain")
         << "\n";
  return Unwritten.empty();
}

Status runLint(const Arguments &Args, Workspace &Project) {
  Expected<Baselines> Accepted =
      Args.NewBaselineFile.empty() ? readBaselines(Args, Project) : Baselines();
  if (!Accepted)
    return Accepted.takeError();
  ScheduleOptions Schedule = Args.Schedule;
  Schedule.FindLimits = LimitSearch::Upper;
  Linter Run(Project, Schedule, Args.Part);
  Outcome Result = Run.run();
  if (interruption() != 0)
    return Failed;
  Presenter Show(Project.tree(), Project.anchor());
  if (!Args.NewBaselineFile.empty()) {
    printSummary(Result, 0, Show, errs());
    return writeBaseline(Result, Args, Project, Show);
  }
  const size_t Baselined =
      applyBaselines(std::move(*Accepted), Result, Args, Project, Show);

  const bool Fixes = Args.Fix || Args.FixNotes;
  std::vector<const FindingRecord *> Fixable;
  for (const FindingRecord &Found : Result.Problems)
    if ((Fixes || Args.Diff) && !Found.Edits.empty() &&
        (Found.FixIsSafe || Args.FixNotes))
      Fixable.push_back(&Found);
  const FixPlan Plan = Fixable.empty() ? FixPlan() : Run.planFixesFor(Fixable);
  if (interruption() != 0)
    return Failed;
  static const StringMap<decltype(&printText)> Printers{
      {"text", printText},
      {"json", printJson},
      {"sarif", printSarif},
      {"github", printGitHub}};
  if (Error Bad = emit(Args, [&](raw_ostream &Out) {
        if (Args.Diff)
          printDiff(Plan, Show, Out);
        else if (Args.Format == "text" && Out.is_displayed())
          printFolded(Result, Show, Out);
        else
          Printers.at(Args.Format)(Result, Show, Out);
        return Error::success();
      }))
    return Bad;
  for (const auto &[Found, Obstacle] : Plan.Skipped)
    errs() << Show.text(Found->At) << ": note: the fix for " << Found->Check
           << " was skipped: " << printable(Obstacle) << "\n";
  const bool IsWritten = !Fixes || Args.Diff || applyPlan(Plan, Result, Show);
  const bool HasErrors = printErrors(Result.Failures, Show);
  printSummary(Result, Baselined, Show, errs());
  printLowLimits(Result, errs());

  if (HasErrors || !IsWritten)
    return Failed;
  const bool IsBad =
      Args.FailOn && any_of(Result.Problems, [&](const FindingRecord &Found) {
        return Found.level() >= Args.FailOn;
      });
  const bool IsIncomplete =
      any_of(Result.Launches, [](const LaunchRecord &Launch) {
        return !Launch.Obstacle.empty();
      });
  return IsBad || (Args.RequireComplete && IsIncomplete) ||
                 (Args.RequireDecided && !Result.Undecided.empty())
             ? HasFindings
             : Clean;
}

} // namespace launchlint
