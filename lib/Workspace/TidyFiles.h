// Finds and reads the .clang-tidy files of a folder.
#ifndef LAUNCHLINT_WORKSPACE_TIDYFILES_H
#define LAUNCHLINT_WORKSPACE_TIDYFILES_H

#include "Workspace/SourceTree.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace launchlint {

/// The nearest folder with a .clang-tidy, from \p Folder up, or "".
llvm::StringRef configuredFolderOf(llvm::StringRef Folder, SourceTree &Tree);

/// The merged options of the .clang-tidy files that apply in \p Folder.
llvm::Expected<clang::tidy::ClangTidyOptions>
readTidyOptions(llvm::StringRef Folder, SourceTree &Tree);

} // namespace launchlint

#endif
