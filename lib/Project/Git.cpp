#include "Project/Git.h"
#include "Config/Paths.h"
#include "Frontend/Lexical.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace launchlint {

Expected<std::string> runGit(StringRef Folder, ArrayRef<StringRef> Arguments) {
  constexpr unsigned Seconds = 60;
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  SmallString<128> Output;
  SmallString<128> Complaint;
  if (!Git || sys::fs::createTemporaryFile("launchlint-files", "", Output) ||
      sys::fs::createTemporaryFile("launchlint-git", "", Complaint))
    return failure("git could not be run");
  const std::array<FileRemover, 2> Removals{FileRemover(Output),
                                            FileRemover(Complaint)};
  // A checkout's own configuration could name a program as its file monitor.
  SmallVector<StringRef> Words{"git", "-C", Folder, "-c",
                               "core.fsmonitor=false"};
  append_range(Words, Arguments);
  if (sys::ExecuteAndWait(*Git, Words, std::nullopt,
                          {"", Output.str(), Complaint.str()}, Seconds) != 0)
    return failure(
        "git says: " +
        StringRef(expectedToOptional(readTextFile(Complaint)).value_or(""))
            .split('\n')
            .first);
  const auto Printed = MemoryBuffer::getFile(Output);
  if (!Printed)
    return errorCodeToError(Printed.getError());
  return (*Printed)->getBuffer().str();
}

static bool isCode(StringRef Name) {
  return isSourceName(Name) || isHeaderName(Name);
}

static SmallVector<StringRef> fieldsOf(StringRef Listing) {
  SmallVector<StringRef> Fields;
  Listing.split(Fields, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Fields;
}

Expected<Overlay> overlayOfRevision(StringRef Top, StringRef Revision) {
  std::string Commit;
  if (Error Bad = runGit(Top, {"rev-parse", "--verify", "--end-of-options",
                               (Revision + "^{commit}").str()})
                      .moveInto(Commit))
    return failure("no commit '" + Revision +
                   "' is at hand, as can happen in a shallow clone; " +
                   toString(std::move(Bad)));
  std::string Untracked;
  std::string Changes;
  if (Error Bad = joinErrors(
          runGit(Top, {"ls-files", "-z", "--others", "--exclude-standard"})
              .moveInto(Untracked),
          runGit(Top, {"diff-index", "-z", "--raw", "--no-abbrev",
                       StringRef(Commit).rtrim(), "--"})
              .moveInto(Changes)))
    return Bad;
  Overlay Then;
  for (const StringRef Name : fieldsOf(Untracked))
    if (isCode(Name))
      Then[(Top + "/" + Name).str()] = std::nullopt;
  // Each change is ":OLD_MODE NEW_MODE OLD_BLOB NEW_BLOB STATUS" and a name.
  const SmallVector<StringRef> Fields = fieldsOf(Changes);
  for (size_t Index = 0; Index + 1 < Fields.size(); Index += 2) {
    const auto Parts = to_vector(split(Fields[Index], ' '));
    const std::string Path = (Top + "/" + Fields[Index + 1]).str();
    if (!isCode(Path))
      continue;
    if (Parts[0] == ":000000")
      Then[Path] = std::nullopt;
    else if (Parts[0].starts_with(":100"))
      if (Error Bad =
              runGit(Top, {"cat-file", "blob", Parts[2]}).moveInto(Then[Path]))
        return Bad;
  }
  return Then;
}

} // namespace launchlint
