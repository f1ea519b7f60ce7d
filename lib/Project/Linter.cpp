#include "Project/Linter.h"
#include "Config/Paths.h"
#include "Project/Guesses.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

bool Linter::mayLaunch(const Unit &Each) {
  const std::vector<const SourceFile *> Closure =
      Project.tree().closureOf(Each.File, Each.Flags);
  // A CUDA source is also read in case it pastes a macro's name together.
  const auto MayHideOne = [](const SourceFile *File) {
    return File->MayLaunch || File->HasComputedInclude ||
           !File->Problem.empty();
  };
  return Closure.front()->MayLaunch || mayReachALaunch(Closure) ||
         (Each.IsCuda && !isHeaderName(Each.File) &&
          any_of(Closure, MayHideOne));
}

/// Nearest first.
std::vector<const Unit *> Linter::includersOf(const std::string &Header) {
  std::vector<const Unit *> Includers;
  const SourceFile *Wanted = &Project.tree().read(Header);
  for (const std::string &File : Project.tree().files())
    if (isSourceName(File) && File != Header && !Project.isLeftOut(File))
      for (const Unit &Each : Project.unitsOf(File))
        if (is_contained(Project.tree().closureOf(File, Each.Flags), Wanted))
          Includers.push_back(&Each);
  stable_sort(Includers, [&](const Unit *A, const Unit *B) {
    return std::pair(A->IsCuda, closeness(A->File, Header)) >
           std::pair(B->IsCuda, closeness(B->File, Header));
  });
  return Includers;
}

/// Such a file often does not parse alone, and its callers are in the includer.
void Linter::findIncludedSources() {
  for (const std::string &File : Project.selection())
    if (!isHeaderName(File))
      for (const Unit &Each : Project.unitsOf(File))
        for (const SourceFile *Part :
             Project.tree().closureOf(File, Each.Flags))
          if (Part->Path != File && !isHeaderName(Part->Path) &&
              !Project.database().contains(Part->Path))
            IncludedSources.insert(Part->Path);
}

bool Linter::servesAsHeader(StringRef File) const {
  return isHeaderName(File) || IncludedSources.contains(File);
}

void Linter::lintSources() {
  for (const std::string &File : Project.selection())
    if (!servesAsHeader(File) && isOwn(File))
      for (const Unit &Each : Project.unitsOf(File))
        if (mayLaunch(Each))
          Primary.insert(&Each);
  Work.run(Primary.getArrayRef());
}

/// A header is judged in the files that include it, or else on its own.
void Linter::lintHeaders() {
  const auto IsSeen = [&](const std::string &Header) {
    return any_of(Primary, [&](const Unit *Each) {
      return Each->IsCuda &&
             any_of(Work.resultOf(*Each).Sources,
                    [&](const Reading &Read) { return Read.File == Header; });
    });
  };
  const bool IsWholeProject =
      Part.Count == 1 &&
      std::ranges::includes(Project.selection(), Project.tree().files());
  std::vector<std::string> Headers;
  for (const std::string &File : Project.selection())
    if (servesAsHeader(File) && isOwn(File) && !IsSeen(File) &&
        any_of(Project.unitsOf(File),
               [&](const Unit &Each) { return mayLaunch(Each); }))
      Headers.push_back(File);
  for (const std::string &Header :
       IsWholeProject ? ArrayRef<std::string>() : ArrayRef(Headers)) {
    const std::vector<const Unit *> Includers = includersOf(Header);
    Primary.insert_range(
        exceeds(Includers.size(), Budget::Includers)
            ? ArrayRef(Includers).take_front(limitOf(Budget::Includers))
            : ArrayRef(Includers));
  }
  Work.run(Primary.getArrayRef());
  erase_if(Headers, IsSeen);
  for (const std::string &Header : Headers)
    Primary.insert_range(make_pointer_range(Project.unitsOf(Header)));
  Work.run(Primary.getArrayRef());
}

std::vector<UnseenLaunch> Linter::unseenLaunches() {
  LaunchCensus Census(Project);
  for (const Unit *Each : Primary)
    Census.add(*Each, Work.resultOf(*Each));
  std::vector<UnseenLaunch> Unseen;
  for (const std::string &File : Project.selection())
    if (isOwn(File))
      append_range(Unseen, Census.unseenIn(File));
  return Unseen;
}

/// The unit, or its base if it is a variant that the code refuses.
const Unit *Linter::plausible(const Unit &Each) const {
  return !Each.Base ||
                 isPlausible(Work.resultOf(Each), Work.resultOf(*Each.Base))
             ? &Each
             : Each.Base;
}

/// Parses files again with the macros that switch their launches on.
void Linter::lintVariants() {
  DenseMap<const Unit *, std::vector<Spot>> Inactive;
  for (const UnseenLaunch &Launch : unseenLaunches())
    if (Launch.Skipper)
      Inactive[Launch.Skipper].push_back(Launch.Skipped);
  std::vector<const Unit *> Variants;
  for (const Unit *Each : Primary)
    append_range(Variants,
                 variantsForLaunches(Project, *Each, Work.resultOf(*Each),
                                     Inactive.lookup(Each)));
  Work.run(Variants);
  for (const Unit *Each : Variants)
    Primary.insert(plausible(*Each));
}

bool Linter::isShown(const Unit &From, const Place &At) {
  if (Project.selection().contains(At.File))
    return servesAsHeader(At.File) || isOwn(At.File) || At.File != From.File;
  if (!Project.selection().contains(From.File))
    return false;
  // A source that only the database knows brings its headers with it.
  return !Project.isLeftOut(At.File) ||
         (Project.compiledFiles().contains(From.File) &&
          !Project.tree().files().contains(From.File) &&
          !Project.isExcluded(At.File));
}

bool Linter::isWanted(const Unit &From, const LaunchRecord &Launch) {
  return isShown(From, Launch.At) &&
         (!From.Base || isNews(Launch, Work.resultOf(*From.Base)));
}

bool Linter::isWanted(const Unit &From, const FindingRecord &Found) {
  // A header is not clean while a call gives one of its launches a bad value.
  const bool IsOfChosenHeader =
      Project.selection().contains(Found.Launch.File) &&
      !Project.selection().contains(Found.At.File) &&
      !Project.isLeftOut(Found.At.File);
  return (isShown(From, Found.At) || IsOfChosenHeader) &&
         (!From.Base || isNews(Found, Work.resultOf(*From.Base)));
}

void Linter::exchangeValues() {
  std::map<MacroSet, std::vector<const Unit *>> ByMacros;
  for (const Unit *Each : Primary)
    ByMacros[Each->Guessed].push_back(Each);
  for (const auto &[Guessed, Units] : ByMacros)
    FailedCallers.merge(
        ValueExchange(Project, Work, Related, Guessed).run(Units));
}

Verdict Linter::judgeError(const Unit &From, const LaunchRecord &Launch,
                           CallGraph &Graph, Doubt &Why) const {
  if (Launch.Unread.Escapes.empty() ||
      (Launch.IgnoresError && !Schedule.DescribeLaunches))
    return Verdict::Fine;
  LatentCondition Unread = Launch.Unread;
  if (From.Configured->Analysis.Scope != CheckScope::Callers &&
      !Schedule.DescribeLaunches)
    for (Escape &Way : Unread.Escapes)
      Way.Function.clear();
  return Graph.judge(Unread, From.File, Why);
}

/// Says whether a verdict against a launch rests on other files. The graph
/// keeps a note of what it lacked for its answers.
bool Linter::askAbout(const Unit &Each, CallGraph &Graph) {
  const UnitResult &Result = Work.resultOf(Each);
  bool RestsOnOthers = false;
  const auto Ask = [&](const LatentCondition &Unless) {
    RestsOnOthers |= Graph.stands(Unless, Each.File) &&
                     (!Unless.Escapes.empty() || !Unless.OptInKernel.empty() ||
                      !Unless.GuardedFunction.empty());
  };
  for (const FindingRecord &Found : Result.Problems)
    if (isWanted(Each, Found))
      Ask(Found.Unless);
  for (const LaunchRecord &Launch : Result.Launches)
    if (Doubt Why; isWanted(Each, Launch)) {
      RestsOnOthers |= judgeError(Each, Launch, Graph, Why) != Verdict::Fine;
      for (const InputLimit &Limit : Launch.Limits)
        Ask(Limit.Unless);
    }
  return RestsOnOthers;
}

Doubt Linter::doubtAbout(StringRef Name, StringRef FailedFile) const {
  return {Doubt::Cause::Unreadable,
          ("it depends on '" + Name + "' in " +
           relativePath(FailedFile, Project.anchor()) +
           ", which could not be analysed: " + Work.failureOf(FailedFile))
              .str()};
}

Doubt Linter::doubtFromFailures(const StringSet<> &Files, StringRef Name,
                                bool AsDefinition) {
  Doubt Why;
  for (const StringRef File : Files.keys()) {
    const StringRef Text = Project.tree().read(File).text();
    forEachMention(Text, {Name}, [&](StringRef, size_t Offset) {
      if (classifyMention(Text, Offset) ==
          (AsDefinition ? Mention::Definition : Mention::Use))
        Why = doubtAbout(Name, File);
    });
  }
  return Why;
}

void Linter::load(ArrayRef<const Unit *> Units, SetVector<const Unit *> &Into) {
  Work.run(Units);
  // A variant's base is needed only to judge a sign of trouble.
  for (const Unit *Each : Units) {
    const bool IsDoubtful =
        Each->Base && !isPlausible(Work.resultOf(*Each), UnitResult());
    if (IsDoubtful)
      Work.run(Each->Base);
    Into.insert(IsDoubtful ? plausible(*Each) : Each);
  }
}

/// Parses other files until the graph of the units with these macros can answer
/// for every finding. Says whether a finding that stands rests on them.
bool Linter::loadRelated(const MacroSet &Guessed, bool Thoroughly) {
  const auto Asking = to_vector(make_filter_range(
      Primary, [&](const Unit *Each) { return Each->Guessed == Guessed; }));
  std::unique_ptr<CallGraph> &Graph = Graphs[Guessed];

  SetVector<const Unit *> Loaded(from_range, Asking);
  StringSet<> Tried;
  // A finding is most likely to be confirmed by the callers that it had.
  if (Graph) {
    std::vector<const Unit *> Chains;
    for (const std::string &File : Graph->filesOfChains())
      for (const Unit &Each : Project.unitsOf(File))
        Chains.push_back(variantUnder(Project, Each, Guessed, Thoroughly));
    load(Chains, Loaded);
  }
  bool RestsOnOthers = false;
  for (bool IsGrowing = true; IsGrowing && interruption() == 0;) {
    const size_t Before = Loaded.size();
    std::vector<const FileSummary *> Summaries;
    for (const Unit *Each : Loaded) {
      Summaries.push_back(&Work.resultOf(*Each).Summary);
      Tried.insert(Each->File);
    }
    StringSet<> Failed;
    for (const StringRef File : Tried.keys())
      if (!Work.failureOf(File).empty())
        Failed.insert(File);
    Graph = std::make_unique<CallGraph>(
        Summaries,
        [this](const FunctionSummary &Function) {
          const auto &Vouches = Project.settingsOf(Function.File).CallersCheck;
          return Vouches && Vouches(Function);
        },
        [this](StringRef Macro) { return Related.wordsOfMacro(Macro); },
        [this, Failed](StringRef Name, bool AsDefinition) {
          return doubtFromFailures(Failed, Name, AsDefinition);
        });
    RestsOnOthers = false;
    for (const Unit *Each : Asking)
      RestsOnOthers |= askAbout(*Each, *Graph);

    std::vector<const Unit *> More;
    IsGrowing = false;
    const auto IsParsed = [&](StringRef Path) {
      return all_of(Project.unitsOf(Path), [&](const Unit &Each) {
        return Work.results().contains(
            variantUnder(Project, Each, Guessed, Thoroughly));
      });
    };
    for (const std::string &File : Related.neededBy(
             *Graph, [&](StringRef Path) { return Tried.contains(Path); },
             IsParsed)) {
      Tried.insert(File);
      IsGrowing = true;
      for (const Unit &Each : Project.unitsOf(File))
        More.push_back(variantUnder(Project, Each, Guessed, Thoroughly));
    }
    StringSet<> Callees;
    Callees.insert_range(make_first_range(Graph->namesConsulted()));
    for (const Unit *Each : Loaded)
      append_range(More, variantsForCalls(Project, *Each, Work.resultOf(*Each),
                                          Callees));
    load(More, Loaded);
    IsGrowing |= Loaded.size() != Before;
  }
  Consulted.insert_range(Loaded);
  return RestsOnOthers;
}

void Linter::collect(const Unit &From, const UnitResult &Result,
                     Outcome &Into) {
  CallGraph *Graph = &graph(From.Guessed);
  std::map<Place, Doubt> UnsureOptIns;
  for (const FindingRecord &Found : Result.Problems) {
    if (!isWanted(From, Found) ||
        Project.isExcludedFrom(Found.Check, Found.At.File))
      continue;
    if (!Graph->stands(Found.Unless, From.File)) {
      if (!Found.Unless.OptInKernel.empty())
        Graph->judge(Found.Unless, From.File, UnsureOptIns[Found.At]);
      continue;
    }
    FindingRecord &Kept = Into.Problems.emplace_back(Found);
    Causes[{Found.At, Found.Check}].insert(From.File);
    if (const FunctionSummary *Caller = Graph->forgetfulCaller())
      Kept.Notes.push_back({{Caller->File, Caller->Line, Caller->Column},
                            "'" + qualifiedNameOf(Caller->Key).str() +
                                "' leads to the launch and does not check it"});
  }
  for (const LaunchRecord &Launch : Result.Launches) {
    if (!isWanted(From, Launch))
      continue;
    LaunchRecord &Kept = Into.Launches.emplace_back(Launch);
    Kept.IsGuessed = From.Base != nullptr;
    erase_if(Kept.Limits, [&](const InputLimit &Limit) {
      return !Graph->stands(Limit.Unless, From.File);
    });
    Kept.ErrorVerdict = judgeError(From, Launch, *Graph, Kept.ErrorDoubt);
    if (!Kept.SizesDoubt)
      Kept.SizesDoubt = UnsureOptIns[Launch.At];
    for (const std::string &Key : Launch.SizedBy)
      if (const auto Failed = FailedCallers.find({&From, Key});
          Failed != FailedCallers.end() && !Kept.SizesDoubt)
        Kept.SizesDoubt = doubtAbout(identifierOf(Key), Failed->second);
    Kept.IgnoresError |=
        Project.isExcludedFrom(UncheckedErrorCheck, Launch.At.File);
    if (!Launch.Obstacle.empty() || Kept.ErrorDoubt || Kept.SizesDoubt)
      Into.MissingHeaders.insert(Result.MissingHeaders.begin(),
                                 Result.MissingHeaders.end());
  }
  for (const auto &[Name, Count] : Result.SpentBudgets)
    Into.SpentBudgets[Name] += Count;
  Into.OverBudget += Result.OverBudget;
}

/// A file that was read only for its calls leaves launches undecided instead.
std::set<std::string> Linter::failures() const {
  std::set<std::string> Lines = Project.problems();
  for (const auto &[File, Problem] : Project.commandProblems())
    if (!Project.selection().contains(File.str()))
      Lines.erase((File + ": " + Problem).str());
  for (const auto &[Each, Answer] : Work.results())
    if (!Answer->Failure.empty() && !Each->Base &&
        (Primary.contains(Each) || Project.isNamed(Each->File)))
      Lines.insert(Answer->Failure == NoStandardHeaders
                       ? Answer->Failure
                       : Each->File + ": " + Answer->Failure);
  return Lines;
}

Outcome Linter::run() {
  const BudgetLedger Spent;
  findIncludedSources();
  lintSources();
  lintHeaders();
  Outcome Result = judgePrimary();
  if (Part.Count > 1)
    dropOtherShards(Result.Problems);
  Spent.addTo(Result.SpentBudgets);
  return Result;
}

Outcome Linter::judgePrimary() {
  lintVariants();
  exchangeValues();
  loadRelated({}, /*Thoroughly=*/true);
  // Most files include some header that tests a guessed macro. They are parsed
  // again only to confirm a finding.
  for (const Unit *Each : Primary)
    if (!Graphs.contains(Each->Guessed) &&
        loadRelated(Each->Guessed, /*Thoroughly=*/false))
      loadRelated(Each->Guessed, /*Thoroughly=*/true);
  Outcome Result;
  if (interruption() != 0)
    return Result;
  for (const Unit *Each : Primary)
    collect(*Each, Work.resultOf(*Each), Result);
  for (UnseenLaunch &Launch : unseenLaunches())
    Result.Launches.push_back(std::move(Launch.Record));
  for (const Unit *Each : Consulted)
    for (const auto &[Name, Value] : Each->Assumed)
      Result.AssumedMacros.insert(Value == 1 ? Name
                                             : Name + "=" + itostr(Value));
  for (const Unit *Each : Primary)
    for (const std::string &Macro : Work.resultOf(*Each).BuildMacros)
      Result.AssumedMacros.insert(Macro);
  mergeFindings(Result.Problems);
  mergeLaunches(Result.Launches);
  Result.Undecided = openQuestionsOf(Result.Launches, Result.Problems);
  if (Result.Undecided.empty())
    Result.MissingHeaders.clear();

  Result.Failures = failures();
  copy_if(Project.selection(),
          std::inserter(Result.Covered, Result.Covered.end()),
          [&](const std::string &File) {
            return Part.Count == 1 || (isOwn(File) && !servesAsHeader(File));
          });
  Result.UnitsParsed = Work.parsedCount();
  Result.UnitsCached = Work.results().size() - Work.parsedCount();
  return Result;
}

} // namespace launchlint
