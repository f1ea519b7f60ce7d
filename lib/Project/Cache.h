// Results of earlier runs, good for as long as all that they read is unchanged.
#ifndef LAUNCHLINT_PROJECT_CACHE_H
#define LAUNCHLINT_PROJECT_CACHE_H

#include "Project/Results.h"

namespace launchlint {

/// Entries appear by renaming and carry a checksum, so concurrent runs and
/// damage cost at most a parse. A cache that cannot be written is no error.
class Cache {
public:
  /// With no \p Folder, or one that is not writable, only a temporary folder
  /// for precompiled headers is made. Entries stay good if \p Checkout moves.
  Cache(std::string Folder, llvm::StringRef Checkout, const Overlay &Texts);
  ~Cache();
  Cache(const Cache &) = delete;
  Cache &operator=(const Cache &) = delete;

  bool isPersistent() const { return !IsTemporary; }
  /// A key for these inputs and this build of launchlint.
  std::string keyFor(llvm::ArrayRef<std::string> Inputs) const;
  /// Where a file that belongs to the entry goes; "" if there is no room.
  std::string pathFor(llvm::StringRef Key, llvm::StringRef Extension) const;

  std::optional<UnitResult> load(llvm::StringRef Key);
  /// Whether there is an entry, even one that is out of date.
  bool has(llvm::StringRef Key) const;
  void store(llvm::StringRef Key, const UnitResult &Result);

private:
  Dependency lookAt(llvm::StringRef Path, bool WithHash) const;
  bool isCurrent(const Dependency &Then);

  std::string Folder;
  llvm::StringRef Checkout;
  const Overlay &Texts;
  std::string Build;
  bool IsTemporary = false;
  bool WasWritten = false;
  llvm::StringMap<Dependency> Now;
};

/// In the user's cache folder, or "" if there is none.
std::string defaultCacheFolder();

} // namespace launchlint

#endif
