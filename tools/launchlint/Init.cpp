// Sets a project up: its checks, its baseline, the hook and a CI job, and what
// only a whole-project run can know, for the front ends that see one file at a
// time.
#include "Automation.h"
#include "Commands.h"
#include "Config/Matching.h"
#include "Config/Paths.h"
#include "Driver/Accepted.h"
#include "TidyFile.h"
#include "Workspace/AtomicFile.h"
#include "Workspace/TidyFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// A folder with this many centrally checked files is named as a whole.
constexpr size_t FilesForAFolder = 3;
constexpr StringLiteral BaselineName = "launchlint-baseline.json";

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

static std::vector<StringRef> risksThatSuit(ArrayRef<LaunchRecord> Launches) {
  std::vector<StringRef> Risks{"cuda-risk-unbounded", "cuda-risk-maybe-empty",
                               "cuda-risk-index-overflow"};
  const bool HasTensors =
      any_of(Launches, std::mem_fn(&LaunchRecord::ServesTensors));
  if (HasTensors || any_of(Launches, std::mem_fn(&LaunchRecord::HasStream)))
    Risks.emplace_back("cuda-risk-default-stream");
  if (HasTensors)
    append_values(Risks, "cuda-risk-wrong-device", "cuda-risk-strided-tensor");
  return Risks;
}

namespace {

class Setup {
public:
  Setup(const Arguments &Args, Workspace &Project)
      : Args(Args), Project(Project), Show(Project.tree(), Project.anchor()),
        TidyPath(Project.root() + "/.clang-tidy") {}

  Status run();

private:
  Expected<std::string> tidyText(ArrayRef<TidyOption> Options,
                                 ArrayRef<StringRef> Risks);
  Expected<bool> recordFindings(const std::string &Path,
                                const std::string &TidyText);
  Error write(const std::string &Path, StringRef Text);
  Error add(const Addition &Wanted);
  Error automate();

  const Arguments &Args;
  Workspace &Project;
  const Presenter Show;
  const std::string TidyPath;
  std::vector<std::string> Written;
  /// What is left to the user.
  std::vector<std::string> Steps;
};

} // namespace

Error Setup::write(const std::string &Path, StringRef Text) {
  const auto Existing = MemoryBuffer::getFile(Path);
  if (Existing && (*Existing)->getBuffer().rtrim() == Text.rtrim()) {
    outs() << "Nothing to add to " << Show.shortened(Path) << ".\n";
    return Error::success();
  }
  if (const std::error_code Bad =
          sys::fs::create_directories(sys::path::parent_path(Path)))
    return failure(Path + ": " + Bad.message());
  if (Error Bad = writeAtomically(Path, Text))
    return Bad;
  Written.push_back(Show.shortened(Path));
  outs() << (Existing ? "Updated " : "Wrote ") << Written.back() << ".\n";
  return Error::success();
}

Expected<std::string> Setup::tidyText(ArrayRef<TidyOption> Options,
                                      ArrayRef<StringRef> Risks) {
  const auto Existing = MemoryBuffer::getFile(TidyPath);
  const std::optional<std::string> Checks =
      expectedToOptional(readTidyOptions(Project.root(), Project.tree()))
          .value_or(clang::tidy::ClangTidyOptions())
          .Checks;
  const std::vector<StringRef> Open = risksLeftOpen(Checks.value_or(""), Risks);
  // A new file would hide the one above it.
  Expected<std::string> New =
      extendTidyFile(Existing ? (*Existing)->getBuffer()
                     : Checks ? "InheritParentConfig: true\n"
                              : "",
                     Options, Open);
  if (New)
    return New;
  outs() << cantFail(extendTidyFile("", Options, Open));
  return failure(TidyPath + " was left as it is: " + toString(New.takeError()) +
                 "; add the lines above by hand");
}

/// Lints the whole project as it is about to be configured, and writes the
/// baseline unless there is one. Says whether all files could be analysed.
Expected<bool> Setup::recordFindings(const std::string &Path,
                                     const std::string &TidyText) {
  Expected<std::unique_ptr<Workspace>> Configured =
      Project.reopen({Project.root()}, {{TidyPath, TidyText}});
  if (!Configured)
    return Configured.takeError();
  // As a plain run has it, which then finds its verdicts in the cache.
  ScheduleOptions Schedule = Args.Schedule;
  Schedule.FindLimits = LimitSearch::Upper;
  Outcome Result = Linter(**Configured, Schedule, {}).run();
  if (interruption() != 0 || printErrors(Result.Failures, Show))
    return false;
  Baseline Entries;
  if (!sys::fs::exists(Path)) {
    for (const Finding &Found : Result.Problems)
      addToBaseline(Found, Project.anchor(), Entries);
    if (!Entries.empty())
      Steps.push_back("The baseline accepts " +
                      counted(Entries.size(), "finding") +
                      ", which `launchlint --no-baseline` shows.");
    if (Error Bad = write(Path, baselineText(Entries)))
      return Bad;
    return true;
  }
  if (Error Bad = readBaseline(Path).moveInto(Entries))
    return Bad;
  outs() << "Kept " << Show.shortened(Path) << ".\n";
  dropMatched(Result.Problems, Entries, Project.anchor());
  if (!Result.Problems.empty())
    Steps.push_back(
        "Mend the " + counted(Result.Problems.size(), "finding") +
        " that the baseline lacks, or run `launchlint --write-baseline " +
        Show.shortened(Path) + "`.");
  return true;
}

Error Setup::add(const Addition &Wanted) {
  if (!Wanted.Text)
    Steps.push_back("Add this to " + Show.shortened(Wanted.Path) +
                    ", whose layout launchlint cannot add to:\n\n" +
                    Wanted.Snippet);
  else if (Error Bad = write(Wanted.Path, *Wanted.Text))
    return Bad;
  if (!Wanted.Step.empty())
    Steps.push_back(Wanted.Step);
  return Error::success();
}

Error Setup::automate() {
  if (Error Bad = add(hookFor(Project.anchor(), Args.Wheel)))
    return Bad;
  if (Error Bad = add(jobFor(Project.anchor(), Args.Wheel)))
    return Bad;
  if (!Written.empty())
    Steps.push_back("Commit " + join(Written, ", ") + ".");
  if (!Steps.empty())
    outs() << "\nWhat remains:\n";
  for (const std::string &Step : Steps)
    outs() << "- " << Step << "\n";
  return Error::success();
}

Status Setup::run() {
  Linter Run(Project, Args.Schedule, {});
  const Outcome Result = Run.run();
  const FolderSettings &Given = Project.settingsOf(TidyPath);
  if (interruption() != 0 ||
      (printErrors(Result.Failures, Show) && !Given.Problem.empty()))
    return Failed;

  std::vector<TidyOption> Options = optionsFound(Run, Project.root());
  // Without a baseline, more checks would only fail the next commit.
  const bool IsFull = !Args.ConfigOnly && Result.Failures.empty();
  if (IsFull && Given.BaselineFile.empty())
    Options.emplace_back("Baseline", BaselineName);
  Expected<std::string> Text =
      tidyText(Options, IsFull ? risksThatSuit(Result.Launches)
                               : std::vector<StringRef>());
  if (!Text)
    return Text.takeError();
  if (IsFull) {
    Expected<bool> IsRecorded = recordFindings(
        Given.BaselineFile.empty() ? absolutePath(BaselineName, Project.root())
                                   : Given.BaselineFile,
        *Text);
    if (!IsRecorded)
      return IsRecorded.takeError();
    if (!*IsRecorded)
      return failure(
          "nothing was written, as the baseline would be incomplete");
  }
  if (Error Bad = write(TidyPath, *Text))
    return Bad;
  if (Args.ConfigOnly)
    return Result.Failures.empty() ? Clean : Failed;
  if (!IsFull)
    return failure("a baseline would be incomplete, so the rest was not set "
                   "up; mend or exclude the files above, and run init again");
  if (Error Bad = automate())
    return Bad;
  return Clean;
}

Status runInit(const Arguments &Args, Workspace &Project) {
  // pip would look any other word up in a registry, where launchlint is not.
  if (const StringRef Wheel = Args.Wheel;
      !Wheel.empty() &&
      (Wheel.starts_with("-") || printable(Wheel) != Wheel ||
       !Wheel.substr(0, Wheel.find_first_of("?#")).ends_with(".whl")))
    return failure("--wheel: '" + Wheel +
                   "' is not the URL or the path of a .whl file");
  return Setup(Args, Project).run();
}

} // namespace launchlint
