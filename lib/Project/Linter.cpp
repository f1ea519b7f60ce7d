#include "Project/Linter.h"
#include "Config/Paths.h"
#include "Project/Related.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

/// A header that is named on its own is judged in so many of its includers.
constexpr size_t MostIncluders = 8;

bool Linter::isOwn(StringRef File) const {
  return xxh3_64bits(relativePath(File, Project.anchor())) % Part.Count ==
         Part.Index;
}

bool Linter::mayLaunch(const Unit &Each) {
  return any_of(Project.tree().closureOf(Each.File, Each.Flags),
                [&](const SourceFile *File) {
                  const bool IsComputed =
                      any_of(File->Includes, [](const Include &Included) {
                        return Included.Name.empty();
                      });
                  return File->MayLaunch ||
                         (Each.IsCuda && !isHeaderName(Each.File) &&
                          (IsComputed || !File->Problem.empty()));
                });
}

/// Nearest first.
std::vector<const Unit *> Linter::includersOf(const std::string &Header) {
  std::vector<const Unit *> Includers;
  const SourceFile *Wanted = &Project.tree().read(Header);
  for (const std::string &File : Project.tree().files())
    if (isSourceName(File) && !Project.isLeftOut(File))
      for (const Unit &Each : Project.unitsOf(File))
        if (is_contained(Project.tree().closureOf(File, Each.Flags), Wanted))
          Includers.push_back(&Each);
  stable_sort(Includers, [&](const Unit *A, const Unit *B) {
    return std::pair(A->IsCuda, closeness(A->File, Header)) >
           std::pair(B->IsCuda, closeness(B->File, Header));
  });
  return Includers;
}

void Linter::lintSources() {
  for (const std::string &File : Project.selection())
    if (!isHeaderName(File) && isOwn(File))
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
             is_contained(Work.results().find(Each)->second->Sources, Header);
    });
  };
  const bool IsWholeProject =
      Part.Count == 1 &&
      std::ranges::includes(Project.selection(), Project.tree().files());
  std::vector<std::string> Headers;
  for (const std::string &File : Project.selection())
    if (isHeaderName(File) && isOwn(File) && !IsSeen(File) &&
        any_of(Project.unitsOf(File),
               [&](const Unit &Each) { return mayLaunch(Each); }))
      Headers.push_back(File);
  for (const std::string &Header :
       IsWholeProject ? ArrayRef<std::string>() : ArrayRef(Headers)) {
    const std::vector<const Unit *> Includers = includersOf(Header);
    Primary.insert_range(ArrayRef(Includers).take_front(MostIncluders));
  }
  Work.run(Primary.getArrayRef());
  erase_if(Headers, IsSeen);
  for (const std::string &Header : Headers)
    Primary.insert_range(make_pointer_range(Project.unitsOf(Header)));
  Work.run(Primary.getArrayRef());
}

bool Linter::isShown(const Unit &From, const Place &At) {
  if (Project.selection().contains(At.File))
    return isHeaderName(At.File) || isOwn(At.File) || At.File != From.File;
  return Project.selection().contains(From.File) && !Project.isLeftOut(At.File);
}

/// Parses other files until the graph can answer for every finding.
void Linter::loadRelated() {
  RelatedFiles Related(Project);
  StringSet<> Tried;
  for (std::vector<const Unit *> More{nullptr};
       !More.empty() && interruption() == 0;) {
    std::vector<const FileSummary *> Summaries;
    for (const auto &[Each, Result] : Work.results()) {
      Summaries.push_back(&Result->Summary);
      Tried.insert(Each->File);
    }
    Graph = std::make_unique<CallGraph>(
        Summaries, [this](const FunctionSummary &Function) {
          const auto &Vouches = Project.settingsOf(Function.File).CallersCheck;
          return Vouches && Vouches(Function);
        });
    for (const Unit *Each : Primary) {
      const UnitResult &Result = *Work.results().find(Each)->second;
      for (const Problem &Found : Result.Problems)
        if (isShown(*Each, Found.At))
          Graph->stands(Found.Unless, Each->File);
      for (const LaunchRecord &Launch :
           Describe ? ArrayRef(Result.Launches) : ArrayRef<LaunchRecord>())
        Graph->stands(Launch.Unread, Each->File);
    }
    More.clear();
    for (const std::string &File : Related.neededBy(
             *Graph, [&](StringRef Path) { return Tried.contains(Path); })) {
      Tried.insert(File);
      append_range(More, make_pointer_range(Project.unitsOf(File)));
    }
    Work.run(More);
  }
}

void Linter::collect(const Unit &From, const UnitResult &Result,
                     Outcome &Into) {
  for (const Problem &Found : Result.Problems) {
    if (!isShown(From, Found.At) || !Graph->stands(Found.Unless, From.File))
      continue;
    Problem &Kept = Into.Problems.emplace_back(Found);
    if (const FunctionSummary *Caller = Graph->forgetfulCaller())
      Kept.Notes.push_back({{Caller->File, Caller->Line, Caller->Column},
                            "'" + qualifiedNameOf(Caller->Key).str() +
                                "' leads to the launch and does not check it"});
  }
  for (const LaunchRecord &Launch : Result.Launches) {
    if (!isShown(From, Launch.At))
      continue;
    Into.Launches.emplace_back(Launch).IsUnchecked =
        Describe && !Launch.Unread.Escapes.empty() &&
        Graph->stands(Launch.Unread, From.File);
    if (!Launch.Obstacle.empty())
      Into.MissingHeaders.insert(Result.MissingHeaders.begin(),
                                 Result.MissingHeaders.end());
  }
  Into.OverBudget += Result.OverBudget;
}

/// Many shards can see a header. Its findings belong to the header's own shard,
/// except those that only an includer which that shard does not parse can
/// cause.
void Linter::dropOtherShards(std::vector<Problem> &Problems) {
  std::map<std::string, const Unit *> Witnesses;
  for (const Problem &Found : Problems)
    if (isHeaderName(Found.At.File) && !Witnesses.contains(Found.At.File)) {
      const std::vector<const Unit *> Includers = includersOf(Found.At.File);
      Witnesses[Found.At.File] =
          Includers.empty() ? nullptr : Includers.front();
    }
  for (const auto &[Header, Witness] : Witnesses)
    if (Witness)
      Work.run(Witness);
  erase_if(Problems, [&](const Problem &Found) {
    const auto Witness = Witnesses.find(Found.At.File);
    return Witness != Witnesses.end() && Witness->second &&
           !isOwn(Witness->second->File) &&
           any_of(Work.results().find(Witness->second)->second->Problems,
                  [&](const Problem &Other) {
                    return Other.At == Found.At && Other.Check == Found.Check;
                  });
  });
}

static void mergeLaunches(std::vector<LaunchRecord> &Launches) {
  stable_sort(Launches, [](const LaunchRecord &A, const LaunchRecord &B) {
    return std::tuple(A.At, A.Index, !A.BlockKnown) <
           std::tuple(B.At, B.Index, !B.BlockKnown);
  });
  std::vector<LaunchRecord> Merged;
  for (LaunchRecord &Launch : Launches) {
    if (Merged.empty() || Merged.back().At != Launch.At ||
        Merged.back().Index != Launch.Index) {
      Merged.push_back(std::move(Launch));
      continue;
    }
    LaunchRecord &Kept = Merged.back();
    Kept.IsUnchecked |= Launch.IsUnchecked;
    for (Configuration &Other : Launch.BlockKnown == Kept.BlockKnown
                                    ? MutableArrayRef(Launch.Configurations)
                                    : MutableArrayRef<Configuration>())
      if (Kept.Configurations.size() < MostConfigurations &&
          none_of(Kept.Configurations,
                  [&](const Configuration &Old) { return Old.isLike(Other); }))
        Kept.Configurations.push_back(std::move(Other));
  }
  Launches = std::move(Merged);
}

Outcome Linter::run() {
  lintSources();
  lintHeaders();
  loadRelated();
  Outcome Result;
  if (interruption() != 0)
    return Result;
  for (const Unit *Each : Primary)
    collect(*Each, *Work.results().find(Each)->second, Result);
  const auto KeyOf = [](const Problem &Found) {
    return std::tie(Found.At, Found.Check);
  };
  stable_sort(Result.Problems, [&](const Problem &A, const Problem &B) {
    return KeyOf(A) < KeyOf(B);
  });
  Result.Problems.erase(unique(Result.Problems,
                               [&](const Problem &A, const Problem &B) {
                                 return KeyOf(A) == KeyOf(B);
                               }),
                        Result.Problems.end());
  if (Part.Count > 1)
    dropOtherShards(Result.Problems);
  mergeLaunches(Result.Launches);

  Result.Failures = Project.problems();
  copy_if(Project.selection(),
          std::inserter(Result.Covered, Result.Covered.end()),
          [&](const std::string &File) {
            return Part.Count == 1 || (isOwn(File) && !isHeaderName(File));
          });
  for (const auto &[Each, Answer] : Work.results())
    if (!Answer->Failure.empty())
      Result.Failures.insert(Each->File + ": " + Answer->Failure);
  Result.UnitsParsed = Work.parsedCount();
  Result.UnitsCached = Work.results().size() - Work.parsedCount();
  return Result;
}

} // namespace launchlint
