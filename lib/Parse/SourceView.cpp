#include "Parse/SourceView.h"
#include "Config/Paths.h"
#include "Text/Chevrons.h"
#include "Text/Outline.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

namespace {

class LoadedFile : public vfs::File {
public:
  LoadedFile(vfs::Status Known, StringRef Text)
      : Known(std::move(Known)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Known; }
  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t /*FileSize*/,
            bool /*RequiresNullTerminator*/, bool /*IsVolatile*/) override {
    return MemoryBuffer::getMemBuffer(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Known;
  StringRef Text;
};

} // namespace

Dependency probe(StringRef Path, bool WithHash) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return {Path.str(), Dependency::Kind::Missing};
  Dependency Now{Path.str(), sys::fs::is_directory(Status)
                                 ? Dependency::Kind::Folder
                                 : Dependency::Kind::File};
  if (WithHash && sys::fs::is_regular_file(Status))
    if (const auto Buffer = MemoryBuffer::getFile(
            Path, /*IsText=*/false, /*RequiresNullTerminator=*/false))
      Now.Hash = xxh3_64bits((*Buffer)->getBuffer());
  return Now;
}

std::string SourceView::keyOf(const Twine &Path) const {
  SmallString<256> Whole;
  Path.toVector(Whole);
  return makeAbsolute(Whole) ? Path.str() : Whole.str().str();
}

ErrorOr<vfs::Status> SourceView::status(const Twine &Path) {
  const std::string Key = keyOf(Path);
  if (isUnder(Key, GeneratedFolder))
    return Generated.status(Key);
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  // The way may lead through a link, or out of a folder that is on no disk.
  if (!Found && !Replaced.empty()) {
    const std::string Real = realPath(Key);
    Found =
        Added.exists(Real) ? Added.status(Real) : ProxyFileSystem::status(Real);
    if (Found)
      Found = vfs::Status::copyWithNewName(*Found, Path);
  }
  if (const auto Other =
          Found ? Replaced.find(Found->getUniqueID()) : Replaced.end();
      Other != Replaced.end()) {
    if (const std::optional<StringRef> &Text = Other->second)
      Found = vfs::Status::copyWithNewSize(*Found, Text->size());
    else
      Found = std::make_error_code(std::errc::no_such_file_or_directory);
  }
  const auto Kind = Found && Found->isDirectory() ? Dependency::Kind::Folder
                                                  : Dependency::Kind::File;
  Seen.try_emplace(Key,
                   Dependency{Key, Found ? Kind : Dependency::Kind::Missing});
  return Found;
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceView::openFileForRead(const Twine &Path) {
  const ErrorOr<vfs::Status> Found = status(Path);
  if (!Found)
    return Found.getError();
  const std::string Key = keyOf(Path);
  if (isUnder(Key, GeneratedFolder))
    return Generated.openFileForRead(Key);
  if (Found->isDirectory() || StringRef(Key).ends_with(PrecompiledExtension))
    return ProxyFileSystem::openFileForRead(Path);
  const auto Refuse = [&](StringRef Cause) {
    Refusals.push_back(Key + ": " + Cause.str());
    return std::make_error_code(std::errc::no_such_file_or_directory);
  };
  if (!Contents.contains(Key)) {
    if (!Found->isRegularFile() || Found->getSize() > LargestSource)
      return Refuse(Found->isRegularFile()
                        ? "the file is over the limit of 64 MiB"
                        : "not a regular file");
    const auto Other = Replaced.find(Found->getUniqueID());
    ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer =
        Other == Replaced.end()
            ? MemoryBuffer::getFile(Replaced.empty() ? Key : realPath(Key))
            : MemoryBuffer::getMemBufferCopy(Other->second.value_or(""));
    if (!Buffer)
      return Refuse(Buffer.getError().message());
    const StringRef Text = (*Buffer)->getBuffer();
    Seen[Key].Hash = xxh3_64bits(Text);
    if (const StringRef Problem = encodingProblemOf(Text); !Problem.empty())
      return Refuse(Problem);
    std::optional<std::string> Shown = joinChevrons(Text);
    const auto Spoil = [&](size_t Offset) {
      if (!Shown)
        Shown = Text.str();
      (*Shown)[Offset] = '_';
    };
    // What remains is an unknown pragma, which is ignored.
    if (is_contained(Claimed, Found->getUniqueID()))
      for_each(Outline(Text).SystemPragmas, Spoil);

    Contents[Key] =
        Shown ? MemoryBuffer::getMemBufferCopy(*Shown) : std::move(*Buffer);
  }
  const StringRef Text = Contents[Key]->getBuffer();
  return std::make_unique<LoadedFile>(
      vfs::Status::copyWithNewSize(*Found, Text.size()), Text);
}

void SourceView::provide(StringRef Path, StringRef Text) {
  Generated.addFile(Path, /*ModificationTime=*/0,
                    MemoryBuffer::getMemBufferCopy(Text));
}

void SourceView::claim(StringRef Path) {
  if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
    Claimed.push_back(Id);
}

void SourceView::show(const Overlay &Texts) {
  for (const auto &[Path, Text] : Texts) {
    if (Text && !sys::fs::exists(Path))
      Added.addFile(Path, /*ModificationTime=*/0,
                    MemoryBuffer::getMemBuffer(""));
    if (const ErrorOr<vfs::Status> Found = Added.exists(Path)
                                               ? Added.status(Path)
                                               : ProxyFileSystem::status(Path))
      Replaced[Found->getUniqueID()] = Text;
  }
}

StringRef SourceView::textPatchedBefore(StringRef Name, size_t Offset) const {
  const auto Next = Overwritten.lower_bound({keyOf(Name), Offset});
  return Next != Overwritten.begin() &&
                 std::prev(Next)->first.first == keyOf(Name)
             ? StringRef(std::prev(Next)->second)
             : "";
}

void SourceView::patch(StringRef Name, size_t Offset, StringRef With) {
  const auto Found = Contents.find(keyOf(Name));
  if (Found == Contents.end())
    return;
  std::string Text = Found->second->getBuffer().str();
  Overwritten.try_emplace({keyOf(Name), Offset},
                          Text.substr(Offset, With.size()));
  Text.replace(Offset, With.size(), With);
  Found->second = MemoryBuffer::getMemBufferCopy(Text);
}

uint64_t SourceView::hashOf(StringRef Name) const {
  return Seen.lookup(keyOf(Name)).Hash;
}

std::vector<Dependency> SourceView::dependencies() const {
  // A precompiled file and its folder may be gone by the next run.
  StringSet<> Passing;
  for (const StringRef Path : Seen.keys())
    if (Path.ends_with(PrecompiledExtension))
      Passing.insert_range(std::array{Path, sys::path::parent_path(Path)});
  std::vector<Dependency> All;
  for (const auto &[Path, Each] : Seen)
    if (!Passing.contains(Path))
      All.push_back(Each);
  return All;
}

} // namespace launchlint
