// Finds, by their text, the files that a verdict across files depends on.
#ifndef LAUNCHLINT_PROJECT_RELATED_H
#define LAUNCHLINT_PROJECT_RELATED_H

#include "Project/Workspace.h"

namespace launchlint {

class RelatedFiles {
public:
  explicit RelatedFiles(Workspace &Project) : Project(Project) {}

  using FileTest = llvm::function_ref<bool(llvm::StringRef)>;

  /// The files to give \p Graph next for the questions that it was asked; none
  /// once its answers are final. It has those for which \p IsLoaded holds, and
  /// those for which \p IsParsed holds cost nothing.
  std::set<std::string> neededBy(const CallGraph &Graph, FileTest IsLoaded,
                                 FileTest IsParsed);

  /// Reads the project once for all of these names.
  void search(const llvm::StringSet<> &Names);
  // These two need names that were searched for.
  /// The source files that may call the function.
  std::vector<std::string> usersOf(const CallGraph::Subject &Callee);
  /// The source files that may define the function or constant which \p User
  /// means, nearest first.
  std::vector<std::string> definersOf(llvm::StringRef Name,
                                      llvm::StringRef User,
                                      llvm::StringRef Class = "");
  /// The same for functions alone, and none if \p User has its own. This needs
  /// no search, and is much cheaper for many names.
  std::vector<llvm::StringRef> functionDefinersOf(llvm::StringRef Name,
                                                  llvm::StringRef User);
  /// The words in the project's definitions of a macro; nothing if it has none.
  std::optional<std::vector<std::string>> wordsOfMacro(llvm::StringRef Name);

private:
  struct Mentions {
    /// Files that may call it, and files that seem to define it.
    std::set<std::string> Users, Definers;
    /// Source files that seem to define it as a constant.
    std::set<std::string> Constants;
    /// Macros in headers that expand to it.
    std::set<std::string> Macros;
    /// All that have the word.
    llvm::DenseSet<const SourceFile *> Files;
    bool AreUsersInCode = false;
  };

  const std::set<std::string> &allFiles();
  llvm::ArrayRef<const SourceFile *> closureOf(const std::string &File);

  const std::set<std::string> &usersInCodeOf(llvm::StringRef Name);
  bool knowsAny(const std::string &File, const std::set<std::string> &Names);
  std::vector<std::string> possibleUsersOf(const CallGraph::Subject &Callee);
  std::vector<std::string>
  usersThroughMacrosOf(const CallGraph::Subject &Callee);
  std::vector<std::string> possibleDefinersOf(llvm::StringRef Key);
  bool areApart(llvm::StringRef A, llvm::StringRef B);
  llvm::StringRef programOf(llvm::StringRef File);
  bool meansAnother(llvm::StringRef User, llvm::StringRef Name,
                    llvm::StringRef Definer);

  Workspace &Project;
  llvm::StringMap<Mentions> ByName;
  std::set<std::string> AllFiles;
  llvm::StringMap<std::vector<const SourceFile *>> Closures;
  std::optional<llvm::StringSet<>> ProgramFolders;
  std::optional<llvm::StringMap<std::vector<llvm::StringRef>>> MacroBodies,
      DefinersOfFunctions;
};

} // namespace launchlint

#endif
