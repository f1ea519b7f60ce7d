#include "Project/Cache.h"
#include "Command/Toolchain.h"
#include "Config/Paths.h"
#include "Frontend/SourceView.h"
#include "Project/AtomicFile.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <sys/time.h>

using namespace llvm;

namespace launchlint {

constexpr uint64_t DefaultMebibytes = 512;

std::string defaultCacheFolder() {
  SmallString<128> Folder;
  return sys::path::cache_directory(Folder) ? (Folder + "/launchlint").str()
                                            : "";
}

Cache::Cache(std::string Given, StringRef Checkout, const Overlay &Texts)
    : Folder(std::move(Given)), Checkout(Checkout), Texts(Texts) {
  if (Folder.empty() || sys::fs::create_directories(Folder) ||
      !sys::fs::can_write(Folder)) {
    SmallString<128> Temporary;
    IsTemporary = true;
    Folder = sys::fs::createUniqueDirectory("launchlint", Temporary)
                 ? ""
                 : Temporary.str();
  }
  const std::string Program = sys::fs::getMainExecutable(
      "", reinterpret_cast<void *>(&defaultCacheFolder));
  Build = clang::getClangFullVersion() +
          utohexstr(IsTemporary ? 0 : probe(Program, true).Hash);
}

Cache::~Cache() {
  if (IsTemporary && !Folder.empty())
    std::ignore = sys::fs::remove_directories(Folder);
  if (IsTemporary || !WasWritten)
    return;
  uint64_t Mebibytes = DefaultMebibytes;
  to_integer(sys::Process::GetEnv("LAUNCHLINT_CACHE_MIB").value_or(""),
             Mebibytes);
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = std::max<uint64_t>(Mebibytes, 1) << 20;
  pruneCache(Folder, Policy);
}

std::string Cache::keyFor(ArrayRef<std::string> Inputs) const {
  constexpr size_t Bytes = 16;
  BLAKE3 Hash;
  Hash.update(Build);
  for (const std::string &Input : Inputs)
    Hash.update(std::to_string(Input.size()) + ":" + Input);
  // Clang's driver adds include folders from these.
  for (const char *Variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
    Hash.update(sys::Process::GetEnv(Variable).value_or("") + "\n");
  return toHex(Hash.final<Bytes>(), /*LowerCase=*/true);
}

std::string Cache::pathFor(StringRef Key, StringRef Extension) const {
  // pruneCache touches only files with this prefix.
  return Folder.empty() ? "" : (Folder + "/llvmcache-" + Key + Extension).str();
}

Dependency Cache::lookAt(StringRef Path, bool WithHash) const {
  const std::string Real = Texts.empty() ? Path.str() : realPath(Path);
  const auto Other = Texts.find(Real);
  if (Other == Texts.end())
    return probe(Real, WithHash);
  const std::optional<std::string> &Text = Other->second;
  return Text ? Dependency{Path.str(), Dependency::Kind::File,
                           xxh3_64bits(*Text)}
              : Dependency{Path.str()};
}

bool Cache::isCurrent(const Dependency &Then) {
  const auto [Slot, IsNew] = Now.try_emplace(Then.Path);
  if (IsNew || (Then.Hash != 0 && Slot->second.Hash == 0))
    Slot->second = lookAt(Then.Path, Then.Hash != 0);
  return Slot->second.Found == Then.Found &&
         (Then.Hash == 0 || Slot->second.Hash == Then.Hash);
}

std::optional<UnitResult> Cache::load(StringRef Key) {
  const std::string Path = pathFor(Key, "");
  const auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false,
                                           /*IsVolatile=*/true);
  std::optional<UnitResult> Stored =
      Bytes ? deserialise((*Bytes)->getBuffer(), Checkout) : std::nullopt;
  if (!Stored || !all_of(Stored->Dependencies, [&](const Dependency &Then) {
        return isCurrent(Then);
      }))
    return std::nullopt;
  // Pruning goes by the time of access, which many file systems do not keep.
  utimes(Path.c_str(), nullptr);
  return Stored;
}

bool Cache::has(StringRef Key) const {
  return !IsTemporary && sys::fs::exists(pathFor(Key, ""));
}

void Cache::store(StringRef Key, const UnitResult &Result) {
  if (IsTemporary)
    return;
  WasWritten = true;
  consumeError(writeAtomically(pathFor(Key, ""), serialise(Result, Checkout)));
}

} // namespace launchlint
