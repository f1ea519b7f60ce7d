#include "Workspace/Git.h"
#include "Config/Paths.h"
#include "Workspace/AtomicFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace launchlint {

Expected<std::string> runGit(StringRef Folder, ArrayRef<StringRef> Arguments,
                             StringRef Input) {
  constexpr unsigned Seconds = 60;
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  // Its standard input, output and error.
  std::array<SmallString<128>, 3> Streams;
  std::array<FileRemover, 3> Removals;
  for (const auto [Path, Removal] : zip(Streams, Removals)) {
    if (!Git || sys::fs::createTemporaryFile("launchlint-git", "", Path))
      return failure("git could not be run");
    Removal.setFile(Path);
  }
  const auto &[Given, Output, Complaint] = Streams;
  if (Error Bad =
          Input.empty() ? Error::success() : writeAtomically(Given, Input))
    return Bad;
  // A checkout's own configuration could name a program as its file monitor.
  SmallVector<StringRef> Words{"git", "-C", Folder, "-c",
                               "core.fsmonitor=false"};
  append_range(Words, Arguments);
  if (sys::ExecuteAndWait(*Git, Words, std::nullopt,
                          {Given.str(), Output.str(), Complaint.str()},
                          Seconds) != 0)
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

SmallVector<StringRef> fieldsOf(StringRef Listing) {
  SmallVector<StringRef> Fields;
  Listing.split(Fields, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Fields;
}

} // namespace launchlint
