#include "Commands.h"
#include "Config/Baseline.h"
#include "Config/Paths.h"
#include "Project/SourceTree.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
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
  if (!Flags || !Flags->IsNvcc)
    return;
  std::vector<std::string> Words{"clang++"};
  if (Flags->IsCuda.value_or(StringRef(File).ends_with(".cu"))) {
    Words.emplace_back("-xcuda");
    for (const Target &T : Flags->Targets)
      Words.push_back("--cuda-gpu-arch=" + T.name());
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

/// Found again only when the file has been saved, not at each keystroke.
static CompileFlags guessedFolders(const std::string &File,
                                   const Toolchain &Tools) {
  static std::mutex Lock;
  static std::map<std::string, std::pair<sys::TimePoint<>, CompileFlags>> Known;
  const std::scoped_lock Held(Lock);
  sys::fs::file_status Status;
  if (sys::fs::status(File, Status))
    return {};
  auto &[Saved, Flags] = Known[File];
  if (std::exchange(Saved, Status.getLastModificationTime()) !=
      Status.getLastModificationTime()) {
    const StringRef Folder = sys::path::parent_path(File);
    const std::string Here = realPath(".");
    Flags = {};
    SourceTree(findProjectRoot(Folder, isUnder(Folder, Here) && Here != "/"
                                           ? StringRef(Here)
                                           : Folder),
               Tools)
        .addIncludeFolders(File, Flags);
  }
  return Flags;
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
  const bool HasCudaName =
      StringRef(File).ends_with(".cu") || StringRef(File).ends_with(".cuh");
  if (!Flags.IsCuda.value_or(false) && !HasCudaName) {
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
  std::vector<std::string> Folders;
  if (Flags.Folders.empty()) {
    const CompileFlags Guessed = guessedFolders(File, Tools);
    addFolders(Guessed, Folders);
    Flags.append(Guessed);
  }
  Flags.Arguments.clear();
  std::vector<std::string> Words{Own.front()};
  append_range(Words, Tools.commandFor(Flags, true).Prelude);
  append_range(Words, Folders);
  append_range(Words, drop_begin(Own));
  return Words;
}

} // namespace launchlint
