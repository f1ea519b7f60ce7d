// What git knows of a project.
#ifndef LAUNCHLINT_PROJECT_GIT_H
#define LAUNCHLINT_PROJECT_GIT_H

#include "Frontend/Overlay.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// Git's standard output, or the first line of its complaint.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Arguments);

/// What turns the sources in the work tree \p Top into those of a revision.
llvm::Expected<Overlay> overlayOfRevision(llvm::StringRef Top,
                                          llvm::StringRef Revision);

} // namespace launchlint

#endif
