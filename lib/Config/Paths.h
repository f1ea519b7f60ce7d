// Paths, and where a project begins.
#ifndef LAUNCHLINT_CONFIG_PATHS_H
#define LAUNCHLINT_CONFIG_PATHS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace launchlint {

/// \p Path made absolute against \p Base, or the working directory.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base = "");
/// The same with symbolic links resolved, as far as the path exists.
std::string realPath(llvm::StringRef Path, llvm::StringRef Base = "");

bool isUnder(llvm::StringRef Path, llvm::StringRef Folder);
/// \p Path from \p Folder down, or all of it if it lies elsewhere.
llvm::StringRef relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// The nearest folder from \p Folder up that is a git work tree or has a
/// compile database; failing that, one with a .clang-tidy; failing that, \p
/// Fallback.
std::string findProjectRoot(llvm::StringRef Folder, llvm::StringRef Fallback);
/// The folder to which stored paths are relative: the git work tree around
/// \p Root, or else \p Root.
std::string anchorOf(llvm::StringRef Root);

/// The text of a regular file of reasonable size, without a byte-order mark.
/// The error names the file and the cause.
llvm::Expected<std::string> readTextFile(llvm::StringRef Path);
/// What readTextFile makes of the \p Bytes of a file.
llvm::Expected<std::string> textOfFile(llvm::StringRef Path,
                                       llvm::StringRef Bytes);
/// readTextFile, or what stands in for it.
using FileReader =
    llvm::function_ref<llvm::Expected<std::string>(llvm::StringRef Path)>;
/// Why these bytes are no text that we can read, or "".
llvm::StringRef encodingProblemOf(llvm::StringRef Bytes);

/// Larger sources are refused.
constexpr uint64_t LargestSource = 64ULL << 20;

inline llvm::Error failure(const llvm::Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

} // namespace launchlint

#endif
