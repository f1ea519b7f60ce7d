#include "Project/Scheduler.h"

#include "Config/Paths.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

void Scheduler::keep(const ParseJob &Done, UnitResult Result) {
  if (!Result.Failure.empty())
    FailuresByFile[Done.Source->File] = Result.Failure;
  if (Result.Failure.empty() && Stored.isPersistent()) {
    append_range(Result.Dependencies,
                 Layers.sourcesOf(Done.Request.Precompiled));
    Stored.store(Done.Key, Result);
  }
  Result.Dependencies = {};
  *Results[Done.Source] = std::move(Result);
}

ParseJob Scheduler::jobFor(const Unit &Each) {
  SourceTree &Tree = Project.tree();
  ParseRequest Request{
      .File = Each.File,
      .Directory = Each.Directory,
      .Command = Project.toolchain().commandFor(Each.Flags, Each.IsCuda),
      .InFull = Opts.ParseInFull};
  StandIns Generated(Tree, Each.File, Each.Flags, Request.Command,
                     Each.Assumed);
  Request.Generated = Generated.filesIn(GeneratedFolder);
  Request.MacrosIfNeeded = Each.MacrosIfNeeded;
  const std::vector<std::string> First =
      Generated.argumentsFor(GeneratedFolder);
  Request.Command.Project.insert(Request.Command.Project.begin(), First.begin(),
                                 First.end());
  Request.Edited = &Tree.overlay();
  // An overlaid file gets an entry of its own, beside that of the file on disk.
  bool IsOverlaid = false;
  // These paths do not move with the checkout.
  std::vector<std::string> Fixed;
  std::vector<std::string> Inputs = Request.Command.all();
  for (const SourceFile *File : Tree.closureOf(Each.File, Each.Flags)) {
    // A precompiled header was looked for in the folders of another file.
    Inputs.push_back(File->Path);
    if (!isUnder(File->Path, Project.anchor()) ||
        any_of(File->Includes, [](const Include &Included) {
          return sys::path::is_absolute(Included.Name);
        }))
      Fixed.push_back(File->Path);
    IsOverlaid |= Tree.overlay().contains(File->Path);
    if (File->HasSystemPragma && Tree.files().contains(File->Path))
      Request.Claimed.push_back(File->Path);
  }

  Inputs.insert(Inputs.end(),
                {Each.File, Each.Directory, Each.Configured->Digest,
                 itostr(Opts.ParseInFull), itostr(Opts.DescribeLaunches),
                 itostr(static_cast<int>(Opts.FindLimits)),
                 itostr(static_cast<int>(Opts.Comments)), itostr(IsOverlaid),
                 itostr(Each.Flags.SuitsNewer)});
  for (const Target &T : Each.Flags.Targets)
    Inputs.push_back(T.name());
  for (const auto &Texts : {Request.Generated, Request.MacrosIfNeeded})
    for (const auto &[Name, Text] : Texts)
      Inputs.insert(Inputs.end(), {Name, Text});
  append_range(Inputs, Request.Claimed);
  for (std::string &Input : Inputs)
    Input = withoutCheckout(Input, Project.anchor());
  append_range(Inputs, Fixed);
  Inputs.push_back(serialise(Told[&Each], Project.anchor()));
  return {&Each, std::move(Request), std::move(Generated),
          Stored.keyFor(Inputs)};
}

bool Scheduler::tell(const Unit &Each, ValueSummary Values) {
  if (serialise(Values) == serialise(Told[&Each]))
    return false;
  Told[&Each] = std::move(Values);
  Outdated.insert(&Each);
  return true;
}

void Scheduler::run(ArrayRef<const Unit *> Units) {
  std::vector<ParseJob> Jobs;
  for (const Unit *Each : Units) {
    if (!Results.try_emplace(Each, std::make_unique<UnitResult>()).second &&
        !Outdated.erase(Each))
      continue;
    ParseJob Wanted = jobFor(*Each);
    if (std::optional<UnitResult> Known = Stored.load(Wanted.Key)) {
      Known->Dependencies = {};
      *Results[Each] = std::move(*Known);
    } else {
      Jobs.push_back(std::move(Wanted));
      Parsed.insert(Each);
    }
  }
  for (ParseJob &Each : Jobs) {
    if (Stored.isPersistent() && Jobs.size() <= limitOf(Tuning::EditedFiles) &&
        (Project.tree().overlay().contains(Each.Source->File) ||
         Stored.has(Each.Key)))
      Edited.insert(Each.Source);
    Each.IsEdited = Edited.contains(Each.Source);
  }
  parse(Jobs, [&](const ParseJob &Done, UnitResult Result) {
    keep(Done, std::move(Result));
  });
}

std::vector<UnitResult> Scheduler::tryOut(ArrayRef<const Unit *> Units,
                                          const Overlay &Texts) {
  std::vector<ParseJob> Jobs;
  for (const Unit *Each : Units)
    Jobs.emplace_back(jobFor(*Each)).Request.Edited = &Texts;
  std::vector<UnitResult> Tried(Units.size());
  parse(Jobs, [&](const ParseJob &Done, UnitResult Result) {
    Tried[find(Units, Done.Source) - Units.begin()] = std::move(Result);
  });
  return Tried;
}

std::string Scheduler::failureOf(StringRef File) const {
  return FailuresByFile.contains(File) ? FailuresByFile.lookup(File)
                                       : Project.commandProblems().lookup(File);
}

void Scheduler::parse(std::vector<ParseJob> &Jobs,
                      function_ref<void(const ParseJob &, UnitResult)> Finish) {
  if (!Opts.ParseInFull)
    Layers.prepare(Jobs);

  // Large files go first, so that no worker is left alone with one at the end.
  stable_sort(Jobs, [&](const ParseJob &A, const ParseJob &B) {
    return Project.tree().read(A.Source->File).text().size() >
           Project.tree().read(B.Source->File).text().size();
  });
  lintInWorkers(Jobs, Finish);
}

void Scheduler::lintInWorkers(
    ArrayRef<ParseJob> Jobs,
    function_ref<void(const ParseJob &, UnitResult)> Finish) {
  size_t Finished = 0;
  std::vector<ParseJob> Again;
  runInWorkers(
      Jobs.size(), Opts.Limits,
      [&](size_t Index) {
        const Unit &Source = *Jobs[Index].Source;
        Options Analysis = Source.Configured->Analysis;
        Analysis.Targets = Source.Flags.Targets;
        Analysis.SuitsNewerTargets = Source.Flags.SuitsNewer;
        Analysis.Imported = Told.lookup(&Source);
        Analysis.DescribeLaunches = Opts.DescribeLaunches;
        Analysis.FindLimits = Opts.FindLimits;
        const auto Start = std::chrono::steady_clock::now();
        const UnitResult Result =
            lintUnit(Jobs[Index].Request, std::move(Analysis), Opts.Comments);
        // Workers' standard error is shown only with LAUNCHLINT_DEBUG.
        errs() << formatv("{0,6:ms} {1}\n",
                          std::chrono::steady_clock::now() - Start, Source.File)
                      .str();
        return serialise(Result);
      },
      [&](size_t Index, Expected<std::string> Output) {
        UnitResult Result = Output ? deserialise(*Output).value_or(UnitResult{
                                         "its worker's answer was damaged"})
                                   : UnitResult{toString(Output.takeError())};
        // Clang is less robust when it reads back code that had errors.
        if (Result.Failure.starts_with(ParserCrashed) &&
            !Jobs[Index].Request.Precompiled.empty()) {
          errs() << (std::getenv("LAUNCHLINT_DEBUG")
                         ? "crashed with precompiled headers\n"
                         : "");
          ParseRequest &Plain = Again.emplace_back(Jobs[Index]).Request;
          Plain.Precompiled = Plain.PrecompiledLibraries = "";
        } else {
          Finish(Jobs[Index], std::move(Result));
        }
        if (Opts.Progress)
          Opts.Progress(++Finished, Jobs.size(), Jobs[Index].Source->File);
      });
  if (!Again.empty())
    lintInWorkers(Again, Finish);
}

} // namespace launchlint
