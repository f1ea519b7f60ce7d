// Results of earlier work, by a key of what went into it.
#ifndef LAUNCHLINT_STORE_CACHE_H
#define LAUNCHLINT_STORE_CACHE_H

#include "Parse/SourceView.h"
#include "Text/Overlay.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cstdio>

namespace launchlint {

/// Entries appear by renaming and carry a checksum, so concurrent runs and
/// damage cost at most a parse. A cache that cannot be written is no error.
class Cache {
public:
  /// With no \p Folder, or one that is not writable, the entries last for this
  /// run.
  Cache(std::string Folder, const Overlay &Texts);
  ~Cache();
  Cache(const Cache &) = delete;
  Cache &operator=(const Cache &) = delete;

  bool isPersistent() const { return !IsTemporary; }

  /// A key for these inputs and this build of launchlint.
  std::string keyFor(llvm::ArrayRef<std::string> Inputs) const;

  /// Where a file that belongs to the entry goes; "" if there is no room.
  std::string pathFor(llvm::StringRef Key, llvm::StringRef Extension) const;

  std::optional<std::string> load(llvm::StringRef Key) const;
  /// Whether there is an entry, even one that is out of date.
  bool has(llvm::StringRef Key) const;
  void store(llvm::StringRef Key, llvm::StringRef Plain);

  /// Whether the files are as they were.
  bool areCurrent(llvm::ArrayRef<Dependency> Then);

  /// Calls \p Make for the entries that \p Load does not find, by their
  /// indices. Of this run's processes only one makes an entry, and the others
  /// wait.
  void provide(llvm::ArrayRef<std::string> Keys,
               llvm::function_ref<bool(size_t)> Load,
               llvm::function_ref<void(llvm::ArrayRef<size_t>)> Make);

private:
  Dependency lookAt(llvm::StringRef Path, bool WithHash) const;

  std::string Folder;
  const Overlay &Texts;
  std::string Build;
  bool IsTemporary = false;
  bool WasWritten = false;
  /// Each key stands for one byte of this file, which is locked while its entry
  /// is made.
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> Locks{std::tmpfile(),
                                                         &std::fclose};
  llvm::StringMap<Dependency> Now;
};

/// In the user's cache folder, or "" if there is none.
std::string defaultCacheFolder();

} // namespace launchlint

#endif
