// The C, C++ and CUDA files of a project, and how they include each other.
#ifndef LAUNCHLINT_WORKSPACE_SOURCETREE_H
#define LAUNCHLINT_WORKSPACE_SOURCETREE_H

#include "Command/Toolchain.h"
#include "Text/KeptSources.h"
#include <set>

namespace launchlint {

class SourceTree {
public:
  /// Reads nothing until it is asked.
  SourceTree(std::string Root, const Toolchain &Tools, Overlay Texts = {},
             const KeptSources *Kept = nullptr)
      : Root(std::move(Root)), Tools(Tools), Texts(std::move(Texts)),
        Kept(Kept) {}

  const Overlay &overlay() const { return Texts; }

  /// The sources and headers under \p Folder that git does not ignore, by their
  /// real paths, also through links to other folders, but not in submodules.
  std::set<std::string> filesUnder(llvm::StringRef Folder);
  /// Those under the root.
  const std::set<std::string> &files();
  /// Why git did not say what it ignores, or "".
  const std::string &gitRefusal() const { return GitRefusal; }
  const SourceFile &read(llvm::StringRef Path);

  /// The paths that had to be read for this run.
  auto freshFiles() const { return Fresh.keys(); }
  /// For what is no source: a build file, a configuration.
  llvm::Expected<std::string> readText(llvm::StringRef Path);
  /// The same, as a FileReader.
  auto reader() {
    return [this](llvm::StringRef Path) { return readText(Path); };
  }
  /// The real paths that were read or looked for, and whose names are not those
  /// of code.
  std::set<std::string> otherFilesSought() const;

  /// \p Path and all that it may include from outside the system's folders.
  std::vector<const SourceFile *> closureOf(llvm::StringRef Path,
                                            const CompileFlags &Flags);
  /// The names in that closure which only the system has.
  std::set<std::string> systemHeadersOf(llvm::StringRef Path,
                                        const CompileFlags &Flags);
  /// Adds the project's folders in which the includes of \p Path are found.
  /// Of rival headers, one in a folder that the build has \p Spelled is meant.
  void addIncludeFolders(llvm::StringRef Path, CompileFlags &Flags,
                         llvm::ArrayRef<std::string> Spelled);
  /// Whether some file of the project lies in the folder or below it.
  bool isOwnFolder(llvm::StringRef Folder);
  /// Makes ordinary folders of the system folders that are the project's own.
  void claimOwnFolders(CompileFlags &Flags);

  /// The file outside the system's folders that is included, or null. An
  /// installed library that our declarations replace is not found.
  const SourceFile *resolve(const SourceFile &From, const Include &Included,
                            const CompileFlags &Flags);
  /// The same, but a toolkit that is named with -I is still not the project's.
  const SourceFile *resolveOwn(const SourceFile &From, const Include &Included,
                               const CompileFlags &Flags);
  /// For any other include: a text that is the same wherever it finds the same
  /// header, or "" if it finds none.
  std::string placeInSystem(llvm::StringRef Name, const CompileFlags &Flags);
  /// For an include that only Windows would find: a name that means the same
  /// here. Otherwise "".
  std::string respell(const SourceFile &From, const Include &Included,
                      const CompileFlags &Flags);
  /// The project's folder nearest to \p From that has the header, or "".
  llvm::StringRef folderOffering(llvm::StringRef Name, llvm::StringRef From,
                                 bool IgnoreCase = false);

private:
  using MissingInclude = llvm::function_ref<const SourceFile *(
      const SourceFile &From, const Include &)>;

  std::vector<const SourceFile *>
  walk(llvm::StringRef Path, const CompileFlags &Flags, MissingInclude Missing);
  const SourceFile *find(llvm::StringRef Folder, llvm::StringRef Name);
  const SourceFile *findIgnoringCase(llvm::StringRef Folder,
                                     llvm::StringRef Name);
  const SourceFile *resolveAsWindows(const SourceFile &From,
                                     const Include &Included,
                                     const CompileFlags &Flags);
  bool isReplaced(llvm::StringRef Folder, llvm::StringRef Name);
  bool isSystem(llvm::StringRef Name);

  std::string Root;
  const Toolchain &Tools;
  const Overlay Texts;
  const KeptSources *Kept;
  std::optional<std::set<std::string>> Listed;
  std::vector<std::string> Submodules;
  std::string GitRefusal;
  /// Both by names in lower case.
  llvm::StringMap<std::vector<std::string>> ByFileName;
  llvm::StringMap<llvm::StringMap<std::string>> EntriesByFolder;
  llvm::StringMap<bool> IsInstalled;
  llvm::StringMap<const SourceFile *> Read;
  llvm::StringMap<SourceFile> Fresh;
  llvm::StringMap<const SourceFile *> Probed;
  llvm::StringMap<bool> IsSystem;
  std::set<std::string> OtherTexts;
};

} // namespace launchlint

#endif
