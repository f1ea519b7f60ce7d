#include "Project/Accepted.h"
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
      if (Error Bad = readBaseline(Path).moveInto(Read[Path]))
        return Bad;
  return Read;
}

static size_t dropIf(Outcome &Result,
                     function_ref<bool(FindingRecord &)> IsAccepted) {
  std::vector<FindingRecord> All = std::exchange(Result.Problems, {});
  for (FindingRecord &Found : All)
    if (!IsAccepted(Found))
      Result.Problems.push_back(std::move(Found));
  return All.size() - Result.Problems.size();
}

size_t dropBaselined(Baselines &Accepted, Outcome &Result, StringRef Anchor) {
  return dropIf(Result, [&](FindingRecord &Found) {
    return any_of(make_second_range(Accepted), [&](Baseline &Entries) {
      const auto Entry = Entries.extract(Found.fingerprint(Anchor));
      return Entry && coverOrRenew(Entry.mapped(), Found);
    });
  });
}

void addToBaseline(const FindingRecord &Found, StringRef Anchor,
                   Baseline &Entries) {
  std::set<std::string> &Values = Entries[Found.fingerprint(Anchor)];
  for (const VariantRecord &Each : Found.Variants)
    Values.insert(Each.Values);
}

Expected<size_t> dropOlder(const Overlay &Then, Outcome &Result,
                           Workspace &Project,
                           const ScheduleOptions &Schedule) {
  const auto IsNew = [&](const std::string &File) {
    const auto Other = Then.find(File);
    return Other != Then.end() && !Other->second;
  };
  std::set<std::string> Files;
  for (const FindingRecord &Found : Result.Problems)
    Files.insert(Found.At.File);
  // A new file may be one that is gone, under another name.
  if (std::erase_if(Files, IsNew) != 0)
    for (const auto &[Path, Text] : Then)
      if (Text && !sys::fs::exists(Path))
        Files.insert(Path);
  if (Files.empty())
    return 0;
  // A header's findings depend on the files in which it is judged.
  if (any_of(Files, isHeaderName))
    copy_if(Project.selection(), std::inserter(Files, Files.end()),
            std::not_fn(IsNew));
  Expected<std::unique_ptr<Workspace>> Earlier = Project.reopen(Files, Then);
  if (!Earlier)
    return Earlier.takeError();

  Baseline Old;
  for (FindingRecord &Found : Linter(**Earlier, Schedule, {}).run().Problems) {
    if (!sys::fs::exists(Found.At.File))
      Found.At.File.clear();
    addToBaseline(Found, Project.anchor(), Old);
  }
  return dropIf(Result, [&](FindingRecord &Found) {
    Fingerprint Key = Found.fingerprint(Project.anchor());
    if (IsNew(Found.At.File))
      Key.Path.clear();
    const auto Entry = Old.extract(Key);
    return Entry && coverOrRenew(Entry.mapped(), Found);
  });
}

} // namespace launchlint
