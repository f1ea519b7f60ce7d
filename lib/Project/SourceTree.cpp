#include "Project/SourceTree.h"
#include "Config/Paths.h"
#include "launchlint/Summary.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace launchlint {

/// What git lists under \p Folder, separated by zeros; "" outside a work tree.
static std::string askGit(StringRef Folder) {
  constexpr unsigned Seconds = 60;
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  SmallString<128> Output;
  if (!Git || !sys::fs::exists(anchorOf(Folder) + "/.git") ||
      sys::fs::createTemporaryFile("launchlint-files", "", Output))
    return "";
  const FileRemover Removal(Output);
  // A checkout's own configuration could name a program as its file monitor.
  const int Status = sys::ExecuteAndWait(
      *Git,
      {"git", "-C", Folder, "-c", "core.fsmonitor=false", "ls-files", "-z",
       "--cached", "--others", "--exclude-standard"},
      std::nullopt, {"", Output.str(), ""}, Seconds);
  const auto Listing = MemoryBuffer::getFile(Output);
  return Status == 0 && Listing ? (*Listing)->getBuffer().str() : "";
}

static void addIfSource(StringRef Path, std::set<std::string> &Files) {
  if ((isSourceName(Path) || isHeaderName(Path)) &&
      sys::fs::is_regular_file(Path) && !Path.contains("/CMakeFiles/"))
    Files.insert(sys::fs::is_symlink_file(Path) ? realPath(Path) : Path.str());
}

static void walkFolder(StringRef Folder, std::set<std::string> &Files) {
  std::error_code Code;
  for (sys::fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false),
       End;
       It != End && !Code; It.increment(Code)) {
    const std::string &Path = It->path();
    if (It->type() != sys::fs::file_type::directory_file)
      addIfSource(Path, Files);
    else if (!sys::path::filename(Path).starts_with(".") &&
             !sys::fs::exists(Path + "/CMakeCache.txt"))
      walkFolder(Path, Files);
  }
}

std::set<std::string> listSources(StringRef Folder,
                                  std::vector<std::string> *Nested) {
  std::set<std::string> Files;
  const std::string Listing = askGit(Folder);
  if (Listing.empty())
    walkFolder(Folder, Files);
  for (const StringRef Name : split(Listing, StringRef("\0", 1))) {
    const std::string Path = (Folder + "/" + Name.rtrim('/')).str();
    addIfSource(Path, Files);
    if (Nested && !Name.empty() && !isSourceName(Name) && !isHeaderName(Name) &&
        sys::fs::exists(Path + "/.git"))
      Nested->push_back(Path);
  }
  return Files;
}

const std::set<std::string> &SourceTree::files() {
  if (!Listed)
    Listed = listSources(Root, &Submodules);
  return *Listed;
}

const SourceFile &SourceTree::read(StringRef Path) {
  const auto [Slot, IsNew] = Read.try_emplace(Path);
  SourceFile &File = Slot->second;
  if (!IsNew)
    return File;
  File.Path = Path;
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(Path, Status)) {
    File.Problem = Code.message();
  } else if (!sys::fs::is_regular_file(Status)) {
    File.Problem = "not a regular file";
  } else if (Status.getSize() > LargestSource) {
    File.Problem = "the file is over the limit of 64 MiB";
  } else if (auto Buffer = MemoryBuffer::getFile(
                 Path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
                 /*IsVolatile=*/true)) {
    File.Problem = encodingProblemOf((*Buffer)->getBuffer());
    if (File.Problem.empty())
      File.Buffer = std::move(*Buffer);
  } else {
    File.Problem = Buffer.getError().message();
  }
  File.Includes = includesIn(File.text());
  File.MayLaunch = mayLaunch(File.text());
  return File;
}

const SourceFile *SourceTree::find(StringRef Folder, StringRef Name) {
  const std::string Path =
      sys::path::is_absolute(Name) ? Name.str() : (Folder + "/" + Name).str();
  const auto [Slot, IsNew] = Probed.try_emplace(Path, nullptr);
  if (IsNew && sys::fs::is_regular_file(Path))
    Slot->second = &read(realPath(Path));
  return Slot->second;
}

const SourceFile *SourceTree::resolve(const SourceFile &From,
                                      const Include &Included,
                                      const CompileFlags &Flags) {
  if (const SourceFile *Beside =
          Included.IsQuoted
              ? find(sys::path::parent_path(From.Path), Included.Name)
              : nullptr)
    return Beside;
  const ArrayRef<std::string> ForQuotes = Included.IsQuoted
                                              ? ArrayRef(Flags.QuoteFolders)
                                              : ArrayRef<std::string>();
  for (const std::string &Folder :
       concat<const std::string>(ForQuotes, Flags.Folders))
    if (const SourceFile *Found = find(Folder, Included.Name))
      return Found;
  return nullptr;
}

std::vector<const SourceFile *> SourceTree::walk(StringRef Path,
                                                 const CompileFlags &Flags,
                                                 MissingInclude Missing) {
  SetVector<const SourceFile *, std::vector<const SourceFile *>> Reached;
  Reached.insert(&read(Path));
  for (StringRef Argument : Flags.Arguments)
    if (const SourceFile *Forced =
            Argument.consume_front("--include=")
                ? resolve(*Reached.front(), {Argument, true}, Flags)
                : nullptr)
      Reached.insert(Forced);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const Include &Included : Reached[Next]->Includes) {
      if (Included.Name.empty())
        continue;
      const auto [System, IsNew] = IsSystem.try_emplace(Included.Name, false);
      if (IsNew)
        System->second = Tools.isSystemHeader(Included.Name);
      const SourceFile *Found = resolve(*Reached[Next], Included, Flags);
      if (!Found && !System->second && Missing)
        Found = Missing(*Reached[Next], Included);
      // A toolkit that is named with -I is still not the project's.
      if (Found && (!System->second || isUnder(Found->Path, Root)))
        Reached.insert(Found);
    }
  return Reached.takeVector();
}

std::vector<const SourceFile *>
SourceTree::closureOf(StringRef Path, const CompileFlags &Flags) {
  return walk(Path, Flags, nullptr);
}

std::set<std::string> SourceTree::systemHeadersOf(StringRef Path,
                                                  const CompileFlags &Flags) {
  std::set<std::string> Names;
  for (const SourceFile *File : closureOf(Path, Flags))
    for (const Include &Included : File->Includes)
      if (const SourceFile *Found = resolve(*File, Included, Flags);
          IsSystem.lookup(Included.Name) &&
          (!Found || !isUnder(Found->Path, Root)))
        Names.insert(Included.Name.str());
  return Names;
}

StringRef SourceTree::folderOffering(StringRef Name, StringRef From) {
  if (ByFileName.empty()) {
    std::set<std::string> All = files();
    for (const std::string &Submodule : Submodules)
      walkFolder(Submodule, All);
    for (const std::string &Path : All)
      ByFileName[sys::path::filename(Path)].push_back(Path);
  }
  StringRef Best;
  for (StringRef Folder : ByFileName[sys::path::filename(Name)])
    if (Folder.consume_back(Name) && Folder.ends_with("/") &&
        (Best.empty() || std::pair(closeness(Folder, From), Best.size()) >
                             std::pair(closeness(Best, From), Folder.size())))
      Best = Folder;
  return Best.rtrim('/');
}

void SourceTree::addIncludeFolders(StringRef Path, CompileFlags &Flags) {
  walk(Path, Flags,
       [&](const SourceFile &From,
           const Include &Included) -> const SourceFile * {
         const auto IsIn = [&](const std::string &Folder) {
           return sys::fs::exists(Folder + "/" + Included.Name);
         };
         const StringRef Folder =
             any_of(Flags.SystemFolders, IsIn)
                 ? ""
                 : folderOffering(Included.Name, From.Path);
         // A wrapper such as vendors/hip.h includes the real header of its own
         // name.
         if (Folder.empty() || find(Folder, Included.Name) == &From)
           return nullptr;
         (Included.IsQuoted ? Flags.QuoteFolders : Flags.Folders)
             .push_back(Folder.str());
         return find(Folder, Included.Name);
       });
}

} // namespace launchlint
