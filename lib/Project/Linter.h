// Lints a project: chooses the files to parse, and combines their results.
#ifndef LAUNCHLINT_PROJECT_LINTER_H
#define LAUNCHLINT_PROJECT_LINTER_H

#include "Project/FixTrials.h"
#include "Project/Related.h"
#include "Project/Scheduler.h"
#include "Project/Unseen.h"
#include "Project/ValueExchange.h"
#include "Project/Verdicts.h"

namespace launchlint {

struct Shard {
  unsigned Index = 0;
  unsigned Count = 1;
};

struct Outcome {
  /// Both sorted by place, with no duplicates.
  std::vector<FindingRecord> Problems;
  std::vector<LaunchRecord> Launches;
  std::vector<OpenQuestion> Undecided;
  /// One line for each file that could not be analysed at all.
  std::set<std::string> Failures;
  /// The headers that were missing where launches stayed undecided.
  std::set<std::string> MissingHeaders;
  /// What we defined for files that have no command: "NAME", or "NAME=2".
  std::set<std::string> AssumedMacros;
  /// The files for which Problems is complete.
  std::set<std::string> Covered;
  unsigned OverBudget = 0;
  /// How often each budget ran out, by its name.
  std::map<std::string, unsigned> SpentBudgets;
  size_t UnitsParsed = 0;
  size_t UnitsCached = 0;
};

class Linter {
public:
  Linter(Workspace &Project, const ScheduleOptions &Opts, Shard Part)
      : Project(Project), Part(Part), Schedule(Opts), Work(Project, Opts),
        Related(Project) {}

  Outcome run();

  // The rest is valid after run().
  const Scheduler &work() const { return Work; }
  /// For findings of the outcome.
  FixPlan planFixesFor(llvm::ArrayRef<const FindingRecord *> Problems) {
    return planHarmlessFixes(Problems, Primary.getArrayRef(), Project, Work);
  }
  /// The summaries of all the files that the findings depend on. Those of a
  /// variant are in the graph of its guessed macros.
  CallGraph &graph(const MacroSet &Guessed = {}) { return *Graphs.at(Guessed); }

private:
  bool mayLaunch(const Unit &Each);
  std::vector<const Unit *> includersOf(const std::string &Header);
  void findIncludedSources();
  bool servesAsHeader(llvm::StringRef File) const;
  void lintSources();
  void lintHeaders();
  void lintVariants();
  Outcome judgePrimary();
  std::vector<UnseenLaunch> unseenLaunches();
  const Unit *plausible(const Unit &Each) const;
  void exchangeValues();
  Verdict judgeError(const Unit &From, const LaunchRecord &Launch,
                     CallGraph &Graph, Doubt &Why) const;
  bool askAbout(const Unit &Each, CallGraph &Graph);
  void load(llvm::ArrayRef<const Unit *> Units,
            llvm::SetVector<const Unit *> &Into);
  bool loadRelated(const MacroSet &Guessed, bool Thoroughly);
  Doubt doubtFromFailures(const llvm::StringSet<> &Files, llvm::StringRef Name,
                          bool AsDefinition);
  Doubt doubtAbout(llvm::StringRef Name, llvm::StringRef FailedFile) const;
  std::set<std::string> failures() const;
  void dropOtherShards(std::vector<FindingRecord> &Problems);
  std::optional<std::string> firstCauseOf(const FindingRecord &Found) const;
  bool isShown(const Unit &From, const Place &At);
  bool isWanted(const Unit &From, const LaunchRecord &Launch);
  bool isWanted(const Unit &From, const FindingRecord &Found);
  bool isOwn(llvm::StringRef File) const;
  void collect(const Unit &From, const UnitResult &Result, Outcome &Into);

  Workspace &Project;
  const Shard Part;
  const ScheduleOptions Schedule;
  Scheduler Work;
  RelatedFiles Related;
  llvm::StringSet<> IncludedSources;
  /// The units whose findings are wanted, in all or in part.
  llvm::SetVector<const Unit *> Primary;
  /// A variant's callers are read with its macros, so each set of guessed
  /// macros has a graph of its own.
  std::map<MacroSet, std::unique_ptr<CallGraph>> Graphs;
  /// The units that are in some graph.
  llvm::SetVector<const Unit *> Consulted;
  ValueExchange::FailedCallers FailedCallers;
  /// The files in which each finding arose, by its place and its check.
  std::map<std::pair<Place, std::string>, std::set<std::string>> Causes;
};

} // namespace launchlint

#endif
