#include "Store/Cache.h"
#include "Command/Toolchain.h"
#include "Config/Paths.h"
#include "Parse/SourceView.h"
#include "Store/Workers.h"
#include "Workspace/AtomicFile.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <sys/time.h>

using namespace llvm;

namespace launchlint {

constexpr uint64_t DefaultMebibytes = 512;

std::string defaultCacheFolder() {
  SmallString<128> Folder;
  return sys::path::cache_directory(Folder) ? (Folder + "/launchlint").str()
                                            : "";
}

Cache::Cache(std::string Given, const Overlay &Texts)
    : Folder(std::move(Given)), Texts(Texts) {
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
  // To resolve each of thousands of paths would be most of an edit's time.
  const bool MayBeReplaced =
      !Texts.empty() &&
      (sys::fs::is_symlink_file(Path) ||
       any_of(make_first_range(Texts), [&](StringRef Other) {
         return sys::path::filename(Other) == sys::path::filename(Path);
       }));
  const std::string Real = MayBeReplaced ? realPath(Path) : Path.str();
  const auto Other = Texts.find(Real);
  if (Other == Texts.end())
    return probe(Real, WithHash);
  const std::optional<std::string> &Text = Other->second;
  return Text ? Dependency{Path.str(), Dependency::Kind::File,
                           xxh3_64bits(*Text)}
              : Dependency{Path.str()};
}

bool Cache::areCurrent(ArrayRef<Dependency> Files) {
  return all_of(Files, [&](const Dependency &Then) {
    const auto [Slot, IsNew] = Now.try_emplace(Then.Path);
    if (IsNew || (Then.Hash != 0 && Slot->second.Hash == 0))
      Slot->second = lookAt(Then.Path, Then.Hash != 0);
    return Slot->second.Found == Then.Found &&
           (Then.Hash == 0 || Slot->second.Hash == Then.Hash);
  });
}

static std::string checksumOf(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/false, /*Width=*/16);
}

std::optional<std::string> Cache::load(StringRef Key) const {
  const std::string Path = pathFor(Key, "");
  const auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false,
                                          /*IsVolatile=*/true);
  const auto [Checksum, Bytes] = (File ? (*File)->getBuffer() : "").split(' ');
  if (Checksum != checksumOf(Bytes))
    return std::nullopt;
  // Pruning goes by the time of access, which many file systems do not keep.
  utimes(Path.c_str(), nullptr);
  const auto [Size, Compressed] = Bytes.split(' ');
  size_t Length = 0;
  to_integer(Size, Length);
  std::string Plain(Length, '\0');
  if (errorToBool(compression::zstd::decompress(
          arrayRefFromStringRef(Compressed),
          reinterpret_cast<uint8_t *>(Plain.data()), Length)))
    return std::nullopt;
  return Plain;
}

bool Cache::has(StringRef Key) const {
  return !IsTemporary && sys::fs::exists(pathFor(Key, ""));
}

void Cache::store(StringRef Key, StringRef Plain) {
  SmallVector<uint8_t, 0> Compressed;
  compression::zstd::compress(arrayRefFromStringRef(Plain), Compressed,
                              compression::zstd::BestSpeedCompression);
  const std::string Bytes =
      (Twine(Plain.size()) + " " + toStringRef(Compressed)).str();
  WasWritten = true;
  if (!Folder.empty())
    consumeError(
        writeAtomically(pathFor(Key, ""), checksumOf(Bytes) + " " + Bytes));
}

void Cache::provide(ArrayRef<std::string> Keys, function_ref<bool(size_t)> Load,
                    function_ref<void(ArrayRef<size_t>)> Make) {
  const auto Lock = [&](size_t Index, int Command, short Type) {
    struct flock Byte{};
    Byte.l_type = Type;
    Byte.l_start = static_cast<off_t>(xxh3_64bits(Keys[Index]) >> 2);
    Byte.l_len = 1;
    return !Locks || fcntl(fileno(Locks.get()), Command, &Byte) == 0;
  };
  std::vector<size_t> Pending;
  copy_if(seq(Keys.size()), std::back_inserter(Pending), std::not_fn(Load));
  for (bool Waits = false; !Pending.empty() && interruption() == 0;
       Waits = true) {
    // It waits only while it holds none of these, so no two wait for each
    // other.
    std::vector<size_t> Held, Missing;
    for (const size_t Index : std::exchange(Pending, {}))
      if (Waits && Held.empty() ? (Lock(Index, F_SETLKW, F_WRLCK), true)
                                : Lock(Index, F_SETLK, F_WRLCK))
        Held.push_back(Index);
      else
        Pending.push_back(Index);
    copy_if(Held, std::back_inserter(Missing), std::not_fn(Load));
    if (!Missing.empty())
      Make(Missing);
    for (const size_t Index : Held)
      Lock(Index, F_SETLK, F_UNLCK);
  }
}

} // namespace launchlint
