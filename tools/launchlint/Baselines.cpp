#include "Baselines.h"
#include "Config/Paths.h"
#include "Workspace/AtomicFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace launchlint {

/// Whether this run would have found the entry again if it still held.
static bool wasLookedFor(const Fingerprint &Entry, const Outcome &Result,
                         const Arguments &Args, Workspace &Project) {
  const std::string File = absolutePath(Entry.Path, Project.anchor());
  if (!sys::fs::exists(File))
    return Args.Project.Paths.empty() && Args.Part.Index == 0;
  return Result.Failures.empty() && Result.Covered.contains(File) &&
         Project.settingsOf(File).Analysis.Checks.contains(Entry.Check);
}

void printStaleEntries(const Baselines &Unused, const Outcome &Result,
                       const Arguments &Args, Workspace &Project,
                       const Presenter &Show) {
  for (const auto &[Path, Rest] : Unused)
    for (const Fingerprint &Entry : make_first_range(Rest))
      if (wasLookedFor(Entry, Result, Args, Project))
        errs() << "launchlint: "
               << Show.shortened(Path + ": stale entry: " + Entry.Check +
                                 " in '" + Entry.Function + "' of " +
                                 Entry.Path)
               << "\n";
}

Status writeBaseline(const Outcome &Result, const Arguments &Args,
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
  for (const Finding &Found : Result.Problems)
    addToBaseline(Found, Project.anchor(), Entries);
  if (Error Bad = writeAtomically(Args.NewBaselineFile, baselineText(Entries)))
    return Bad;
  errs() << "launchlint: " << printable(Args.NewBaselineFile) << " now records "
         << counted(Entries.size(), "finding") << "\n";
  return Clean;
}

} // namespace launchlint
