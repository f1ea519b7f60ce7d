// Writes down what only a whole-project run can know, for the front ends that
// see one file at a time.
#include "Commands.h"
#include "Config/Paths.h"
#include "TidyFile.h"
#include "Workspace/AtomicFile.h"
#include "Workspace/TidyFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// A folder with this many centrally checked files is named as a whole.
constexpr size_t FilesForAFolder = 3;

namespace {
/// The functions that return with a launch's error unread, by their files.
struct Escapes {
  std::map<std::string, std::set<std::string>> Checked;
  std::set<std::string> UncheckedFiles;
};
} // namespace

static void addCheckedCode(const Escapes &Sorted, StringRef Root,
                           std::vector<TidyOption> &Options) {
  std::set<std::string> Paths;
  std::set<std::string> Functions;
  for (const auto &[File, Names] : Sorted.Checked) {
    const StringRef Folder = sys::path::parent_path(File);
    const auto IsInside = [&](const std::string &Other) {
      return isUnder(Other, Folder);
    };
    if (Folder != Root && none_of(Sorted.UncheckedFiles, IsInside) &&
        static_cast<size_t>(count_if(make_first_range(Sorted.Checked),
                                     IsInside)) >= FilesForAFolder)
      Paths.insert("./" + relativePath(Folder, Root).str());
    else
      Functions.insert(Names.begin(), Names.end());
  }
  Options.emplace_back("CheckedPaths", join(Paths, ";"));
  Options.emplace_back("CheckedFunctions", join(Functions, ";"));
}

static std::vector<TidyOption> optionsFound(Linter &Run, StringRef Root) {
  std::set<std::vector<unsigned>> TargetLists;
  std::map<std::string, unsigned> Macros;
  Escapes Sorted;
  std::set<std::string> Checkers;
  for (const auto &[Each, Result] : Run.verdicts().results()) {
    if (!Result.Launches.empty() && Each->IsCuda &&
        !is_contained(Result.Launches.front().Targets, FirstAmd))
      TargetLists.insert(Result.Launches.front().Targets);
    if (const std::string &Macro = Run.work().resultOf(*Each).CheckMacro;
        !Macro.empty())
      ++Macros[Macro];
    if (Each->Base)
      continue;
    Checkers.insert(Result.CheckFunctions.begin(), Result.CheckFunctions.end());
    for (const UnreadReturn &Way : Result.UnreadReturns)
      if (Way.IsReadElsewhere)
        Sorted.Checked[Way.File].insert(Way.Function);
      else
        Sorted.UncheckedFiles.insert(Way.File);
  }
  std::vector<TidyOption> Options;
  // The option would override the commands, so it is only for a common list.
  if (TargetLists.size() == 1)
    Options.emplace_back(
        "TargetArch",
        join(
            map_range(*TargetLists.begin(),
                      [](unsigned Number) {
                        return targetFor(Number).value_or(Target()).processor();
                      }),
            ","));
  if (!Macros.empty())
    Options.emplace_back("ErrorCheckMacro",
                         max_element(Macros, less_second())->first);
  Options.emplace_back("ErrorCheckFunctions", join(Checkers, ";"));
  addCheckedCode(Sorted, Root, Options);
  erase_if(Options,
           [](const TidyOption &Option) { return Option.second.empty(); });
  return Options;
}

static void printSnippets() {
  outs() << "\nFor .pre-commit-config.yaml:\n\n"
            "repos:\n"
            "  - repo: local\n"
            "    hooks:\n"
            "      - id: launchlint\n"
            "        name: launchlint\n"
            "        entry: launchlint --affected\n"
            "        language: system\n"
            "        files: \\.(cu|cuh|hip|h|hpp|c|cc|cpp|cxx)$\n"
            "        require_serial: true\n"
            "        verbose: true\n"
            "\nFor CI, as a step in GitHub Actions and as a job in GitLab:\n\n"
            "- run: launchlint --format=github\n\n"
            "launchlint:\n"
            "  script: launchlint\n";
}

Status runInit(const Arguments &Args, Workspace &Project) {
  Linter Run(Project, Args.Schedule, {});
  const Outcome Result = Run.run();
  const Presenter Show(Project.tree(), Project.anchor());
  const std::string Path = Project.root() + "/.clang-tidy";
  if (interruption() != 0 || (printErrors(Result.Failures, Show) &&
                              !Project.settingsOf(Path).Problem.empty()))
    return Failed;

  const auto Existing = MemoryBuffer::getFile(Path);
  // A new file would hide the one above it.
  const bool Inherits =
      !Existing &&
      expectedToOptional(readTidyOptions(Project.root(), Project.tree()))
          .value_or(clang::tidy::ClangTidyOptions())
          .Checks;
  const std::string Old = Existing   ? (*Existing)->getBuffer().str()
                          : Inherits ? "InheritParentConfig: true\n"
                                     : "";
  const std::vector<TidyOption> Options = optionsFound(Run, Project.root());
  Expected<std::string> New = extendTidyFile(Old, Options);
  if (!New) {
    outs() << cantFail(extendTidyFile("", Options));
    return failure(Path + " was left as it is: " + toString(New.takeError()) +
                   "; add the lines above by hand");
  }
  const bool IsSame =
      Existing && StringRef(*New).rtrim() == StringRef(Old).rtrim();
  if (Error Bad = IsSame ? Error::success() : writeAtomically(Path, *New))
    return Bad;
  outs() << (IsSame     ? "Nothing to add to "
             : Existing ? "Updated "
                        : "Wrote ")
         << Show.shortened(Path) << ".\n";
  printSnippets();
  return Result.Failures.empty() ? Clean : Failed;
}

} // namespace launchlint
