// The C, C++ and CUDA files of a project, and how they include each other.
#ifndef LAUNCHLINT_PROJECT_SOURCETREE_H
#define LAUNCHLINT_PROJECT_SOURCETREE_H

#include "Command/Toolchain.h"
#include "Frontend/Lexical.h"
#include "llvm/Support/MemoryBuffer.h"
#include <set>

namespace launchlint {

struct SourceFile {
  std::string Path;
  /// Why it cannot be read as source, or "".
  std::string Problem;
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  std::vector<Include> Includes;
  bool MayLaunch = false;

  llvm::StringRef text() const { return Buffer ? Buffer->getBuffer() : ""; }
};

/// The sources and headers under \p Folder that git does not ignore, by their
/// real paths. Submodules are added to \p Nested instead.
std::set<std::string> listSources(llvm::StringRef Folder,
                                  std::vector<std::string> *Nested = nullptr);

class SourceTree {
public:
  /// Reads nothing until it is asked.
  SourceTree(std::string Root, const Toolchain &Tools)
      : Root(std::move(Root)), Tools(Tools) {}

  const std::set<std::string> &files();
  const SourceFile &read(llvm::StringRef Path);

  /// \p Path and all that it may include from outside the system's folders.
  std::vector<const SourceFile *> closureOf(llvm::StringRef Path,
                                            const CompileFlags &Flags);
  /// The names in that closure which only the system has.
  std::set<std::string> systemHeadersOf(llvm::StringRef Path,
                                        const CompileFlags &Flags);
  /// Adds the project's folders in which the includes of \p Path are found.
  void addIncludeFolders(llvm::StringRef Path, CompileFlags &Flags);

private:
  using MissingInclude = llvm::function_ref<const SourceFile *(
      const SourceFile &From, const Include &)>;

  std::vector<const SourceFile *>
  walk(llvm::StringRef Path, const CompileFlags &Flags, MissingInclude Missing);
  const SourceFile *find(llvm::StringRef Folder, llvm::StringRef Name);
  const SourceFile *resolve(const SourceFile &From, const Include &Included,
                            const CompileFlags &Flags);
  llvm::StringRef folderOffering(llvm::StringRef Name, llvm::StringRef From);

  std::string Root;
  const Toolchain &Tools;
  std::optional<std::set<std::string>> Listed;
  std::vector<std::string> Submodules;
  llvm::StringMap<std::vector<std::string>> ByFileName;
  llvm::StringMap<SourceFile> Read;
  llvm::StringMap<const SourceFile *> Probed;
  llvm::StringMap<bool> IsSystem;
};

} // namespace launchlint

#endif
