// Carries sizes and kernels between files: finds who can tell a unit what it
// needs, and lints it again with the answers.
#ifndef LAUNCHLINT_PROJECT_VALUEEXCHANGE_H
#define LAUNCHLINT_PROJECT_VALUEEXCHANGE_H

#include "Project/Related.h"
#include "Project/Scheduler.h"

namespace launchlint {

class ValueExchange {
public:
  /// Other files are read with the macros \p Guessed.
  ValueExchange(Workspace &Project, Scheduler &Work, RelatedFiles &Related,
                MacroSet Guessed)
      : Project(Project), Work(Work), Related(Related),
        Guessed(std::move(Guessed)) {}

  /// A unit, and the key of one of its functions.
  using Function = std::pair<const Unit *, std::string>;
  /// The file that may give a function its sizes and could not be analysed.
  using FailedCallers = std::map<Function, std::string>;

  FailedCallers run(llvm::ArrayRef<const Unit *> Launching);

private:
  struct Wants {
    std::set<std::string> Definitions;
    /// Its own large functions whose results others want.
    std::set<std::string> Large;
    /// By function key and path: how many callers lie between it and a
    /// launch.
    std::map<std::pair<std::string, std::string>, unsigned> Inputs;
  };
  using Sources = std::vector<const Unit *>;

  void addNeeds(const Unit &Each);
  void want(const Unit &Each, const ValueSet &Set, const PathValue &Told,
            unsigned Level);
  Sources unitsOf(llvm::ArrayRef<std::string> Files);
  Sources definersFor(const Unit &Each, llvm::StringRef Name);
  CallGraph::Subject subjectFor(const Unit &Each, llvm::StringRef Key) const;
  std::vector<std::string> callingFiles(const Unit &Each, llvm::StringRef Key);
  Sources callersFor(const Unit &Each, llvm::StringRef Key) {
    return unitsOf(callingFiles(Each, Key));
  }
  FailedCallers failedCallers();
  void readSources();
  void gatherDefinitions(const Unit &Each, llvm::StringRef Name,
                         ValueSummary &Into);
  void gatherCalls(const Unit &Each, llvm::StringRef Key, const Wants &Wanted,
                   ValueSummary &Into);

  Workspace &Project;
  Scheduler &Work;
  RelatedFiles &Related;
  const MacroSet Guessed;
  llvm::MapVector<const Unit *, Wants> Wanting;
  /// The functions to which each passes its inputs on.
  std::map<Function, std::set<Function>> Feeds;
  bool WantsMore = false;
};

} // namespace launchlint

#endif
