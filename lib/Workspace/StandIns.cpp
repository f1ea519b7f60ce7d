#include "Workspace/StandIns.h"
#include "Config/Paths.h"
#include "Workspace/AtomicFile.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

constexpr StringLiteral UsedNames = "launchlint/used_names.h";
constexpr StringLiteral AssumedMacros = "launchlint/assumed_macros.h";
constexpr StringLiteral SystemHeader =
    "#pragma once\n#pragma clang system_header\n";

/// Whether the parser would find a header of this name without our help.
static bool isOnPath(StringRef Name, const ClangCommand &Command) {
  std::vector<std::string> Words = Command.all();
  Words.insert(Words.end(), {"-I/usr/include", "-I/usr/local/include"});
  return any_of(Words, [&](StringRef Folder) {
    return (Folder.consume_front("-I") || Folder.consume_front("-isystem")) &&
           sys::fs::exists(Folder + "/" + Name);
  });
}

/// The X-macros from which our headers declare what they do not know.
static std::string usedNamesIn(ArrayRef<const SourceFile *> Closure,
                               const CompileFlags &Flags) {
  std::set<StringRef> Members, Qualified;
  DenseSet<StringRef> Macros;
  for (const SourceFile *File : Closure) {
    const Outline &Text = File->outline();
    Members.insert(Text.Members.begin(), Text.Members.end());
    Qualified.insert(Text.Qualified.begin(), Text.Qualified.end());
    for (const Definition &Macro : Text.Definitions)
      Macros.insert(Macro.Name);
  }
  const auto IsOrdinary = [&](StringRef Name) {
    return any_of(Name, isLower) && !Name.starts_with("__") &&
           all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }) &&
           !isKeyword(Name) && !Macros.contains(Name) &&
           !Flags.setsMacro(Name) &&
           !is_contained({"assert", "errno", "offsetof", "alloca", "stdin",
                          "stdout", "stderr", "linux", "unix"},
                         Name);
  };
  std::string Text = SystemHeader.str();
  for (const auto &[Macro, Names] :
       {std::pair("MEMBERS", &Members), std::pair("QUALIFIED", &Qualified)}) {
    Text += "#define LAUNCHLINT_" + std::string(Macro) + "(X)";
    for (const StringRef Name : make_filter_range(*Names, IsOrdinary))
      Text += " X(" + Name.str() + ")";
    Text += "\n";
  }
  return Text;
}

namespace {
/// How a file and its headers include one library.
struct LibraryUse {
  std::set<StringRef> Found, Missing;
};
} // namespace

/// Ours and the real declarations cannot be mixed, so it is all or nothing.
static bool needsOurs(const Library &Which, const LibraryUse &Use,
                      SourceTree &Tree, StringRef File,
                      const ClangCommand &Command) {
  if (Use.Missing.empty())
    return false;
  // A project may well have a folder of its own that is called torch.
  if (Which.replacesInstalled())
    return Use.Found.empty() ||
           Tree.folderOffering(Which.Landmark, File).empty();
  return Use.Found.empty() && none_of(Use.Missing, [&](StringRef Name) {
           return isOnPath(Name, Command);
         });
}

static bool isInStableAbi(StringRef Header) {
  return Header.starts_with("torch/csrc/stable/") ||
         Header.starts_with("torch/headeronly/") ||
         Header.starts_with("torch/csrc/inductor/aoti_torch/c/");
}

StandIns::StandIns(SourceTree &Tree, StringRef File, const CompileFlags &Flags,
                   const ClangCommand &Command, const MacroSet &Assumed) {
  const std::vector<const SourceFile *> Closure = Tree.closureOf(File, Flags);
  MapVector<const Library *, LibraryUse> Uses;
  for (const SourceFile *From : Closure)
    for (const Include &Included : From->outline().Includes) {
      const bool IsFound = Tree.resolve(*From, Included, Flags);
      const std::string Meant =
          IsFound ? "" : Tree.respell(*From, Included, Flags);
      if (!Meant.empty() && !isOnPath(Included.Name, Command))
        Headers.emplace(Included.Name, "#include <" + Meant + ">\n");
      else if (const Library *Which = libraryOf(Included.Name);
               Which && (Flags.IsHip || !Which->isForHip()))
        (IsFound ? Uses[Which].Found : Uses[Which].Missing)
            .insert(Included.Name);
    }
  for (const auto &[Which, Use] : Uses)
    if (needsOurs(*Which, Use, Tree, File, Command))
      for (const StringRef Name : Use.Missing)
        forward(*Which, Name);
  // Libraries with one root include each other, as PyTorch does pybind11.
  for (const auto &[Which, Use] : Uses)
    if (!Used.contains(Which) && any_of(Used, [&](const Library *Other) {
          return Other == libraryOf("torch/") && Other->Folder == Which->Folder;
        }))
      for (const StringRef Name :
           concat<const StringRef>(Use.Found, Use.Missing))
        forward(*Which, Name);
  if (!Used.empty())
    Headers[UsedNames.str()] =
        any_of(Used, std::mem_fn(&Library::declaresOnDemand))
            ? usedNamesIn(Closure, Flags)
            : SystemHeader.str();
  // Our declarations are the same for both of PyTorch's interfaces; fixes
  // differ.
  if (const std::set<StringRef> Names =
          Uses.lookup(libraryOf("torch/")).Missing;
      !Used.empty() && !Names.empty() && all_of(Names, isInStableAbi))
    Headers[UsedNames.str()] += "#define LAUNCHLINT_TORCH_STABLE_ONLY\n";

  // A precompiled prelude would not see a -D, but it sees a forced include.
  if (Headers.empty() && Assumed.empty())
    return;
  std::string &Text = Headers[AssumedMacros.str()] = SystemHeader.str();
  for (const auto &[Name, Value] : Assumed)
    Text += "#define " + Name + " " + itostr(Value) + "\n";
}

void StandIns::forward(const Library &To, StringRef Name) {
  Used.insert(&To);
  Headers[Name.str()] = ("#pragma clang system_header\n#include <" + UsedNames +
                         ">\n#include <" + To.Umbrella + ">\n")
                            .str();
}

/// Deep enough that no name leads out of \p Folder.
std::string StandIns::searchFolder(StringRef Folder) const {
  size_t Depth = 0;
  for (const StringRef Name : make_first_range(Headers))
    Depth = std::max(Depth, Name.count("../"));
  std::string Path = Folder.str();
  while (Depth-- != 0)
    Path += "/up";
  return Path;
}

std::map<std::string, std::string> StandIns::filesIn(StringRef Folder) const {
  const std::string Base = searchFolder(Folder);
  std::map<std::string, std::string> Files;
  for (const auto &[Name, Text] : Headers) {
    SmallString<128> Path({Base, "/", Name});
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (isUnder(Path, Folder))
      Files.emplace(Path.str(), Text);
  }
  return Files;
}

std::vector<std::string> StandIns::argumentsFor(StringRef Folder) const {
  if (Headers.empty())
    return {};
  const std::string Base = searchFolder(Folder);
  std::vector<std::string> Words{"--include=" + Base + "/" +
                                     AssumedMacros.str(),
                                 "-iquote" + Base, "-I" + Base};
  for (const Library *Each : Used)
    Words.push_back("-isystem" + Each->root());
  return Words;
}

std::string StandIns::folderUnder(StringRef Parent) const {
  std::string All;
  for (const auto &[Name, Text] : Headers)
    All.append(Name).append("\n").append(Text);
  return (Parent + "/" + utohexstr(xxh3_64bits(All), /*LowerCase=*/true)).str();
}

Error StandIns::write(StringRef Folder) const {
  for (const auto &[Path, Text] : filesIn(Folder)) {
    if (expectedToOptional(readTextFile(Path)) == Text)
      continue;
    const StringRef Parent = sys::path::parent_path(Path);
    if (const std::error_code Code = sys::fs::create_directories(Parent))
      return failure(Parent + ": " + Code.message());
    if (Error Bad = writeAtomically(Path, Text))
      return Bad;
  }
  return Error::success();
}

std::string StandIns::assumedMacrosIn(StringRef Folder) const {
  const auto Text = Headers.find(AssumedMacros.str());
  return Text == Headers.end() || Text->second == SystemHeader
             ? ""
             : searchFolder(Folder) + "/" + AssumedMacros.str();
}

std::string StandIns::meaningOf(StringRef Name) const {
  const auto Text = Headers.find(Name.str());
  return Text == Headers.end() || !libraryOf(Name) || Used.empty()
             ? ""
             : searchFolder("") + Text->second + Headers.at(UsedNames.str());
}

void StandIns::adjust(std::set<std::string> &SystemHeaders,
                      SourceTree &Tree) const {
  for (const Library *Each : Used) {
    CompileFlags Own;
    Own.Folders = {Each->root()};
    SystemHeaders.merge(
        Tree.systemHeadersOf(Each->root() + "/" + Each->Umbrella.str(), Own));
  }
  std::erase_if(SystemHeaders, [&](const std::string &Name) {
    return Headers.contains(Name);
  });
}

} // namespace launchlint
