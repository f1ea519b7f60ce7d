// Gives each file and each finding to exactly one shard.
#include "Config/Paths.h"
#include "Driver/Linter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

bool Linter::isOwn(StringRef File) const {
  return xxh3_64bits(relativePath(File, Project.anchor())) % Part.Count ==
         Part.Index;
}

/// Of the sources that some shard lints, the first known to give the finding.
std::optional<std::string> Linter::firstCauseOf(const Finding &Found) const {
  for (const std::string &File : Causes.at({Found.At, Found.Check}))
    if (Project.selection().contains(File) && !servesAsHeader(File))
      return File;
  return std::nullopt;
}

/// A finding in a header belongs to the shard of the first includer that gives
/// it, so the includers before ours are tried. The first is usually enough.
void Linter::dropOtherShards(std::vector<Finding> &Problems) {
  DenseSet<const Unit *> Tried(from_range, Primary);
  std::map<std::string, std::vector<const Unit *>> Includers;
  for (size_t Batch = 1; interruption() == 0; Batch *= 2) {
    erase_if(Problems, [&](const Finding &Found) {
      const std::optional<std::string> First = firstCauseOf(Found);
      return First && !isOwn(*First);
    });
    Linter Rivals(Project, Schedule, {});
    for (const Finding &Found : Problems) {
      const std::optional<std::string> First = firstCauseOf(Found);
      if (First == Found.At.File)
        continue;
      if (!Includers.contains(Found.At.File))
        Includers[Found.At.File] = includersOf(Found.At.File);
      auto Earlier =
          filter_to_vector(Includers[Found.At.File], [&](const Unit *Each) {
            return (!First || Each->File < *First) && !Tried.contains(Each) &&
                   Project.selection().contains(Each->File) &&
                   !servesAsHeader(Each->File) && mayLaunch(*Each);
          });
      Rivals.Primary.insert_range(ArrayRef(Earlier).take_front(Batch));
    }
    if (Rivals.Primary.empty())
      return;
    Tried.insert_range(Rivals.Primary);
    Rivals.Work.run(Rivals.Primary.getArrayRef());
    Rivals.judgePrimary();
    for (auto &[Key, Files] : Rivals.Causes)
      Causes[Key].merge(Files);
  }
}

} // namespace launchlint
