#include "Command/Database.h"
#include "Command/FindCuda.h"
#include "Config/Baseline.h"
#include "Config/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

Expected<CompileFlags> DatabaseEntry::flags(FileReader Read) const {
  return translateCommand(Command, Directory, Read);
}

bool DatabaseEntry::forcesCuda() const {
  const std::optional<CompileFlags> Flags =
      expectedToOptional(flags(readTextFile));
  return Flags && Flags->IsCuda.value_or(false);
}

/// Ninja lists every step of a build, also one that only copies or formats a
/// source that another step compiles.
static void dropOtherSteps(std::vector<DatabaseEntry> &Entries) {
  const auto Compiles = [](const DatabaseEntry &Entry) {
    return any_of(Entry.Command, [](StringRef Word) {
      return Word.starts_with("-D") || Word.starts_with("-I") ||
             Word.starts_with("@") || Word.contains("nvcc") ||
             is_contained({"-c", "-dc", "-x"}, Word);
    });
  };
  if (Entries.size() > 1 && any_of(Entries, Compiles))
    erase_if(Entries, std::not_fn(Compiles));
}

Expected<Database> parseDatabase(StringRef Text, StringRef Folder) {
  Expected<json::Value> Whole = parseJson(Text);
  if (!Whole)
    return Whole.takeError();
  const json::Array *Entries = Whole->getAsArray();
  if (!Entries)
    return failure("not a compile database: it must be a JSON array");
  if (Entries->empty())
    return failure("the compile database has no entries");
  Database Files;
  for (const auto [Index, Item] : enumerate(*Entries)) {
    DatabaseEntry Entry;
    std::string File;
    std::string Line;
    json::Path::Root Where;
    json::ObjectMapper Fields(Item, Where);
    if (!Fields || !Fields.map("directory", Entry.Directory) ||
        !Fields.map("file", File) ||
        !Fields.mapOptional("arguments", Entry.Command) ||
        !Fields.mapOptional("command", Line))
      return failure("entry " + Twine(Index + 1) + ": " +
                     toString(Where.getError()));
    if (Entry.Command.empty())
      Entry.Command = splitShellWords(Line);
    // Ninja gives its phony targets an empty command.
    if (Entry.Command.empty() && Item.getAsObject()->get("command"))
      continue;
    if (Entry.Command.empty())
      return failure("entry " + Twine(Index + 1) +
                     " has neither \"command\" nor \"arguments\"");
    Entry.Directory = absolutePath(Entry.Directory, Folder);
    const std::string Path = realPath(File, Entry.Directory);
    Files[Path].push_back(std::move(Entry));
  }
  for (std::vector<DatabaseEntry> &Steps : make_second_range(Files))
    dropOtherSteps(Steps);
  return Files;
}

Expected<Database> readDatabase(StringRef Path, FileReader Read) {
  const std::string File =
      sys::fs::is_directory(Path) ? (Path + DatabaseName).str() : Path.str();
  Expected<std::string> Text = Read(File);
  if (!Text)
    return Text.takeError();
  Expected<Database> Files =
      parseDatabase(*Text, sys::path::parent_path(absolutePath(File)));
  if (!Files)
    return failure(File + ": " + toString(Files.takeError()));
  addFindCudaCommands(sys::path::parent_path(realPath(File)), *Files);
  return Files;
}

static std::vector<std::string> subfoldersOf(StringRef Folder) {
  std::vector<std::string> Folders;
  std::error_code Code;
  for (sys::fs::directory_iterator It(Folder, Code), End; It != End && !Code;
       It.increment(Code))
    if (sys::fs::is_directory(It->path()))
      Folders.push_back(It->path());
  sort(Folders);
  return Folders;
}

std::string findDatabase(StringRef Root) {
  std::vector<std::string> Places{Root.str(), (Root + "/build").str()};
  for (const std::string &Folder : subfoldersOf(Root)) {
    const StringRef Name = sys::path::filename(Folder);
    const bool IsForBuilds =
        Name.contains_insensitive("build") || Name.starts_with("out");
    if (IsForBuilds || sys::fs::exists(Folder + "/CMakeCache.txt"))
      Places.push_back(Folder);
    // Presets put each configuration a level or two further down.
    for (const std::string &Inner :
         IsForBuilds ? subfoldersOf(Folder) : std::vector<std::string>()) {
      Places.push_back(Inner);
      if (sys::path::filename(Inner) == "build")
        append_range(Places, subfoldersOf(Inner));
    }
  }
  const auto Found = find_if(Places, [](const std::string &Place) {
    return sys::fs::exists(Place + DatabaseName);
  });
  return Found == Places.end() ? "" : *Found + DatabaseName.str();
}

} // namespace launchlint
