// What git knows of a project.
#ifndef LAUNCHLINT_WORKSPACE_GIT_H
#define LAUNCHLINT_WORKSPACE_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// Git's standard output, or the first line of its complaint.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Arguments,
                                   llvm::StringRef Input = "");

/// The fields of what git prints with `-z`.
llvm::SmallVector<llvm::StringRef> fieldsOf(llvm::StringRef Listing);

} // namespace launchlint

#endif
