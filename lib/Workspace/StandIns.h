// Headers that are generated for one file, so that it parses as it is: they
// lead to our declarations of libraries, mend includes that are spelled for
// Windows, and define the macros that we assume.
#ifndef LAUNCHLINT_WORKSPACE_STANDINS_H
#define LAUNCHLINT_WORKSPACE_STANDINS_H

#include "Command/Libraries.h"
#include "Workspace/BuildMacros.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace launchlint {

class StandIns {
public:
  StandIns() = default;
  StandIns(SourceTree &Tree, llvm::StringRef File, const CompileFlags &Flags,
           const ClangCommand &Command, const MacroSet &Assumed);

  /// The text of each header by its path, if they lie under \p Folder.
  std::map<std::string, std::string> filesIn(llvm::StringRef Folder) const;
  /// The arguments that find them there. They go before the project's own.
  std::vector<std::string> argumentsFor(llvm::StringRef Folder) const;
  /// A folder in \p Parent that only the same headers would be given.
  std::string folderUnder(llvm::StringRef Parent) const;
  /// For a parser that is not ours. Files that are up to date are not touched.
  llvm::Error write(llvm::StringRef Folder) const;

  /// The path of the header that defines them, or "" if there are none.
  std::string assumedMacrosIn(llvm::StringRef Folder) const;
  bool has(llvm::StringRef Name) const { return Headers.contains(Name.str()); }
  /// A text that is the same wherever an include of a library's header gives
  /// the same declarations; "" unless they are ours.
  std::string meaningOf(llvm::StringRef Name) const;
  /// Makes a set of system headers name what the file now reads.
  void adjust(std::set<std::string> &SystemHeaders, SourceTree &Tree) const;

private:
  void forward(const Library &To, llvm::StringRef Name);
  std::string searchFolder(llvm::StringRef Folder) const;

  /// By the name under which each is included.
  std::map<std::string, std::string> Headers;
  llvm::SetVector<const Library *> Used;
};

} // namespace launchlint

#endif
