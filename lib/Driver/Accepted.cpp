#include "Driver/Accepted.h"
#include "Config/Matching.h"
#include "Config/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace launchlint {

Expected<Baselines> readBaselines(Workspace &Project, StringRef Given) {
  Baselines Read;
  for (const std::string &File : Project.selection())
    if (const std::string Path =
            Given.empty() ? Project.rulesFor(File).BaselineFile : Given.str();
        !Path.empty() && !Read.contains(Path))
      if (Error Bad =
              readBaseline(Path, Project.tree().reader()).moveInto(Read[Path]))
        return Bad;
  return Read;
}

size_t dropBaselined(Baselines &Accepted, Outcome &Result, StringRef Anchor) {
  size_t Dropped = 0;
  for (Baseline &Entries : make_second_range(Accepted))
    Dropped += dropMatched(Result.Problems, Entries, Anchor);
  return Dropped;
}

void addToBaseline(const Finding &Found, StringRef Anchor, Baseline &Entries) {
  std::set<std::string> &Values = Entries[fingerprintOf(Found, Anchor)];
  for (const Variant &Each : Found.Variants)
    Values.insert(Each.Values);
}

/// The files that must be linted as they were, to learn which of the findings
/// are old.
static std::set<std::string> filesToCompare(const Overlay &Then,
                                            const Outcome &Result,
                                            Workspace &Project,
                                            const Judge &Work) {
  StringSet<> Sources;
  for (const Unit *Each : make_first_range(Work.results()))
    if (!isHeaderName(Each->File))
      Sources.insert(Each->File);
  std::set<std::string> Files;
  for (const Finding &Found : Result.Problems)
    Files.insert(Found.At.File);
  // What is included has its findings from the files in which it is judged.
  if (std::erase_if(Files, [&](StringRef File) {
        return !Sources.contains(File);
      }) != 0) {
    for (const auto &[Each, Answer] : Work.results())
      if (!Answer.Findings.empty())
        Files.insert(Each->File);
    Files.insert(Project.selection().begin(), Project.selection().end());
  }
  // A file that is gone may live on under another name.
  for (const auto &[Path, Text] : Then)
    if (!Text)
      Files.erase(Path);
    else if (isCodeName(Path) && !sys::fs::exists(Path))
      Files.insert(Path);
  return Files;
}

Expected<size_t> dropOlder(const Overlay &Then, Outcome &Result,
                           Workspace &Project, const Judge &Work,
                           const ScheduleOptions &Schedule) {
  const std::set<std::string> Files =
      filesToCompare(Then, Result, Project, Work);
  if (Result.Problems.empty() || Files.empty())
    return 0;
  Expected<std::unique_ptr<Workspace>> Earlier = Project.reopen(Files, Then);
  if (!Earlier)
    return Earlier.takeError();

  Baseline Old;
  for (const Finding &Found : Linter(**Earlier, Schedule, {}).run().Problems)
    addToBaseline(Found, Project.anchor(), Old);
  MatchRules Rules{.CountsOlderChecks = false};
  for (const Fingerprint &Entry : make_first_range(Old))
    if (!sys::fs::exists(absolutePath(Entry.Path, Project.anchor())))
      Rules.GoneFiles.insert(Entry.Path);
  return dropMatched(Result.Problems, Old, Project.anchor(), Rules);
}

} // namespace launchlint
