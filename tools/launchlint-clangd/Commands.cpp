#include "Commands.h"
#include "Command/BuildFiles.h"
#include "Command/Database.h"
#include "Config/Baseline.h"
#include "Config/Paths.h"
#include "Store/Cache.h"
#include "Workspace/StandIns.h"
#include "Workspace/Vendor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <map>
#include <mutex>

using namespace llvm;

namespace launchlint {

static void addFolders(const CompileFlags &Flags,
                       std::vector<std::string> &Words) {
  for (const auto &[Option, Folders] :
       {std::pair("-iquote", &Flags.QuoteFolders),
        std::pair("-I", &Flags.Folders),
        std::pair("-isystem", &Flags.SystemFolders)})
    for (const std::string &Folder : *Folders)
      Words.push_back(Option + Folder);
}

static void translateEntry(json::Object &Entry) {
  std::vector<std::string> Command =
      splitShellWords(Entry.getString("command").value_or(""));
  json::Path::Root Ignored;
  if (const json::Value *Arguments = Entry.get("arguments"))
    fromJSON(*Arguments, Command, Ignored);
  const std::string File = Entry.getString("file").value_or("").str();
  const std::optional<CompileFlags> Flags = expectedToOptional(translateCommand(
      Command, Entry.getString("directory").value_or(""), readTextFile));
  if (!Flags || (!Flags->IsNvcc && !Flags->IsHip))
    return;
  std::vector<std::string> Words{"clang++"};
  if (Flags->IsCuda.value_or(isCudaSourceName(File))) {
    Words.emplace_back(Flags->IsHip ? "-xhip" : "-xcuda");
    for (const Target &T : Flags->Targets)
      Words.push_back("--offload-arch=" + T.processor());
    if (Flags->SuitsNewer)
      Words.push_back(SuitsNewerFlag.str());
    if (!Flags->Toolkit.empty())
      Words.push_back("--cuda-path=" + Flags->Toolkit);
  }
  if (!Flags->Standard.empty())
    Words.push_back("-std=" + Flags->Standard);
  append_range(Words, Flags->Arguments);
  addFolders(*Flags, Words);
  Words.insert(Words.end(), {"-c", File});
  Entry.erase("command");
  Entry["arguments"] = json::Array(map_range(Words, asUtf8));
}

std::string translateDatabase(StringRef Text) {
  Text.consume_front("\xef\xbb\xbf");
  std::optional<json::Value> Whole = expectedToOptional(parseJson(Text));
  if (!Whole || !Whole->getAsArray())
    return Text.str();
  for (json::Value &Item : *Whole->getAsArray())
    if (json::Object *Entry = Item.getAsObject())
      translateEntry(*Entry);
  return formatv("{0}", *Whole);
}

namespace {
/// What the project around a file adds to its command.
struct Additions {
  /// Include folders and targets.
  CompileFlags Guessed;
  /// The folders under -isystem that are the project's own.
  std::vector<std::string> Claimed;
  std::vector<std::string> ForStandIns;
};
} // namespace

static Additions findAdditions(const std::string &File, CompileFlags Flags,
                               const Toolchain &Tools) {
  const StringRef Folder = sys::path::parent_path(File);
  const std::string Here = realPath(".");
  const std::string Root = findProjectRoot(
      Folder, isUnder(Folder, Here) && Here != "/" ? StringRef(Here) : Folder);
  SourceTree Tree(Root, Tools);
  Additions Found;
  const SpelledBuild Build = buildAround(Folder, Root);
  if (Flags.Folders.empty())
    Tree.addIncludeFolders(File, Found.Guessed, Build.Folders);
  const bool HasDatabase = !findDatabase(Root).empty();
  if (!HasDatabase && Flags.Targets.empty())
    Found.Guessed.append(Build.Targets);
  copy_if(Flags.SystemFolders, std::back_inserter(Found.Claimed),
          [&](const std::string &Each) { return Tree.isOwnFolder(Each); });
  Flags.append(Found.Guessed);
  Tree.claimOwnFolders(Flags);
  Flags.IsHip = Found.Guessed.IsHip = isBuiltForAmd(Tree, File, Flags);

  const StandIns Generated(
      Tree, File, Flags, Tools.commandFor(Flags, /*IsCuda=*/true),
      HasDatabase ? MacroSet() : BuildMacros(Tree, File, Flags).gpuSwitches());
  const std::string Cache = defaultCacheFolder();
  if (Cache.empty())
    return Found;
  // One folder for the file: clangd notices a changed header, but not a change
  // that we make to its command.
  const std::string Headers =
      realPath(Cache) + "/editor/" + utohexstr(xxh3_64bits(File));
  if (!errorToBool(Generated.write(Headers)))
    Found.ForStandIns = Generated.argumentsFor(Headers);
  return Found;
}

/// Found again only when the file has been saved or its command has changed,
/// not at each keystroke.
static Additions additionsFor(const std::string &File,
                              const CompileFlags &Flags,
                              const Toolchain &Tools) {
  using Stamp = std::pair<sys::TimePoint<>, std::vector<std::string>>;
  static std::mutex Lock;
  static std::map<std::string, std::pair<Stamp, Additions>> Known;
  const std::scoped_lock Held(Lock);
  sys::fs::file_status Status;
  if (sys::fs::status(File, Status))
    return {};
  Stamp Now{Status.getLastModificationTime(), Flags.Arguments};
  addFolders(Flags, Now.second);
  auto &[Then, Found] = Known[File];
  if (std::exchange(Then, Now) != Now)
    Found = findAdditions(File, Flags, Tools);
  return Found;
}

/// Turns each -isystem that names one of \p Folders into -I.
static void claimFolders(ArrayRef<std::string> Folders, StringRef Directory,
                         MutableArrayRef<std::string> Words) {
  for (size_t I = 0; I + 1 < Words.size(); ++I)
    if (StringRef Joined = Words[I];
        Joined.consume_front("-isystem") &&
        is_contained(
            Folders,
            absolutePath(Joined.empty() ? Words[I + 1] : Joined, Directory)))
      Words[I] = "-I" + Joined.str();
}

static bool isCuda(StringRef File) {
  return isCudaSourceName(File) || File.ends_with_insensitive(".cuh") ||
         (isHeaderName(File) &&
          looksLikeCuda(expectedToOptional(readTextFile(File)).value_or("")));
}

std::vector<std::string> completeCommand(ArrayRef<const char *> Command,
                                         StringRef Directory) {
  static const Toolchain Tools(/*UseToolkit=*/true);
  std::vector<std::string> Own(Command.begin(), Command.end());
  if (Own.size() < 2 || any_of(Own, [](StringRef Word) {
        return Word.starts_with("-D__LAUNCHLINT_TARGETS__");
      }))
    return Own;
  const std::string File = realPath(Own.back(), Directory);
  CompileFlags Flags =
      expectedToOptional(
          translateFlags(ArrayRef(Own).drop_front(), Directory, readTextFile))
          .value_or(CompileFlags());
  if (!Flags.IsCuda.value_or(false) && !isCuda(File)) {
    Own.insert(Own.begin() + 1, "-idirafter" + Tools.cudaHeaders());
    return Own;
  }

  // Targets reach the checks through a macro, as Clang refuses some of them.
  for (size_t I = 1; I + 1 < Own.size();) {
    const StringRef Word = Own[I];
    if (Word.starts_with("-x") || Word.starts_with("--cuda-gpu-arch") ||
        Word.starts_with("--offload-arch") || Word.starts_with("--cuda-path"))
      Own.erase(Own.begin() + static_cast<ptrdiff_t>(I),
                Own.begin() +
                    static_cast<ptrdiff_t>(I + (Word == "-x" ? 2 : 1)));
    else
      ++I;
  }
  const Additions Added = additionsFor(File, Flags, Tools);
  claimFolders(Added.Claimed, Directory, Own);
  Flags.append(Added.Guessed);
  Flags.Arguments.clear();
  std::vector<std::string> Words{Own.front()};
  append_range(Words, Tools.commandFor(Flags, true).Prelude);
  append_range(Words, Added.ForStandIns);
  addFolders(Added.Guessed, Words);
  append_range(Words, drop_begin(Own));
  return Words;
}

} // namespace launchlint
