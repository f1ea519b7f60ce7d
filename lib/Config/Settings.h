// The options in .clang-tidy, as every front end reads them.
#ifndef LAUNCHLINT_CONFIG_SETTINGS_H
#define LAUNCHLINT_CONFIG_SETTINGS_H

#include "Config/Paths.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "launchlint/Analysis.h"
#include "llvm/Support/GlobPattern.h"

namespace launchlint {

/// Globs that match a file, or a folder above it.
class PathGlobs {
public:
  /// A glob with a slash starts at \p Base; one without matches at any depth.
  llvm::Error add(llvm::StringRef Glob, llvm::StringRef Base);
  bool matches(llvm::StringRef Path) const;

private:
  struct Pattern {
    /// GlobPattern refers to its text.
    std::shared_ptr<std::string> Text;
    llvm::GlobPattern Compiled;
    std::string Base;
  };
  std::vector<Pattern> Patterns;
};

struct Settings {
  /// All but Checks and what depends on the front end.
  Options Analysis;
  PathGlobs Exclude;
  /// From `CHECK.Exclude`.
  llvm::StringMap<PathGlobs> ExcludeByCheck;
  std::string BaselineFile;
  std::string ResourcesFile;
  /// The options that were given, by name.
  std::map<std::string, std::string> Given;
  /// The same as text.
  std::string Digest;

  bool excludesFrom(llvm::StringRef Check, llvm::StringRef Path) const {
    const auto Globs = ExcludeByCheck.find(Check);
    return Globs != ExcludeByCheck.end() && Globs->second.matches(Path);
  }
};

llvm::ArrayRef<llvm::StringLiteral> optionNames();

/// Reads our options, global or under any of our checks. A relative path starts
/// at the .clang-tidy, from \p Folder up, that names the option.
llvm::Expected<Settings> readSettings(const clang::tidy::ClangTidyOptions &Tidy,
                                      llvm::StringRef Folder,
                                      FileReader Read = readTextFile);

llvm::Expected<ResourceTable> readResources(llvm::StringRef Path,
                                            FileReader Read = readTextFile);

/// The globs of \p Configured, arranged so that our defaults stay on unless it
/// speaks of our checks.
std::string withDefaultChecks(llvm::StringRef Configured);
/// An error for a glob that looks like ours and matches none of our checks.
llvm::Error validateChecks(llvm::StringRef Globs);

} // namespace launchlint

#endif
