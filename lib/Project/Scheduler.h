// Gets the result of each unit, from the cache or from a worker.
#ifndef LAUNCHLINT_PROJECT_SCHEDULER_H
#define LAUNCHLINT_PROJECT_SCHEDULER_H

#include "Project/Precompiler.h"
#include "Project/UnitLinter.h"
#include "llvm/ADT/MapVector.h"

namespace launchlint {

struct ScheduleOptions {
  WorkerLimits Limits;
  /// "" for no cache.
  std::string CacheFolder;
  bool ParseInFull = false;
  bool DescribeLaunches = false;
  LimitSearch FindLimits = LimitSearch::None;
  NoLint Comments = NoLint::Obey;
  std::function<void(size_t Done, size_t Total, llvm::StringRef File)> Progress;
};

class Scheduler {
public:
  Scheduler(Workspace &Project, const ScheduleOptions &Opts)
      : Project(Project), Opts(Opts),
        Stored(Opts.CacheFolder, Project.anchor(), Project.tree().overlay()) {}

  /// Lints those of the units that have no result yet.
  void run(llvm::ArrayRef<const Unit *> Units);
  /// Says whether these values from other files are news to the unit. If so,
  /// the next `run` that names it replaces its result.
  bool tell(const Unit &Each, ValueSummary Values);

  /// The results that the units would have if these files had these texts.
  std::vector<UnitResult> tryOut(llvm::ArrayRef<const Unit *> Units,
                                 const Overlay &Texts);
  /// Why the file could not be analysed, if that was tried; else "".
  std::string failureOf(llvm::StringRef File) const;

  const llvm::MapVector<const Unit *, std::unique_ptr<UnitResult>> &
  results() const {
    return Results;
  }
  /// The unit must have been run.
  const UnitResult &resultOf(const Unit &Each) const {
    return *Results.find(&Each)->second;
  }
  size_t parsedCount() const { return Parsed.size(); }

private:
  ParseJob jobFor(const Unit &Each);

  void parse(std::vector<ParseJob> &Jobs,
             llvm::function_ref<void(const ParseJob &, UnitResult)> Finish);
  void
  lintInWorkers(llvm::ArrayRef<ParseJob> Jobs,
                llvm::function_ref<void(const ParseJob &, UnitResult)> Finish);
  void keep(const ParseJob &Done, UnitResult Result);

  Workspace &Project;
  const ScheduleOptions Opts;
  Cache Stored;
  Precompiler Layers{Project.tree(), Stored, Opts.Limits};
  llvm::MapVector<const Unit *, std::unique_ptr<UnitResult>> Results;
  llvm::DenseMap<const Unit *, ValueSummary> Told;
  llvm::DenseSet<const Unit *> Outdated, Parsed, Edited;
  llvm::StringMap<std::string> FailuresByFile;
};

} // namespace launchlint

#endif
