// Gets the parse of each unit, from the cache or from a worker.
#ifndef LAUNCHLINT_STORE_MODULESTORE_H
#define LAUNCHLINT_STORE_MODULESTORE_H

#include "Parse/UnitParser.h"
#include "Store/Precompiler.h"

namespace launchlint {

struct StoreOptions {
  WorkerLimits Limits;
  /// "" for no cache.
  std::string CacheFolder;
  bool ParseInFull = false;
  std::function<void(llvm::StringRef Stage, size_t Done, size_t Total,
                     llvm::StringRef File)>
      Progress;
};

class ModuleStore {
public:
  ModuleStore(Workspace &Project, const StoreOptions &Opts)
      : Project(Project), Opts(Opts),
        Stored(Opts.CacheFolder, Project.tree().overlay()) {}

  /// Parses those of the units that have no result yet.
  void run(llvm::ArrayRef<const Unit *> Units);

  /// Null if it would take a parse.
  const ParseResult *find(const Unit &Each);

  /// The results that the units would have if these files had these texts.
  std::vector<ParseResult> tryOut(llvm::ArrayRef<const Unit *> Units,
                                  const Overlay &Texts);

  /// Why the file could not be analysed, if that was tried; else "".
  std::string failureOf(llvm::StringRef File) const;

  const llvm::MapVector<const Unit *, std::unique_ptr<ParseResult>> &
  results() const {
    return Results;
  }

  /// The unit must have been run.
  const ParseResult &resultOf(const Unit &Each) const {
    return *Results.find(&Each)->second;
  }

  /// The same for units that are parsed alike.
  const std::string &keyOf(const Unit &Each) { return jobFor(Each).Key; }

  Cache &cache() { return Stored; }

  /// A worker that has inherited the store draws no progress.
  void silence() { Opts.Progress = nullptr; }

  /// The keys of the units that this process has parsed.
  std::vector<std::string> Parsed;

private:
  using Finisher = llvm::function_ref<void(const ParseJob &, ParseResult)>;

  const ParseJob &jobFor(const Unit &Each);
  LowerOptions loweringOf(const Unit &Each);
  void parse(std::vector<ParseJob> &Jobs, Finisher Finish);
  void parseInWorkers(llvm::ArrayRef<ParseJob> Jobs, Finisher Finish);
  void keep(const ParseJob &Done, ParseResult Result);

  Workspace &Project;
  StoreOptions Opts;
  Cache Stored;
  Precompiler Layers{Project.tree(), Stored, Opts.Limits, Project.anchor()};
  std::map<const Unit *, ParseJob> JobsByUnit;
  llvm::MapVector<const Unit *, std::unique_ptr<ParseResult>> Results;
  llvm::StringMap<std::string> FailuresByFile;
};

} // namespace launchlint

#endif
