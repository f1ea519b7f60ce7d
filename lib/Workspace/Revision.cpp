#include "Workspace/Revision.h"
#include "Command/BuildFiles.h"
#include "Text/SourceFile.h"
#include "Workspace/Git.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// The modes of git's entries.
constexpr StringLiteral Absent = "000000", Link = "120000",
                        Submodule = "160000";

Expected<std::string> commitNamed(StringRef Revision, StringRef Top) {
  Expected<std::string> Commit =
      runGit(Top, {"rev-parse", "--verify", "--end-of-options",
                   (Revision + "^{commit}").str()});
  if (!Commit)
    return failure("no commit '" + Revision +
                   "' is at hand, as can happen in a shallow clone; " +
                   toString(Commit.takeError()));
  return StringRef(*Commit).rtrim().str();
}

std::optional<std::string> mergeBaseWith(StringRef Commit, StringRef Top) {
  const std::optional<std::string> Base =
      expectedToOptional(runGit(Top, {"merge-base", Commit, "HEAD"}));
  return Base ? std::optional(StringRef(*Base).rtrim().str()) : std::nullopt;
}

namespace {

class Rewinder {
public:
  Error rewind(StringRef Top, StringRef Commit);
  Overlay finish();

private:
  struct Blob {
    std::string Path;
    StringRef Name;
    bool IsLink;
  };

  Error hideListed(StringRef Top, ArrayRef<StringRef> Listing);
  Error restore(StringRef Top, ArrayRef<Blob> Blobs);
  void showThrough(const std::string &Path, const std::string &Target,
                   Overlay &Into) const;

  Overlay Then;
  /// Where each link led that leads elsewhere now.
  std::map<std::string, std::string> Links;
};

} // namespace

Error Rewinder::hideListed(StringRef Top, ArrayRef<StringRef> Listing) {
  Expected<std::string> Names = runGit(Top, Listing);
  if (!Names)
    return Names.takeError();
  for (const StringRef Name : fieldsOf(*Names))
    if (isCodeName(Name) || isBuildFile(Name))
      Then.try_emplace((Top + "/" + Name).str());
  return Error::success();
}

/// A file of any name may be included, so all are read but for the large ones.
Error Rewinder::restore(StringRef Top, ArrayRef<Blob> Blobs) {
  std::string Names;
  for (const Blob &Each : Blobs)
    Names += Each.Name.str() + "\n";
  Expected<std::string> Sizes =
      runGit(Top, {"cat-file", "--batch-check=%(objectsize)"}, Names);
  if (!Sizes)
    return Sizes.takeError();
  Names.clear();
  std::vector<std::pair<const Blob *, size_t>> Wanted;
  const auto Lines = to_vector(split(*Sizes, '\n'));
  for (const auto [Each, Line] : zip(Blobs, Lines)) {
    size_t Size = 0;
    if (!to_integer(Line, Size))
      return failure("git does not have the earlier text of " + Each.Path);
    if (Size > LargestSource)
      continue;
    Wanted.emplace_back(&Each, Size);
    Names += Each.Name.str() + "\n";
  }
  // Each comes after a line of its own, and a line break follows it.
  Expected<std::string> Printed = runGit(Top, {"cat-file", "--batch"}, Names);
  if (!Printed)
    return Printed.takeError();
  StringRef Rest = *Printed;
  for (const auto &[Each, Size] : Wanted) {
    const StringRef Bytes = Rest.split('\n').second.take_front(Size);
    Rest = Rest.split('\n').second.substr(Size + 1);
    if (Each->IsLink)
      Links[Each->Path] = realPath(Bytes, sys::path::parent_path(Each->Path));
    else if (isCodeName(Each->Path) || encodingProblemOf(Bytes).empty())
      Then[realPath(Each->Path)] = Bytes.str();
  }
  return Error::success();
}

Error Rewinder::rewind(StringRef Top, StringRef Commit) {
  std::string Changes;
  if (Error Bad = joinErrors(
          hideListed(Top, {"ls-files", "-z", "--others", "--exclude-standard"}),
          runGit(Top, {"diff-index", "-z", "--raw", "--no-abbrev",
                       "--ignore-submodules=none", Commit, "--"})
              .moveInto(Changes)))
    return Bad;
  std::vector<Blob> Blobs;
  // Each change is ":OLD_MODE NEW_MODE OLD_BLOB NEW_BLOB STATUS" and a name.
  const SmallVector<StringRef> Fields = fieldsOf(Changes);
  for (size_t Index = 0; Index + 1 < Fields.size(); Index += 2) {
    const auto Parts = to_vector(split(Fields[Index].drop_front(), ' '));
    const std::string Path = (Top + "/" + Fields[Index + 1]).str();
    const bool IsCheckedOut = sys::fs::exists(Path + "/.git");
    if (Parts[0] == Absent && IsCheckedOut) {
      if (Error Bad = hideListed(Path, {"ls-files", "-z", "--cached"}))
        return Bad;
    } else if (Parts[0] == Absent) {
      Then.try_emplace(Path);
    } else if (Parts[0] != Submodule) {
      Blobs.push_back({Path, Parts[2], Parts[0] == Link});
    } else if (Error Bad =
                   IsCheckedOut ? rewind(Path, Parts[2]) : Error::success()) {
      return failure("the submodule " + Fields[Index + 1] +
                     " cannot be read as it was, which can happen in a shallow "
                     "clone; " +
                     toString(std::move(Bad)));
    }
  }
  return Blobs.empty() ? Error::success() : restore(Top, Blobs);
}

/// An overlay has no links, so what \p Path leads to now gets the old texts.
void Rewinder::showThrough(const std::string &Path, const std::string &Target,
                           Overlay &Into) const {
  const auto ShowAs = [&](StringRef File) -> std::optional<std::string> & {
    return Into[realPath(Path + File.drop_front(Target.size()).str())];
  };
  std::vector<std::string> Files{Target};
  std::error_code Code;
  for (sys::fs::recursive_directory_iterator It(Target, Code, false), End;
       It != End && !Code; It.increment(Code))
    if (isCodeName(It->path()))
      Files.push_back(It->path());
  for (const std::string &File : Files)
    if (const SourceFile Old = readSource(File, {}); Old.Buffer)
      ShowAs(File) = Old.text().str();
  for (const auto &[File, Text] : Then)
    if (isUnder(File, Target))
      ShowAs(File) = Text;
}

Overlay Rewinder::finish() {
  Overlay Linked;
  for (const auto &[Path, Target] : Links)
    if (realPath(Path) != Target)
      showThrough(Path, Target, Linked);
  Linked.merge(Then);
  return Linked;
}

Expected<Overlay> overlayOfCommit(StringRef Commit, StringRef Top) {
  Rewinder Tree;
  if (Error Bad = Tree.rewind(Top, Commit))
    return Bad;
  return Tree.finish();
}

} // namespace launchlint
