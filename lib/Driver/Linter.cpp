#include "Driver/Linter.h"
#include "Config/Paths.h"
#include "Driver/Guesses.h"
#include "Support/Budget.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

bool Linter::mayLaunch(const Unit &Each) {
  const std::vector<const SourceFile *> Closure =
      Project.tree().closureOf(Each.File, Each.Flags);
  // A CUDA source is also read in case it pastes a macro's name together.
  const auto MayHideOne = [](const SourceFile *File) {
    return File->outline().MayLaunch || File->outline().HasComputedInclude ||
           !File->Problem.empty();
  };
  return Closure.front()->outline().MayLaunch || mayReachALaunch(Closure) ||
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
  for (const std::string &File : Project.selection()) {
    if (!servesAsHeader(File) || !isOwn(File))
      continue;
    const bool Launches = any_of(Project.unitsOf(File), [&](const Unit &Each) {
      return mayLaunch(Each);
    });
    if (Launches)
      Headers.push_back(File);
    if (!IsWholeProject && (Project.isNamed(File) || !IsSeen(File)) &&
        (Launches || Project.tree().read(File).text().contains("__global__")))
      for (const Unit *Includer : includersOf(File))
        if (mayLaunch(*Includer))
          Primary.insert(Includer);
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

/// A header is not clean while one of its kernels is launched wrongly.
bool Linter::hasChosenKernel(ArrayRef<std::string> KernelFiles,
                             const Place &At) {
  return !Project.selection().contains(At.File) &&
         !Project.isLeftOut(At.File) &&
         any_of(KernelFiles, [&](const std::string &File) {
           return Project.selection().contains(File) && servesAsHeader(File);
         });
}

bool Linter::isWanted(const Unit &From, const Finding &Found) {
  // Nor is it while a call gives one of its launches a bad value.
  const bool IsOfChosenHeader =
      Project.selection().contains(Found.Launch.File) &&
      !Project.selection().contains(Found.At.File) &&
      !Project.isLeftOut(Found.At.File);
  return (isShown(From, Found.At) || IsOfChosenHeader ||
          (Found.Check != UncheckedErrorCheck &&
           hasChosenKernel(Found.KernelFiles, Found.At))) &&
         (!From.Base ||
          isNews(Found, Verdicts.resultOf(*From.Base).Findings)) &&
         !Project.isExcludedFrom(Found.Check, Found.At.File) &&
         !Comments.silences(Found.Check, Found.CommentPlaces);
}

std::vector<LaunchRecord> Linter::launchesOf(const Unit &Each) const {
  std::vector<LaunchRecord> Launches = Verdicts.resultOf(Each).Launches;
  append_range(Launches, Work.resultOf(Each).LostLaunches);
  return Launches;
}

void Linter::collect(const Unit &From, Outcome &Into) {
  const ParseResult &Parsed = Work.resultOf(From);
  const Judgement &Judged = Verdicts.resultOf(From);
  for (const Finding &Found : Judged.Findings)
    if (isWanted(From, Found)) {
      Into.Problems.push_back(Found);
      Causes[{Found.At, Found.Check}].insert(From.File);
    }
  const std::vector<LaunchRecord> OfBase =
      From.Base ? launchesOf(*From.Base) : std::vector<LaunchRecord>();
  for (LaunchRecord &Launch : launchesOf(From)) {
    const bool IsShown = isShown(From, Launch.At) ||
                         (Project.selection().contains(Launch.Begin.File) &&
                          servesAsHeader(Launch.Begin.File) &&
                          !Project.isLeftOut(Launch.At.File));
    if ((!IsShown && !hasChosenKernel(Launch.KernelFiles, Launch.At)) ||
        !isNews(Launch, OfBase))
      continue;
    Launch.IsGuessed = From.Base != nullptr;
    if (!Launch.Obstacle)
      Comments.apply(Launch, From.Configured->Analysis.Checks);
    Launch.IgnoresError |=
        !IsShown || Project.isExcludedFrom(UncheckedErrorCheck, Launch.At.File);
    if (Launch.IgnoresError && !Schedule.DescribeLaunches)
      std::tie(Launch.ErrorVerdict, Launch.ErrorDoubt) =
          std::pair(Verdict::Fine, Doubt());
    if (Launch.Obstacle || Launch.ErrorDoubt || Launch.SizesDoubt)
      Into.MissingHeaders.insert(Parsed.MissingHeaders.begin(),
                                 Parsed.MissingHeaders.end());
    Into.Launches.push_back(std::move(Launch));
  }
  for (const auto *Spent : {&Parsed.SpentBudgets, &Judged.SpentBudgets})
    for (const auto &[Name, Count] : *Spent)
      Into.SpentBudgets[Name] += Count;
  Into.OverBudget += Judged.OverBudget;
  for (const std::vector<std::string> &Macros :
       {assumedMacrosOf(From), Parsed.BuildMacros, Judged.AssumedMacros})
    Into.AssumedMacros.insert(Macros.begin(), Macros.end());
}

/// Workers parse the files that their verdicts need.
void Linter::countParses(Outcome &Into) {
  StringSet<> Parsed(from_range, Work.Parsed), Read;
  for (const Unit *Each : make_first_range(Work.results()))
    Read.insert(Work.keyOf(*Each));
  for (const Judgement &Judged : make_second_range(Verdicts.results())) {
    Parsed.insert_range(Judged.Parsed);
    Read.insert_range(Judged.Read);
  }
  Into.UnitsParsed = Parsed.size();
  Into.UnitsCached = count_if(
      Read.keys(), [&](StringRef Key) { return !Parsed.contains(Key); });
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
  for (const auto &[Each, Judged] : Verdicts.results()) {
    if (!Judged.Failure.empty())
      Lines.insert(Each->File + ": " + Judged.Failure);
    for (const auto &[File, Failure] : Judged.OtherFailures)
      if (Project.isNamed(File))
        Lines.insert((Twine(File) + ": " + Failure).str());
  }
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
  Verdicts.run(Primary.getArrayRef());
  Outcome Result;
  if (interruption() != 0)
    return Result;
  for (const Unit *Each : Primary)
    collect(*Each, Result);
  for (UnseenLaunch &Launch : unseenLaunches())
    Result.Launches.push_back(std::move(Launch.Record));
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
  countParses(Result);
  return Result;
}

} // namespace launchlint
