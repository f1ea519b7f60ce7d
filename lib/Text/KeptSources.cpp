#include "Text/KeptSources.h"

using namespace llvm;

namespace launchlint {

void KeptSources::keep(StringRef Path) {
  // A file that was just written may change again within its time stamp.
  constexpr std::chrono::seconds Settled(2);
  sys::fs::file_status Now;
  if (find(Path) || sys::fs::status(Path, Now) ||
      std::chrono::system_clock::now() - Now.getLastModificationTime() <
          Settled)
    return;
  // Asking for a word makes its outline and its index.
  (Files[Path] = {Now, readSource(Path, {})}).second.mayHave("");
}

const SourceFile *KeptSources::find(StringRef Path) const {
  const auto Known = Files.find(Path);
  sys::fs::file_status Now;
  if (Known == Files.end() || sys::fs::status(Path, Now))
    return nullptr;
  const auto &[Then, File] = Known->second;
  return equivalent(Then, Now) && Then.getSize() == Now.getSize() &&
                 Then.getLastModificationTime() == Now.getLastModificationTime()
             ? &File
             : nullptr;
}

} // namespace launchlint
