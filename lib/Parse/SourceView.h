// The file system as the parser sees it.
#ifndef LAUNCHLINT_PARSE_SOURCEVIEW_H
#define LAUNCHLINT_PARSE_SOURCEVIEW_H

#include "Text/Overlay.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace launchlint {

/// A file that a parse read, or looked for in vain.
struct Dependency {
  enum class Kind : uint8_t { Missing, Folder, File };
  std::string Path;
  Kind Found = Kind::Missing;
  uint64_t Hash = 0;

  auto fields() { return std::tie(Path, Found, Hash); }
};

/// A folder that is on no disk: it holds what SourceView::provide was given.
constexpr llvm::StringLiteral GeneratedFolder = "/launchlint-generated";

/// Not `.pch`, which some projects give to a header of text.
constexpr llvm::StringLiteral PrecompiledExtension = ".precompiled";

/// Shows files with their chevrons closed up and their patches applied, refuses
/// those that no parser should read, and records what was looked at.
class SourceView : public llvm::vfs::ProxyFileSystem {
public:
  SourceView() : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// Adds a file under GeneratedFolder. It is no dependency.
  void provide(llvm::StringRef Path, llvm::StringRef Text);
  /// Keeps the file from declaring itself a system header.
  void claim(llvm::StringRef Path);
  /// \p Texts must outlive the view.
  void show(const Overlay &Texts);
  /// Overwrites bytes for later parses. The file must have been read.
  void patch(llvm::StringRef Name, size_t Offset, llvm::StringRef With);
  /// What the last patch before the offset has overwritten, or "".
  llvm::StringRef textPatchedBefore(llvm::StringRef Name, size_t Offset) const;
  /// Of the bytes on disk, for a file that was read under this name.
  uint64_t hashOf(llvm::StringRef Name) const;
  std::vector<Dependency> dependencies() const;
  /// "path: cause" for each file that was refused.
  llvm::ArrayRef<std::string> refusals() const { return Refusals; }

private:
  std::string keyOf(const llvm::Twine &Path) const;

  llvm::vfs::InMemoryFileSystem Generated;
  /// The overlay's files that are on no disk.
  llvm::vfs::InMemoryFileSystem Added;
  std::vector<llvm::sys::fs::UniqueID> Claimed;
  std::map<llvm::sys::fs::UniqueID, std::optional<llvm::StringRef>> Replaced;
  /// By file and offset.
  std::map<std::pair<std::string, size_t>, std::string> Overwritten;
  llvm::StringMap<Dependency> Seen;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Contents;
  std::vector<std::string> Refusals;
};

/// What is at \p Path now. The hash is 0 unless \p WithHash.
Dependency probe(llvm::StringRef Path, bool WithHash);

} // namespace launchlint

#endif
