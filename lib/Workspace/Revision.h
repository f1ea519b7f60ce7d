// A project as it was at a commit, read from git with no checkout.
#ifndef LAUNCHLINT_WORKSPACE_REVISION_H
#define LAUNCHLINT_WORKSPACE_REVISION_H

#include "Text/Overlay.h"
#include "llvm/Support/Error.h"

namespace launchlint {

// Each takes the \p Top of the work tree.
llvm::Expected<std::string> commitNamed(llvm::StringRef Revision,
                                        llvm::StringRef Top);
/// Where HEAD's history left that of \p Commit.
std::optional<std::string> mergeBaseWith(llvm::StringRef Commit,
                                         llvm::StringRef Top);
/// What turns the work tree and its submodules into those of \p Commit. Of the
/// files that git does not track, code and build files count as absent; others,
/// such as a compile database, stay.
llvm::Expected<Overlay> overlayOfCommit(llvm::StringRef Commit,
                                        llvm::StringRef Top);

} // namespace launchlint

#endif
