#include "Baselines.h"
#include "Config/Paths.h"
#include "Driver/Affected.h"
#include "Driver/NoLintComments.h"
#include "Fixes.h"
#include "Output/Contracts.h"
#include "Workspace/Revision.h"

using namespace llvm;

namespace launchlint {

static Error printFindings(const Outcome &Result, const FixPlan &Plan,
                           const Arguments &Args, const Presenter &Show) {
  static const StringMap<decltype(&printText)> Printers{
      {"text", printText},     {"concise", printConcise},
      {"json", printJson},     {"sarif", printSarif},
      {"github", printGitHub}, {"gitlab", printGitLab}};
  return emit(Args, [&](raw_ostream &Out) {
    if (Args.Diff)
      printDiff(Plan, Show, Out);
    else if (Args.Statistics)
      (Args.Format == "json" ? printStatisticsJson
                             : printStatistics)(Result, Show, Out);
    else
      Printers.at(Args.Format)(Result, Show, Out);
    return Error::success();
  });
}

static void printClosingLines(const Outcome &Result, SummaryDetails Details,
                              const Arguments &Args, const Presenter &Show) {
  if (!Args.Quiet) {
    Details.CountsLevels = errs().is_displayed() || Args.Colour == true;
    printSummary(Result, Details, Show, errs());
    printLowLimits(Result, errs());
  } else if (!Result.Undecided.empty()) {
    // Silence would say that they are fine.
    errs() << "launchlint: "
           << counted(launchesIn(Result.Undecided), "launch is", "launches are")
           << " undecided\n";
  }
}

static ExitStatus statusOf(const Outcome &Result, const Arguments &Args) {
  const bool IsBad =
      Args.FailOn && any_of(Result.Problems, [&](const Finding &Found) {
        return Found.level() >= Args.FailOn;
      });
  const bool IsIncomplete =
      any_of(Result.Launches,
             [](const LaunchRecord &Launch) { return Launch.Obstacle; });
  return IsBad || (Args.RequireComplete && IsIncomplete) ||
                 (Args.RequireDecided && !Result.Undecided.empty())
             ? HasFindings
             : Clean;
}

static Status reportAndFix(const Outcome &Result, SummaryDetails Details,
                           Linter &Run, const Arguments &Args,
                           const Presenter &Show) {
  const bool Fixes = Args.Fix || Args.FixNotes;
  std::vector<const Finding *> Fixable;
  for (const Finding &Found : Result.Problems)
    if ((Fixes || Args.Diff) && !Found.Edits.empty() &&
        (Found.FixIsSafe || Args.FixNotes))
      Fixable.push_back(&Found);
  FixPlan Plan = Fixable.empty() ? FixPlan() : Run.planFixesFor(Fixable);
  if (interruption() != 0)
    return Failed;
  layOut(Plan, Show);
  if (Error Bad = printFindings(Result, Plan, Args, Show))
    return Bad;
  printSkipped(Plan, Show);
  const bool IsWritten = !Fixes || Args.Diff || applyPlan(Plan, Result, Show);
  const bool HasErrors = printErrors(Result.Failures, Show);
  printClosingLines(Result, Details, Args, Show);
  return HasErrors || !IsWritten ? Failed : statusOf(Result, Args);
}

static Expected<Overlay> overlaySince(StringRef Revision, StringRef Top) {
  Expected<std::string> Commit = commitNamed(Revision, Top);
  if (!Commit)
    return Commit.takeError();
  const std::optional<std::string> Base = mergeBaseWith(*Commit, Top);
  if (!Base)
    errs() << "launchlint: note: no ancestor of both HEAD and '"
           << printable(Revision)
           << "' is at hand, as can happen in a shallow clone, so --since "
              "compares with that commit itself\n";
  return overlayOfCommit(Base.value_or(*Commit), Top);
}

Status runLint(const Arguments &Args, Workspace &Project) {
  std::optional<AffectedFiles> Affected;
  if (Args.Affected)
    Affected.emplace(Project);
  Baselines Accepted;
  if (Args.UseBaseline && Args.NewBaselineFile.empty())
    if (Error Bad =
            readBaselines(Project, Args.BaselineFile).moveInto(Accepted))
      return Bad;
  Overlay Then;
  if (!Args.Since.empty())
    if (Error Bad = overlaySince(Args.Since, Project.anchor()).moveInto(Then))
      return failure("--since: " + toString(std::move(Bad)));
  ScheduleOptions Schedule = Args.Schedule;
  Schedule.FindLimits = LimitSearch::Upper;
  Linter Run(Project, Schedule, Args.Part);
  Outcome Result = Run.run();
  if (Affected && interruption() == 0)
    Affected->narrow(Result);

  if (interruption() != 0)
    return Failed;
  const Presenter Show(Project.tree(), Project.anchor());
  if (!Args.NewBaselineFile.empty()) {
    if (!Args.Quiet)
      printSummary(Result, {}, Show, errs());
    return writeBaseline(Result, Args, Project, Show);
  }
  SummaryDetails Details{dropBaselined(Accepted, Result, Project.anchor())};
  if (!Args.Quiet)
    printStaleEntries(Accepted, Result, Args, Project, Show);
  if (!Args.Since.empty())
    if (Error Bad = dropOlder(Then, Result, Project, Run.verdicts(), Schedule)
                        .moveInto(Details.Older))
      return Bad;
  if (Args.UnusedNoLint) {
    append_range(Result.Problems, findUnusedNoLints(Result, Project, Schedule));
    mergeFindings(Result.Problems);
  }
  if (interruption() != 0)
    return Failed;
  return Args.AddNoLint ? addNoLints(std::move(Result), Args, Project, Show)
                        : reportAndFix(Result, Details, Run, Args, Show);
}

} // namespace launchlint
