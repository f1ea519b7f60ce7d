#include "Workspace/SourceTree.h"
#include "Command/Libraries.h"
#include "Config/Paths.h"
#include "Link/Catalogue.h"
#include "Workspace/Git.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// What git lists under \p Folder, separated by zeros; "" outside a work tree.
static std::string askGit(StringRef Folder, std::string &Refusal) {
  if (!sys::fs::exists(anchorOf(Folder) + "/.git"))
    return "";
  std::string Names;
  if (Error Bad = runGit(Folder, {"ls-files", "-z", "--cached", "--others",
                                  "--exclude-standard"})
                      .moveInto(Names))
    Refusal = toString(std::move(Bad));
  return Names;
}

namespace {
/// Gathers files by their real paths.
struct Listing {
  void add(StringRef Path);
  void walk(StringRef Folder);
  void list(StringRef Folder);

  std::set<std::string> Files;
  std::vector<std::string> Submodules;
  /// The folders that are listed as a whole.
  std::vector<std::string> Tops;
  std::string Refusal;
};
} // namespace

void Listing::add(StringRef Path) {
  if (Path.contains("/CMakeFiles/"))
    return;
  if (isCodeName(Path) && sys::fs::is_regular_file(Path)) {
    Files.insert(sys::fs::is_symlink_file(Path) ? realPath(Path) : Path.str());
  } else if (sys::fs::is_symlink_file(Path) && sys::fs::is_directory(Path) &&
             !sys::path::filename(Path).starts_with(".")) {
    // A link to a folder above would take in the neighbours, or never end.
    const std::string Real = realPath(Path);
    if (!sys::fs::exists(Real + "/CMakeCache.txt") &&
        none_of(Tops, [&](const std::string &Top) {
          return isUnder(Real, Top) || isUnder(Top, Real);
        }))
      list(Real);
  }
}

void Listing::walk(StringRef Folder) {
  std::error_code Code;
  for (sys::fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false),
       End;
       It != End && !Code; It.increment(Code)) {
    const std::string &Path = It->path();
    if (It->type() != sys::fs::file_type::directory_file)
      add(Path);
    else if (!sys::path::filename(Path).starts_with(".") &&
             !sys::fs::exists(Path + "/CMakeCache.txt"))
      walk(Path);
  }
}

void Listing::list(StringRef Folder) {
  Tops.push_back(Folder.str());
  const std::string Names = askGit(Folder, Refusal);
  if (Names.empty())
    walk(Folder);
  for (const StringRef Name : fieldsOf(Names)) {
    const std::string Path = (Folder + "/" + Name.rtrim('/')).str();
    add(Path);
    if (!isCodeName(Name) && sys::fs::exists(Path + "/.git"))
      Submodules.push_back(Path);
  }
}

std::set<std::string> SourceTree::filesUnder(StringRef Folder) {
  Listing Found;
  Found.list(Folder);
  if (Folder == Root)
    Submodules = std::move(Found.Submodules);
  if (!Found.Refusal.empty())
    GitRefusal = std::move(Found.Refusal);
  for (const auto &[Path, Text] : Texts)
    if (!Text)
      Found.Files.erase(Path);
    else if (isUnder(Path, Folder) && isCodeName(Path) &&
             !sys::fs::exists(Path))
      Found.Files.insert(Path);
  return std::move(Found.Files);
}

const std::set<std::string> &SourceTree::files() {
  if (!Listed)
    Listed = filesUnder(Root);
  return *Listed;
}

const SourceFile &SourceTree::read(StringRef Path) {
  const SourceFile *&Known = Read[Path];
  if (!Known && Kept && !Texts.contains(Path.str()))
    Known = Kept->find(Path);
  if (!Known)
    Known = &(Fresh[Path] = readSource(Path, Texts));
  return *Known;
}

Expected<std::string> SourceTree::readText(StringRef Path) {
  const std::string Real = realPath(Path);
  OtherTexts.insert(Real);
  const auto Other = Texts.find(Real);
  if (Other == Texts.end())
    return readTextFile(Path);
  if (const std::optional<std::string> &Bytes = Other->second)
    return textOfFile(Path, *Bytes);
  return failure(Path + ": no such file");
}

std::set<std::string> SourceTree::otherFilesSought() const {
  std::set<std::string> Sought = OtherTexts;
  for (const StringRef Path : Probed.keys())
    if (!isCodeName(Path))
      Sought.insert(realPath(Path));
  return Sought;
}

const SourceFile *SourceTree::find(StringRef Folder, StringRef Name) {
  const std::string Path =
      sys::path::is_absolute(Name) ? Name.str() : (Folder + "/" + Name).str();
  const auto [Slot, IsNew] = Probed.try_emplace(Path, nullptr);
  if (!IsNew)
    return Slot->second;
  const std::string Real = Texts.empty() ? Path : realPath(Path);
  if (const auto Other = Texts.find(Real); Other == Texts.end()
                                               ? sys::fs::is_regular_file(Real)
                                               : Other->second.has_value())
    Slot->second = &read(realPath(Path));
  return Slot->second;
}

bool SourceTree::isReplaced(StringRef Folder, StringRef Name) {
  const Library *Ours = libraryOf(Name);
  if (!Ours || !Ours->replacesInstalled())
    return false;
  const auto [Slot, IsNew] = IsInstalled.try_emplace(Folder, false);
  if (IsNew)
    Slot->second =
        !isUnder(realPath(Folder), Root) || isInstalledLibrary(Folder);
  return Slot->second;
}

bool SourceTree::isSystem(StringRef Name) {
  const auto [Slot, IsNew] = IsSystem.try_emplace(Name, false);
  if (IsNew)
    Slot->second = Tools.isSystemHeader(Name);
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
    if (const SourceFile *Found = find(Folder, Included.Name);
        Found && !isReplaced(Folder, Included.Name))
      return Found;
  return nullptr;
}

const SourceFile *SourceTree::resolveOwn(const SourceFile &From,
                                         const Include &Included,
                                         const CompileFlags &Flags) {
  const SourceFile *Found = resolve(From, Included, Flags);
  return Found && isSystem(Included.Name) && !isUnder(Found->Path, Root)
             ? nullptr
             : Found;
}

std::string SourceTree::placeInSystem(StringRef Name,
                                      const CompileFlags &Flags) {
  for (const std::string &Folder :
       concat<const std::string>(Flags.Folders, Flags.SystemFolders))
    if (const std::string Path = (Folder + "/" + Name).str();
        sys::fs::exists(Path))
      return Path;
  return isSystem(Name) ? Name.str() : "";
}

static std::string withSlashes(StringRef Name) {
  return sys::path::convert_to_slash(Name, sys::path::Style::windows);
}

const SourceFile *SourceTree::findIgnoringCase(StringRef Folder,
                                               StringRef Name) {
  std::string Path = Folder.str();
  for (const StringRef Part : split(Name, '/')) {
    if (Part.empty() || Part == "." || Part == "..") {
      Path += "/" + Part.str();
      continue;
    }
    const auto [Entries, IsNew] = EntriesByFolder.try_emplace(Path);
    std::error_code Code;
    if (IsNew)
      for (sys::fs::directory_iterator It(Path, Code), End; It != End && !Code;
           It.increment(Code))
        Entries->second[sys::path::filename(It->path()).lower()] = It->path();
    Path = Entries->second.lookup(Part.lower());
    if (Path.empty())
      return nullptr;
  }
  return find("", Path);
}

const SourceFile *SourceTree::resolveAsWindows(const SourceFile &From,
                                               const Include &Included,
                                               const CompileFlags &Flags) {
  if (isSystem(Included.Name) || libraryOf(Included.Name) ||
      sys::path::is_absolute(Included.Name))
    return nullptr;
  SmallVector<StringRef> Folders;
  if (Included.IsQuoted) {
    Folders.push_back(sys::path::parent_path(From.Path));
    append_range(Folders, Flags.QuoteFolders);
  }
  append_range(Folders, Flags.Folders);
  for (const StringRef Folder : Folders)
    if (const SourceFile *Found =
            findIgnoringCase(Folder, withSlashes(Included.Name));
        Found && Found != &From)
      return Found;
  return nullptr;
}

std::string SourceTree::respell(const SourceFile &From, const Include &Included,
                                const CompileFlags &Flags) {
  if (const SourceFile *Own = resolveAsWindows(From, Included, Flags))
    return Own->Path;
  if (isSystem(Included.Name) || libraryOf(Included.Name))
    return "";
  std::string Name = withSlashes(Included.Name);
  if (isSystem(Name))
    return Name;
  const std::string Lower = StringRef(Name).lower();
  return isSystem(Lower) ? Lower : "";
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
    for (const Include &Included : Reached[Next]->outline().Includes) {
      if (Included.Name.empty())
        continue;
      const bool IsSystems = isSystem(Included.Name);
      const SourceFile *Found = resolveOwn(*Reached[Next], Included, Flags);
      if (!Found && !IsSystems && Missing)
        Found = Missing(*Reached[Next], Included);
      if (!Found)
        Found = resolveAsWindows(*Reached[Next], Included, Flags);
      if (Found)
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
    for (const Include &Included : File->outline().Includes)
      if (IsSystem.lookup(Included.Name) && !resolveOwn(*File, Included, Flags))
        Names.insert(Included.Name.str());
  return Names;
}

StringRef SourceTree::folderOffering(StringRef Name, StringRef From,
                                     bool IgnoreCase) {
  if (ByFileName.empty()) {
    Listing All{files(), {}, {Root}};
    for (const std::string &Submodule : Submodules)
      All.walk(Submodule);
    for (const std::string &Path : All.Files)
      ByFileName[sys::path::filename(Path).lower()].push_back(Path);
  }
  StringRef Best;
  for (StringRef Folder : ByFileName[sys::path::filename(Name).lower()])
    if ((IgnoreCase ? Folder.consume_back_insensitive(Name)
                    : Folder.consume_back(Name)) &&
        Folder.ends_with("/") && !isReplaced(Folder.rtrim('/'), Name) &&
        (Best.empty() || std::pair(closeness(Folder, From), Best.size()) >
                             std::pair(closeness(Best, From), Folder.size())))
      Best = Folder;
  return Best.rtrim('/');
}

bool SourceTree::isOwnFolder(StringRef Folder) {
  const std::string Real = realPath(Folder);
  if (!isUnder(Real, Root))
    return false;
  const auto First = files().lower_bound(Real + "/");
  return First != files().end() && isUnder(*First, Real);
}

void SourceTree::claimOwnFolders(CompileFlags &Flags) {
  erase_if(Flags.SystemFolders, [&](const std::string &Folder) {
    const bool IsOwn = isOwnFolder(Folder);
    if (IsOwn)
      Flags.Folders.push_back(Folder);
    return IsOwn;
  });
}

void SourceTree::addIncludeFolders(StringRef Path, CompileFlags &Flags,
                                   ArrayRef<std::string> Spelled) {
  walk(Path, Flags,
       [&](const SourceFile &From,
           const Include &Included) -> const SourceFile * {
         if (any_of(Flags.SystemFolders, [&](const std::string &Folder) {
               return sys::fs::exists(Folder + "/" + Included.Name);
             }))
           return nullptr;
         const std::string Name = withSlashes(Included.Name);
         const auto *Named = find_if(Spelled, [&](const std::string &Each) {
           return isUnder(Each, Root) && find(Each, Name) &&
                  !isReplaced(Each, Name);
         });
         StringRef Folder =
             Named == Spelled.end() ? folderOffering(Name, From.Path) : *Named;
         // <nccl.h> is more likely absent than the project's NCCL.h.
         if (Folder.empty() && Included.IsQuoted &&
             !resolveAsWindows(From, Included, Flags))
           Folder = folderOffering(Name, From.Path, /*IgnoreCase=*/true);
         // A wrapper such as vendors/hip.h includes the real header of its own
         // name.
         if (Folder.empty() || find(Folder, Included.Name) == &From)
           return nullptr;
         auto &Folders = Included.IsQuoted ? Flags.QuoteFolders : Flags.Folders;
         if (!is_contained(Folders, Folder))
           Folders.push_back(Folder.str());
         return find(Folder, Included.Name);
       });
}

} // namespace launchlint
