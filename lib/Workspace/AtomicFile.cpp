#include "Workspace/AtomicFile.h"
#include "Config/Paths.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>

using namespace llvm;

namespace launchlint {

/// A rename would part the file from its other names. \p Copy has the text, and
/// stays if this fails half way.
static Error overwrite(StringRef Path, StringRef Text, StringRef Copy) {
  int Descriptor = -1;
  if (const std::error_code Code = sys::fs::openFileForWrite(
          Path, Descriptor, sys::fs::CD_OpenExisting)) {
    std::ignore = sys::fs::remove(Copy);
    return failure(Path + ": " + Code.message());
  }
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << Text;
  Out.flush();
  const std::error_code Code =
      Out.has_error() ? Out.error()
                      : sys::fs::resize_file(Descriptor, Text.size());
  Out.clear_error();
  if (Code)
    return failure(Path + ": " + Code.message() + "; its new text is in " +
                   Copy);
  std::ignore = sys::fs::remove(Copy);
  return Error::success();
}

Error writeAtomically(StringRef Path, StringRef Text) {
  const std::string Real = realPath(Path);
  sys::fs::file_status Old;
  const bool Exists = !sys::fs::status(Real, Old);
  if (Exists && (!sys::fs::is_regular_file(Old) ||
                 (Old.permissions() & sys::fs::all_write) == 0))
    return failure(Path + (sys::fs::is_regular_file(Old)
                               ? ": the file is read-only"
                               : ": not a regular file"));

  // Ctrl-C waits until the temporary file is gone again.
  sigset_t All;
  sigset_t Before;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Before);
  const scope_exit Unblock([&] { sigprocmask(SIG_SETMASK, &Before, nullptr); });

  int Descriptor = -1;
  SmallString<256> Temporary;
  // A % in the path itself must not be taken for a wildcard.
  sys::fs::createUniquePath(".tmp%%%%%%%%", Temporary, /*MakeAbsolute=*/false);
  Temporary.insert(Temporary.begin(), Real.begin(), Real.end());
  std::error_code Code =
      sys::fs::openFileForWrite(Temporary, Descriptor, sys::fs::CD_CreateNew);
  if (Code)
    return failure(Path + ": " + Code.message());
  if (Exists) {
    // Only root may give a file away, and others need not.
    std::ignore =
        sys::fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    Code = sys::fs::setPermissions(Descriptor, Old.permissions());
  }
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << Text;
  Out.close();
  if (Out.has_error())
    Code = Out.error();
  Out.clear_error();
  if (!Code && Exists && Old.getLinkCount() > 1)
    return overwrite(Path, Text, Temporary);
  if (!Code)
    Code = sys::fs::rename(Temporary, Real);
  if (!Code)
    return Error::success();
  std::ignore = sys::fs::remove(Temporary);
  return failure(Path + ": " + Code.message());
}

} // namespace launchlint
