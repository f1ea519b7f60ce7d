// Finds, by their text, the files that a verdict across files depends on.
#ifndef LAUNCHLINT_PROJECT_RELATED_H
#define LAUNCHLINT_PROJECT_RELATED_H

#include "Project/Workspace.h"

namespace launchlint {

class RelatedFiles {
public:
  explicit RelatedFiles(Workspace &Project) : Project(Project) {}

  /// The files that \p Graph lacks for the questions that it was asked, given
  /// that those for which \p IsLoaded holds are in it.
  std::set<std::string>
  neededBy(const CallGraph &Graph,
           llvm::function_ref<bool(llvm::StringRef)> IsLoaded);

private:
  struct Mentions {
    /// Files that may call it, and files that seem to define it.
    std::set<std::string> Users, Definers;
    /// Macros in headers that expand to it.
    std::set<std::string> Macros;
  };

  void search(const llvm::StringSet<> &Names);
  llvm::StringRef programOf(llvm::StringRef File);
  bool meansAnother(llvm::StringRef User, llvm::StringRef Name,
                    llvm::StringRef Definer);

  Workspace &Project;
  llvm::StringMap<Mentions> ByName;
  std::optional<llvm::StringSet<>> ProgramFolders;
};

} // namespace launchlint

#endif
