// Finds, by their text, the files that may use or define a name.
#ifndef LAUNCHLINT_WORKSPACE_RELATED_H
#define LAUNCHLINT_WORKSPACE_RELATED_H

#include "Link/Catalogue.h"
#include "Workspace/Workspace.h"

namespace launchlint {

class RelatedFiles {
public:
  explicit RelatedFiles(Workspace &Project) : Project(Project) {}

  /// Does now what every search needs, so that workers share it.
  void prepare() { mentionsOf("main"); }

  /// Those that may name it, or a macro that expands to it. The first are
  /// the most likely to settle a question, and the cheapest.
  std::vector<std::string> usersOf(const Subject &Used);

  /// The source files that may define the function or constant which \p User
  /// means, nearest first.
  std::vector<std::string> definersOf(const Subject &Sought,
                                      llvm::StringRef User);

  /// The same for functions alone, and none if \p User has its own. This is
  /// much cheaper for many names.
  std::vector<llvm::StringRef> functionDefinersOf(llvm::StringRef Name,
                                                  llvm::StringRef User);

  /// The words in the project's definitions of a macro; nothing if it has none.
  std::optional<std::vector<std::string>> wordsOfMacro(llvm::StringRef Name);

  ProgramKind programOf(llvm::StringRef File);

  /// With those that only the command line or the database names.
  llvm::ArrayRef<const SourceFile *> allFiles();

private:
  struct Mentions {
    /// Files that may call it, and files that seem to define it.
    std::set<std::string> Users, Definers;
    /// Source files that seem to define it as a constant.
    std::set<std::string> Constants;
    /// Those that make an instance of it for other files.
    std::set<std::string> Instantiators;
    /// Macros in headers that expand to it.
    std::set<std::string> Macros;
    /// All that have the word.
    llvm::SetVector<const SourceFile *> Files;
  };

  Mentions &mentionsOf(llvm::StringRef Name);
  llvm::ArrayRef<const SourceFile *> closureOf(const std::string &File);
  llvm::ArrayRef<llvm::StringRef> includersOf(llvm::StringRef Name);
  bool mayKnow(const std::string &File, llvm::ArrayRef<std::string> Scopes);
  bool areApart(llvm::StringRef A, llvm::StringRef B);
  llvm::StringRef programFolderOf(llvm::StringRef File);
  bool meansAnother(llvm::StringRef User, const Subject &Used);

  Workspace &Project;
  llvm::StringMap<Mentions> ByName;
  std::vector<const SourceFile *> AllFiles;
  llvm::StringMap<std::vector<const SourceFile *>> Closures;
  std::optional<llvm::StringSet<>> ProgramFolders;
  std::optional<llvm::StringMap<std::vector<llvm::StringRef>>>
      DefinersOfFunctions, Includers;
};

} // namespace launchlint

#endif
