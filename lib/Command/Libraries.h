// The libraries for which we have declarations of our own.
#ifndef LAUNCHLINT_COMMAND_LIBRARIES_H
#define LAUNCHLINT_COMMAND_LIBRARIES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace launchlint {

struct Library {
  /// Its include root, under share/launchlint/libraries.
  llvm::StringLiteral Folder;
  /// The one header that stands for all of the library's.
  llvm::StringLiteral Umbrella;
  /// The names of the real headers, or how they start, with blanks between.
  llvm::StringLiteral Headers;
  /// If ours serve even where the real headers are installed: a header by which
  /// the library's own source tree is known.
  llvm::StringLiteral Landmark = "";

  bool replacesInstalled() const { return !Landmark.empty(); }
  bool isForHip() const { return Headers.starts_with("hip"); }
  /// Whether it needs the names that a file calls.
  bool declaresOnDemand() const;
  std::string root() const;
};

/// The library to which an include of this name belongs, or null.
const Library *libraryOf(llvm::StringRef HeaderName);

/// Whether our headers declare on demand what is called in this namespace.
bool isLibraryNamespace(llvm::StringRef Name);

/// Whether the folder is, or lies in, the headers of a built PyTorch.
bool isInstalledLibrary(llvm::StringRef Folder);

} // namespace launchlint

#endif
