// A project as it lies on disk: its files, and how each is to be parsed.
#ifndef LAUNCHLINT_WORKSPACE_WORKSPACE_H
#define LAUNCHLINT_WORKSPACE_WORKSPACE_H

#include "Command/BuildFiles.h"
#include "Command/Database.h"
#include "Config/Baseline.h"
#include "Config/Settings.h"
#include "Lower/Lower.h"
#include "Workspace/BuildMacros.h"
#include "llvm/Support/Regex.h"

namespace launchlint {

/// What the command line says about the project.
struct WorkspaceOptions {
  std::vector<std::string> Paths;
  std::string DatabasePath;
  std::vector<std::string> Excludes;
  std::string Checks;
  std::vector<Target> Targets;
  std::string ResourcesFile;
  std::vector<std::string> CompilerFlags;
  bool UseToolkit = true;
  Overlay Texts;
  const KeptSources *Kept = nullptr;
};

/// The .clang-tidy files of a folder, with the command line on top.
struct FolderSettings : Settings {
  /// Why they cannot be used, or "".
  std::string Problem;
  std::vector<std::string> ExtraArgsBefore, ExtraArgs;
  /// Each only if it is set.
  std::optional<llvm::Regex> HeaderFilter, ExcludeHeaderFilter;
};

/// One file with one way to compile it.
struct Unit {
  std::string File;
  std::string Directory;
  CompileFlags Flags;
  bool IsCuda = false;
  const FolderSettings *Configured = nullptr;
  /// The database has its command, so nothing about it is guessed.
  bool IsListed = false;
  /// All the macros that we define for it.
  MacroSet Assumed;
  /// What the build's files define, perhaps for other sources only.
  MacroTexts MacrosIfNeeded;
  /// For a variant: the unit that it differs from, and the macros by which.
  const Unit *Base = nullptr;
  MacroSet Guessed;
  /// For the GPU's pass: the kernels that are wanted of it, by their mangled
  /// names.
  std::vector<std::string> Kernels;
  PassKind Pass = PassKind::Host;
};

class Workspace {
public:
  static llvm::Expected<std::unique_ptr<Workspace>>
  open(const WorkspaceOptions &Opts);
  /// The same project, with another selection and other texts.
  llvm::Expected<std::unique_ptr<Workspace>>
  reopen(const std::set<std::string> &Files, Overlay Texts) const;

  /// The sources and headers that were asked for and are not excluded.
  const std::set<std::string> &selection() const { return Selected; }
  /// Adds a file that was not asked for, unless it is left out.
  void extendSelection(const std::string &File);
  /// None if the file is not fit to be parsed; problems() then says why.
  llvm::ArrayRef<Unit> unitsOf(llvm::StringRef File);
  /// \p Base with more macros. It lives as long as the workspace.
  const Unit &variantOf(const Unit &Base, const MacroSet &Guessed);
  /// \p Host as the GPU's pass for this capability sees it.
  const Unit &devicePassOf(const Unit &Host, unsigned Capability, PassKind Pass,
                           llvm::ArrayRef<std::string> Kernels);

  const FolderSettings &settingsOf(llvm::StringRef File);
  /// The same, but a file outside the project falls under the root's.
  const FolderSettings &rulesFor(llvm::StringRef File);
  /// Whether the user leaves the file out.
  bool isExcluded(llvm::StringRef File);
  /// Whether the user leaves it out of this check alone.
  bool isExcludedFrom(llvm::StringRef Check, llvm::StringRef File) {
    return rulesFor(File).excludesFrom(Check, File);
  }
  /// Whether the command line names the file itself, not a folder above it.
  bool isNamed(llvm::StringRef File) const { return Named.contains(File); }
  /// Whether the user, or git, leaves the file out.
  bool isLeftOut(llvm::StringRef File);
  /// The project's files in the database, whatever git thinks of them.
  const std::set<std::string> &compiledFiles() const { return Compiled; }

  /// One line for each file or setting that could not be used.
  const std::set<std::string> &problems() const { return Problems; }
  /// Those that concern one file's command, by the file.
  const llvm::StringMap<std::string> &commandProblems() const {
    return CommandProblems;
  }

  const std::string &root() const { return Root; }
  const std::string &anchor() const { return Anchor; }
  const Database &database() const { return Commands; }
  /// "" if there is none.
  const std::string &databasePath() const { return DatabasePath; }
  const Toolchain &toolchain() const { return Tools; }
  SourceTree &tree() { return Tree; }

private:
  Workspace(const WorkspaceOptions &Opts, std::string Root);

  llvm::Error load();
  void select(llvm::StringRef Path);

  bool isFilteredOut(llvm::StringRef File);
  llvm::Error configure(llvm::StringRef Folder, FolderSettings &Into);
  llvm::Expected<std::vector<Unit>> makeUnits(const std::string &File);
  CompileFlags borrowedFlags(llvm::StringRef File, bool IsCuda);
  const SpelledBuild &buildOf(llvm::StringRef File);
  bool isDatabaseAhead() const;
  void guessCommand(Unit &Each);

  const WorkspaceOptions Opts;
  const std::string Root;
  const std::string Anchor;
  const Toolchain Tools;
  SourceTree Tree;
  Database Commands;
  std::string DatabasePath;
  std::set<std::string> Compiled;
  CompileFlags UserFlags;
  PathGlobs Excluded;
  std::set<std::string> Selected;
  std::set<std::string> Problems;
  llvm::StringMap<std::string> CommandProblems;
  llvm::StringSet<> Named;
  llvm::StringMap<FolderSettings> SettingsByFolder;
  llvm::StringMap<const FolderSettings *> SettingsInForce;
  llvm::StringMap<std::vector<Unit>> UnitsByFile;
  std::map<std::pair<const Unit *, MacroSet>, Unit> Variants;
  std::map<std::tuple<const Unit *, unsigned, std::vector<std::string>>, Unit>
      DevicePasses;
  llvm::StringMap<SpelledBuild> BuildsByFolder;
};

} // namespace launchlint

#endif
