#include "Project/Scheduler.h"

#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <sys/time.h>

using namespace llvm;

namespace launchlint {

void Scheduler::precompilePreludes(std::vector<Job> &Jobs) {
  std::map<std::vector<std::string>, std::vector<Job *>> ByPrelude;
  for (Job &Each : Jobs)
    ByPrelude[Each.Request.Command.Prelude].push_back(&Each);
  std::map<std::string, std::vector<Job *>> ByKey;
  std::map<std::string, std::vector<std::string>> Commands;
  for (const auto &[Prelude, Users] : ByPrelude) {
    std::vector<HeaderSet> Included;
    for (const Job *User : Users) {
      Included.push_back(Project.tree().systemHeadersOf(User->Source->File,
                                                        User->Source->Flags));
      User->Generated.adjust(Included.back(), Project.tree());
    }
    SharedHeaders &Shared = SharedByPrelude[Prelude];
    for (const auto [User, Own, Common] :
         zip(Users, Included, Shared.choose(Included))) {
      // A file that is being edited will be parsed again and again.
      const bool IsEdited =
          Stored.isPersistent() && Jobs.size() == 1 &&
          Project.tree().overlay().contains(User->Source->File);
      const HeaderSet Headers = IsEdited ? costlyOf(Own) : Common;
      std::vector<std::string> Command = Prelude;
      for (const std::string &Name : Headers)
        Command.push_back("--include=" + Name);
      if (!User->Source->IsCuda && Headers.empty())
        continue;
      const std::string Key = Stored.keyFor(Command);
      ByKey[Key].push_back(User);
      Commands[Key] = std::move(Command);
    }
  }

  std::vector<std::string> Missing;
  for (const auto &[Key, Users] : ByKey) {
    const std::string Path = Stored.pathFor(Key, ".pch");
    if (Preludes.contains(Path) || Path.empty())
      continue;
    if (std::optional<UnitResult> Made = Stored.load(Key)) {
      utimes(Path.c_str(), nullptr);
      Made->Dependencies.pop_back();
      Preludes[Path] = std::move(Made->Dependencies);
    } else if (SharedByPrelude[Users.front()->Request.Command.Prelude]
                       .fileCount() > 1 ||
               (Stored.isPersistent() && Jobs.size() == 1)) {
      Missing.push_back(Key);
    }
  }
  runInWorkers(
      Missing.size(), Opts.Limits,
      [&](size_t Index) {
        const auto Files = makeIntrusiveRefCnt<SourceView>();
        const std::string Path = Stored.pathFor(Missing[Index], ".pch");
        UnitResult Made;
        Made.Failure =
            toString(precompile(Commands[Missing[Index]], Path, Files));
        errs() << "precompiled " + join(Commands[Missing[Index]], " ") + ": " +
                      (Made.Failure.empty() ? "ok" : Made.Failure) + "\n";
        // The file is its own last dependency, so that damage to it is noticed.
        Made.Dependencies = Files->dependencies();
        Made.Dependencies.push_back(probe(Path, true));
        return serialise(Made);
      },
      [&](size_t Index, Expected<std::string> Output) {
        auto &Sources = Preludes[Stored.pathFor(Missing[Index], ".pch")];
        std::optional<UnitResult> Made =
            deserialise(expectedToOptional(std::move(Output)).value_or(""));
        if (!Made || !Made->Failure.empty())
          return;
        Stored.store(Missing[Index], *Made);
        Made->Dependencies.pop_back();
        Sources = std::move(Made->Dependencies);
      });

  for (const auto &[Key, Users] : ByKey)
    if (const auto Made = Preludes.find(Stored.pathFor(Key, ".pch"));
        Made != Preludes.end() && Made->second)
      for (Job *User : Users)
        User->Request.Precompiled = Made->first;
}

void Scheduler::keep(const Job &Done, UnitResult Result) {
  if (!Result.Failure.empty())
    FailuresByFile[Done.Source->File] = Result.Failure;
  if (Result.Failure.empty() && Stored.isPersistent()) {
    if (const auto &Sources = Preludes[Done.Request.Precompiled])
      append_range(Result.Dependencies, *Sources);
    Stored.store(Done.Key, Result);
  }
  Result.Dependencies = {};
  *Results[Done.Source] = std::move(Result);
}

Scheduler::Job Scheduler::jobFor(const Unit &Each) {
  SourceTree &Tree = Project.tree();
  ParseRequest Request{Each.File, Each.Directory,
                       Project.toolchain().commandFor(Each.Flags, Each.IsCuda),
                       "", Opts.ParseInFull};
  StandIns Generated(Tree, Each.File, Each.Flags, Request.Command,
                     Each.Assumed);
  Request.Generated = Generated.filesIn(GeneratedFolder);
  Request.MacrosIfNeeded = Each.MacrosIfNeeded;
  const std::vector<std::string> First =
      Generated.argumentsFor(GeneratedFolder);
  Request.Command.Project.insert(Request.Command.Project.begin(), First.begin(),
                                 First.end());
  Request.Edited = Tree.overlay();
  // An overlaid file gets an entry of its own, beside that of the file on disk.
  bool IsOverlaid = false;
  // These paths do not move with the checkout.
  std::vector<std::string> Fixed;
  for (const SourceFile *File : Tree.closureOf(Each.File, Each.Flags)) {
    if (!isUnder(File->Path, Project.anchor()) ||
        any_of(File->Includes, [](const Include &Included) {
          return sys::path::is_absolute(Included.Name);
        }))
      Fixed.push_back(File->Path);
    IsOverlaid |= Tree.overlay().contains(File->Path);
    if (File->HasSystemPragma && Tree.files().contains(File->Path))
      Request.Claimed.push_back(File->Path);
  }

  std::vector<std::string> Inputs = Request.Command.all();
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
  std::vector<Job> Jobs;
  for (const Unit *Each : Units) {
    if (!Results.try_emplace(Each, std::make_unique<UnitResult>()).second &&
        !Outdated.erase(Each))
      continue;
    Job Wanted = jobFor(*Each);
    if (std::optional<UnitResult> Known = Stored.load(Wanted.Key)) {
      Known->Dependencies = {};
      *Results[Each] = std::move(*Known);
    } else {
      Jobs.push_back(std::move(Wanted));
      Parsed.insert(Each);
    }
  }
  parse(Jobs, [&](const Job &Done, UnitResult Result) {
    keep(Done, std::move(Result));
  });
}

std::vector<UnitResult> Scheduler::tryOut(ArrayRef<const Unit *> Units,
                                          const Overlay &Texts) {
  std::vector<Job> Jobs;
  for (const Unit *Each : Units)
    Jobs.emplace_back(jobFor(*Each)).Request.Edited = Texts;
  std::vector<UnitResult> Tried(Units.size());
  parse(Jobs, [&](const Job &Done, UnitResult Result) {
    Tried[find(Units, Done.Source) - Units.begin()] = std::move(Result);
  });
  return Tried;
}

std::string Scheduler::failureOf(StringRef File) const {
  return FailuresByFile.contains(File) ? FailuresByFile.lookup(File)
                                       : Project.commandProblems().lookup(File);
}

void Scheduler::parse(std::vector<Job> &Jobs,
                      function_ref<void(const Job &, UnitResult)> Finish) {
  if (!Opts.ParseInFull)
    precompilePreludes(Jobs);

  // Large files go first, so that no worker is left alone with one at the end.
  stable_sort(Jobs, [&](const Job &A, const Job &B) {
    return Project.tree().read(A.Source->File).text().size() >
           Project.tree().read(B.Source->File).text().size();
  });
  size_t Finished = 0;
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
        Finish(Jobs[Index], Output ? deserialise(*Output).value_or(UnitResult{
                                         "its worker's answer was damaged"})
                                   : UnitResult{toString(Output.takeError())});
        if (Opts.Progress)
          Opts.Progress(++Finished, Jobs.size(), Jobs[Index].Source->File);
      });
}

} // namespace launchlint
