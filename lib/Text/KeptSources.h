// Files that were read and lexed for an earlier run. A server keeps them, so an
// edit reads only what has changed.
#ifndef LAUNCHLINT_TEXT_KEPTSOURCES_H
#define LAUNCHLINT_TEXT_KEPTSOURCES_H

#include "Text/SourceFile.h"
#include "llvm/Support/FileSystem.h"

namespace launchlint {

class KeptSources {
public:
  /// Reads the file, unless it is kept already.
  void keep(llvm::StringRef Path);
  void forget(llvm::StringRef Path) { Files.erase(Path); }
  /// Null unless it is kept, and is on disk as it was.
  const SourceFile *find(llvm::StringRef Path) const;

private:
  llvm::StringMap<std::pair<llvm::sys::fs::file_status, SourceFile>> Files;
};

} // namespace launchlint

#endif
