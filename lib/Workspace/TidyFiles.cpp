#include "Workspace/TidyFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace launchlint {

StringRef configuredFolderOf(StringRef Folder, SourceTree &Tree) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Path = (Folder + "/.clang-tidy").str();
    const std::optional<std::string> Text =
        expectedToOptional(Tree.readText(Path));
    // clang-tidy passes over an empty one. One that cannot be read is an error.
    if (Text ? !Text->empty()
             : sys::fs::exists(Path) && !Tree.overlay().contains(Path))
      break;
  }
  return Folder;
}

/// "LINE: cause" for the first option whose value is missing or is a list, or
/// "". clang-tidy's reader blames the next line for it, and names no option.
static std::string misshapenOptionIn(yaml::Node *Node, const SourceMgr &Lines,
                                     bool IsAmongOptions) {
  if (auto *List = dyn_cast_or_null<yaml::SequenceNode>(Node))
    for (yaml::Node &Item : *List)
      if (std::string Found = misshapenOptionIn(&Item, Lines, IsAmongOptions);
          !Found.empty())
        return Found;
  auto *Map = dyn_cast_or_null<yaml::MappingNode>(Node);
  if (!Map)
    return "";
  // In the older form, each option is a map with a `key` and a `value`.
  StringRef Named;
  for (yaml::KeyValueNode &Entry : *Map) {
    const auto *Key = dyn_cast_or_null<yaml::ScalarNode>(Entry.getKey());
    yaml::Node *Value = Entry.getValue();
    if (!Key || !Value)
      break;
    const StringRef Name = Key->getRawValue();
    if (const auto *Word = dyn_cast<yaml::ScalarNode>(Value);
        Word && Name == "key")
      Named = Word->getRawValue();
    const std::string Start =
        (Twine(Lines.FindLineNumber(Key->getSourceRange().Start)) + ": '" +
         (Named.empty() ? Name : Named) + "' ")
            .str();
    if (isa<yaml::NullNode>(Value))
      return Start + "has no value; remove it, or give it one";
    if (IsAmongOptions && isa<yaml::SequenceNode, yaml::MappingNode>(Value))
      return Start + "takes one text; separate its items with ';'";
    if (Name == "CheckOptions")
      if (std::string Found = misshapenOptionIn(Value, Lines, true);
          !Found.empty())
        return Found;
  }
  return "";
}

static Expected<ClangTidyOptions> parseTidyFile(StringRef Text,
                                                StringRef Path) {
  std::string Complaint;
  const ErrorOr<ClangTidyOptions> Parsed =
      clang::tidy::parseConfigurationWithDiags(
          MemoryBufferRef(Text, Path), [&](const SMDiagnostic &Said) {
            if (Complaint.empty() && Said.getKind() == SourceMgr::DK_Error)
              Complaint = std::to_string(Said.getLineNo()) + ": " +
                          Said.getMessage().str();
          });
  if (Parsed)
    return *Parsed;
  SourceMgr Lines;
  Lines.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Documents(Text, Lines);
  if (const std::string Plainer =
          misshapenOptionIn(Documents.begin()->getRoot(), Lines, false);
      !Plainer.empty() && !Documents.failed() &&
      !StringRef(Complaint).contains("unknown key"))
    Complaint = Plainer;
  return failure(Path + ":" + Complaint);
}

Expected<ClangTidyOptions> readTidyOptions(StringRef Folder, SourceTree &Tree) {
  Folder = configuredFolderOf(Folder, Tree);
  if (Folder.empty())
    return ClangTidyOptions();
  const std::string Path = (Folder + "/.clang-tidy").str();
  Expected<std::string> Text = Tree.readText(Path);
  if (!Text)
    return Text.takeError();
  Expected<ClangTidyOptions> Own = parseTidyFile(*Text, Path);
  if (!Own || !Own->InheritParentConfig.value_or(false))
    return Own;
  Expected<ClangTidyOptions> Inherited =
      readTidyOptions(sys::path::parent_path(Folder), Tree);
  if (!Inherited)
    return Inherited;
  return Inherited->merge(*Own, Folder.size());
}

} // namespace launchlint
