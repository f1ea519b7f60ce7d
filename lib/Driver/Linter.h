// Lints a project: chooses the files to parse, and combines their results.
#ifndef LAUNCHLINT_DRIVER_LINTER_H
#define LAUNCHLINT_DRIVER_LINTER_H

#include "Driver/FixTrials.h"
#include "Driver/Judge.h"
#include "Driver/Silencer.h"
#include "Driver/Unseen.h"
#include "Driver/Verdicts.h"
#include "Store/ModuleStore.h"
#include "Workspace/Related.h"

namespace launchlint {

struct ScheduleOptions : JudgeOptions {
  NoLint Comments = NoLint::Obey;
};

struct Shard {
  unsigned Index = 0;
  unsigned Count = 1;
};

struct Outcome {
  /// Both sorted by place, with no duplicates.
  std::vector<Finding> Problems;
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
        Verdicts(Project, Work, Opts), Comments(Project.tree(), Opts.Comments) {
  }

  Outcome run();

  // The rest is valid after run().
  const ModuleStore &work() const { return Work; }
  const Judge &verdicts() const { return Verdicts; }
  /// For findings of the outcome.
  FixPlan planFixesFor(llvm::ArrayRef<const Finding *> Problems) {
    return planHarmlessFixes(Problems, Primary.getArrayRef(), Project, Work,
                             Verdicts);
  }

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
  std::set<std::string> failures() const;
  void countParses(Outcome &Into);
  void dropOtherShards(std::vector<Finding> &Problems);
  std::optional<std::string> firstCauseOf(const Finding &Found) const;
  bool isShown(const Unit &From, const Place &At);
  bool hasChosenKernel(llvm::ArrayRef<std::string> KernelFiles,
                       const Place &At);
  std::vector<LaunchRecord> launchesOf(const Unit &Each) const;
  bool isWanted(const Unit &From, const Finding &Found);
  bool isOwn(llvm::StringRef File) const;
  void collect(const Unit &From, Outcome &Into);

  Workspace &Project;
  const Shard Part;
  const ScheduleOptions Schedule;
  ModuleStore Work;
  Judge Verdicts;
  Silencer Comments;
  llvm::StringSet<> IncludedSources;
  /// The units whose findings are wanted, in all or in part.
  llvm::SetVector<const Unit *> Primary;
  /// The files in which each finding arose, by its place and its check.
  std::map<std::pair<Place, std::string>, std::set<std::string>> Causes;
};

} // namespace launchlint

#endif
