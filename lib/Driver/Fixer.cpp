#include "Driver/Fixer.h"
#include "Config/Paths.h"
#include "Workspace/AtomicFile.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

static std::optional<std::string> bytesOf(StringRef File) {
  const auto Buffer = MemoryBuffer::getFile(File, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false,
                                            /*IsVolatile=*/true);
  return Buffer ? std::optional((*Buffer)->getBuffer().str()) : std::nullopt;
}

std::string FileChange::after() const {
  std::string Text;
  size_t Copied = 0;
  for (const TextEdit &Edit : Edits) {
    Text += Before.substr(Copied, Edit.Offset - Copied) + Edit.Text;
    Copied = Edit.Offset + Edit.Length;
  }
  return Text + Before.substr(Copied);
}

unsigned FileChange::offsetAfter(unsigned Offset) const {
  unsigned Moved = Offset;
  for (const TextEdit &Edit : Edits)
    if (Edit.Offset + Edit.Length <= Offset)
      Moved += Edit.Text.size() - Edit.Length;
  return Moved;
}

static bool collide(const TextEdit &A, const TextEdit &B) {
  if (A.Length == 0 && B.Length == 0)
    return A.Offset == B.Offset && A != B && (A.Rank == 0 || B.Rank == 0);
  return A != B && A.Offset < B.Offset + B.Length &&
         B.Offset < A.Offset + A.Length;
}

/// Why the edit cannot join the plan, or "".
static std::string obstacleTo(const TextEdit &Edit, FixPlan &Plan) {
  const auto [Slot, IsNew] = Plan.Files.try_emplace(Edit.File);
  FileChange &Change = Slot->second;
  if (IsNew)
    Change.Before = bytesOf(Edit.File).value_or("");
  if ((Change.Edits.empty() ? xxh3_64bits(Change.Before)
                            : Change.Edits.front().FileHash) != Edit.FileHash)
    return "the file has changed since it was read";
  if (any_of(Change.Edits,
             [&](const TextEdit &Earlier) { return collide(Earlier, Edit); }))
    return "it conflicts with another fix; run again to apply it";
  return "";
}

FixPlan planFixes(ArrayRef<const Finding *> Problems,
                  function_ref<std::string(const Finding &)> ObjectionTo) {
  FixPlan Plan;
  for (const Finding &Found : make_pointee_range(Problems)) {
    std::string Obstacle = ObjectionTo ? ObjectionTo(Found) : "";
    for (const TextEdit &Edit : Found.Edits)
      if (Obstacle.empty())
        Obstacle = obstacleTo(Edit, Plan);
    if (!Obstacle.empty()) {
      Plan.Skipped.emplace_back(&Found, std::move(Obstacle));
      continue;
    }
    Plan.Fixed.push_back(&Found);
    for (const TextEdit &Edit : Found.Edits)
      if (std::vector<TextEdit> &Edits = Plan.Files[Edit.File].Edits;
          !is_contained(Edits, Edit))
        Edits.insert(upper_bound(Edits, Edit), Edit);
  }
  std::erase_if(Plan.Files,
                [](const auto &Entry) { return Entry.second.Edits.empty(); });
  return Plan;
}

Error applyChange(StringRef File, const FileChange &Change) {
  const std::optional<std::string> Now = bytesOf(File);
  const std::string After = Change.after();
  // It may have been fixed under another name, through a hard link.
  if (Now == After)
    return Error::success();
  if (Now != Change.Before)
    return failure(File + ": the file has changed since it was read");
  return writeAtomically(File, After);
}

} // namespace launchlint
