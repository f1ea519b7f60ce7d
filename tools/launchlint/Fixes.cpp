#include "Fixes.h"
#include "Config/Paths.h"
#include "Driver/FixLayout.h"
#include "Driver/NoLintComments.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

void layOut(FixPlan &Plan, const Presenter &Show) {
  FixLayout Layout;
  for (auto &[File, Change] : Plan.Files)
    Layout.layOut(File, Change);
  for (const std::string &Problem : Layout.Problems)
    errs() << "launchlint: note: fixes are not laid out, as a .clang-format "
              "cannot be used: "
           << Show.shortened(Problem) << "\n";
}

void printSkipped(const FixPlan &Plan, const Presenter &Show) {
  for (const auto &[Found, Obstacle] : Plan.Skipped)
    errs() << Show.text(Found->At) << ": note: the fix for " << Found->Check
           << " was skipped: " << printable(Obstacle) << "\n";
}

/// Returns the files that could not be written.
static StringSet<> write(const FixPlan &Plan, const Presenter &Show) {
  StringSet<> Unwritten;
  for (const auto &[File, Change] : Plan.Files)
    if (Error Bad = applyChange(File, Change)) {
      printError(Show.shortened(toString(std::move(Bad))) +
                 "; it was not fixed");
      Unwritten.insert(File);
    }
  return Unwritten;
}

bool applyPlan(const FixPlan &Plan, const Outcome &Result,
               const Presenter &Show) {
  const StringSet<> Unwritten = write(Plan, Show);
  DenseSet<const Finding *> Applied;
  for (const Finding *Found : Plan.Fixed)
    if (!Unwritten.contains(Found->Edits.front().File)) {
      errs() << Show.text(Found->At)
             << ": fixed: " << printable(Found->FixTitle) << " ("
             << Found->Check << ")\n";
      Applied.insert(Found);
    }
  for (const Finding &Found : Result.Problems)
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

Status addNoLints(Outcome Result, const Arguments &Args, Workspace &Project,
                  const Presenter &Show) {
  std::map<std::pair<StringRef, unsigned>, std::vector<Finding *>> ByLine;
  for (Finding &Found : Result.Problems)
    ByLine[{Found.At.File, Found.At.Line}].push_back(&Found);
  std::vector<const Finding *> Firsts;
  for (const ArrayRef<Finding *> Findings : make_second_range(ByLine)) {
    std::set<StringRef> Checks;
    for (const Finding *Found : Findings)
      Checks.insert(Found->Check);
    Finding &First = *Findings.front();
    First.Edits = {silencingEdit(Project.tree().read(First.At.File), First.At,
                                 join(Checks, ", "))};
    Firsts.push_back(&First);
  }
  const FixPlan Plan = planFixes(Firsts, [&](const Finding &Found) {
    return objectionToChanging(Found.At.File, Project);
  });
  printSkipped(Plan, Show);
  if (Args.Diff) {
    if (Error Bad = emit(Args, [&](raw_ostream &Out) {
          printDiff(Plan, Show, Out);
          return Error::success();
        }))
      return Bad;
    return printErrors(Result.Failures, Show) ? Failed
           : Firsts.empty()                   ? Clean
                                              : HasFindings;
  }
  const StringSet<> Unwritten = write(Plan, Show);
  errs() << "launchlint: added "
         << counted(count_if(Plan.Fixed,
                             [&](const Finding *Found) {
                               return !Unwritten.contains(Found->At.File);
                             }),
                    "NOLINT comment")
         << " in " << counted(Plan.Files.size() - Unwritten.size(), "file")
         << "\n";
  if (printErrors(Result.Failures, Show) || !Unwritten.empty())
    return Failed;
  return Plan.Skipped.empty() ? Clean : HasFindings;
}

} // namespace launchlint
