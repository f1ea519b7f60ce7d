// Gets the result of each unit, from the cache or from a worker.
#ifndef LAUNCHLINT_PROJECT_SCHEDULER_H
#define LAUNCHLINT_PROJECT_SCHEDULER_H

#include "Frontend/Parser.h"
#include "Project/Cache.h"
#include "Project/SharedHeaders.h"
#include "Project/StandIns.h"
#include "Project/UnitLinter.h"
#include "Project/Workers.h"
#include "Project/Workspace.h"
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
  struct Job {
    const Unit *Source;
    ParseRequest Request;
    StandIns Generated;
    std::string Key;
  };

  Job jobFor(const Unit &Each);
  void precompilePreludes(std::vector<Job> &Jobs);
  void parse(std::vector<Job> &Jobs,
             llvm::function_ref<void(const Job &, UnitResult)> Finish);
  void keep(const Job &Done, UnitResult Result);

  Workspace &Project;
  const ScheduleOptions Opts;
  Cache Stored;
  llvm::MapVector<const Unit *, std::unique_ptr<UnitResult>> Results;
  /// What each precompiled file was made from; nothing if that failed.
  std::map<std::string, std::optional<std::vector<Dependency>>> Preludes;
  std::map<std::vector<std::string>, SharedHeaders> SharedByPrelude;
  llvm::DenseMap<const Unit *, ValueSummary> Told;
  llvm::DenseSet<const Unit *> Outdated, Parsed;
  llvm::StringMap<std::string> FailuresByFile;
};

} // namespace launchlint

#endif
