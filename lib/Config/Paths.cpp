#include "Config/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

std::string absolutePath(StringRef Path, StringRef Base) {
  SmallString<256> Whole(Path);
  if (!Base.empty() && sys::path::is_relative(Path)) {
    Whole = Base;
    sys::path::append(Whole, Path);
  }
  if (sys::fs::make_absolute(Whole))
    return Path.str();
  // ".." after a symbolic link leads elsewhere than the text suggests.
  sys::path::remove_dots(Whole);
  return Whole.str().str();
}

std::string realPath(StringRef Path, StringRef Base) {
  const std::string Whole = absolutePath(Path, Base);
  SmallString<256> Real;
  StringRef Existing = Whole;
  while (!Existing.empty() && sys::fs::real_path(Existing, Real))
    Existing = sys::path::parent_path(Existing);
  if (Existing != Whole) {
    sys::path::append(Real, StringRef(Whole).drop_front(Existing.size()));
    sys::path::remove_dots(Real, /*remove_dot_dot=*/true);
  }
  return Real.str().str();
}

bool isUnder(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder) &&
         (Path.empty() || Path.starts_with("/") || Folder.ends_with("/"));
}

StringRef relativePath(StringRef Path, StringRef Folder) {
  return isUnder(Path, Folder) && Path != Folder
             ? Path.drop_front(Folder.size()).ltrim('/')
             : Path;
}

static StringRef findUpwards(StringRef Folder,
                             function_ref<bool(StringRef)> Matches) {
  while (!Folder.empty() && !Matches(Folder))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

static bool has(StringRef Folder, StringRef Name) {
  return sys::fs::exists(Folder + "/" + Name);
}

std::string findProjectRoot(StringRef Folder, StringRef Fallback) {
  StringRef Root = findUpwards(Folder, [](StringRef Here) {
    const bool IsBuildFolder =
        has(Here, "CMakeCache.txt") && !has(Here, "CMakeLists.txt");
    return has(Here, ".git") || has(Here, "build/compile_commands.json") ||
           (has(Here, "compile_commands.json") && !IsBuildFolder);
  });
  if (Root.empty())
    Root = findUpwards(Folder,
                       [](StringRef Here) { return has(Here, ".clang-tidy"); });
  return (Root.empty() ? Fallback : Root).str();
}

std::string anchorOf(StringRef Root) {
  const StringRef Tree =
      findUpwards(Root, [](StringRef Here) { return has(Here, ".git"); });
  return (Tree.empty() ? Root : Tree).str();
}

StringRef encodingProblemOf(StringRef Bytes) {
  constexpr size_t Sample = 8192;
  const auto IsWide = [&](size_t Zero) {
    return Bytes.size() >= 6 && !Bytes[Zero] && !Bytes[Zero + 2] &&
           !Bytes[Zero + 4] && Bytes[1 - Zero];
  };
  if (Bytes.starts_with("\xff\xfe") || Bytes.starts_with("\xfe\xff") ||
      IsWide(0) || IsWide(1))
    return "the file is in UTF-16; save it as UTF-8";
  return Bytes.take_front(Sample).contains('\0')
             ? "the file is binary, not text"
             : "";
}

Expected<std::string> readTextFile(StringRef Path) {
  constexpr uint64_t LargestText = 1ULL << 30;
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(Path, Status))
    return failure(Path + ": " + Code.message());
  if (!sys::fs::is_regular_file(Status))
    return failure(Path + ": not a regular file");
  if (Status.getSize() > LargestText)
    return failure(Path + ": the file is over the limit of 1 GiB");
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure(Path + ": " + Buffer.getError().message());
  return textOfFile(Path, (*Buffer)->getBuffer());
}

Expected<std::string> textOfFile(StringRef Path, StringRef Bytes) {
  if (const StringRef Problem = encodingProblemOf(Bytes); !Problem.empty())
    return failure(Path + ": " + Problem);
  Bytes.consume_front("\xef\xbb\xbf");
  return Bytes.str();
}

} // namespace launchlint
