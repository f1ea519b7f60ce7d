// Follows an unread error up through the callers.
#ifndef LAUNCHLINT_FACTS_ERRORFLOW_H
#define LAUNCHLINT_FACTS_ERRORFLOW_H

#include "Facts/ErrorReaders.h"
#include "Facts/Explorer.h"

namespace launchlint {

struct ErrorJudgement {
  Verdict Is = Verdict::Fine;
  Doubt Why;
  /// For a fault: the run that leaves it unread, and the callers that pass it
  /// on, outermost first.
  const ErrorOutcome *Shown = nullptr;
  std::vector<const ir::Function *> Forgetful;
};

class ErrorFlow {
public:
  ErrorFlow(Environment &Env, Runs &All, const Exploration &Explored)
      : Env(Env), All(All), Explored(Explored), Readers(All.Readers) {}

  /// With \p AsksCallers, a check in a caller counts.
  const ErrorJudgement &judge(const ir::Site &Site, bool AsksCallers);
  /// Whether some way to the function sets no device.
  bool hasUnguardedCaller(const ir::Function &Start);
  void addTo(Report &Result) const;

private:
  /// One search for callers that do not check.
  struct Search {
    const ir::Site *Site;
    /// Whether doubts go against the code.
    bool IsStrict;
    Doubt Met;
    /// From the launch outwards, and then the same once it is found.
    std::vector<const ir::Function *> Chain;
    llvm::DenseSet<const ir::Function *> Seen;
    /// Some function of the chain was not run, so no run above it sees the
    /// error.
    bool HasTextStep = false;
    /// Each function of the chain has been run, as a caller may spell out what
    /// decides whether the launch is made.
    bool MayBeSteered = false;
  };

  bool avoids(const Caller &Each, const ir::Function &Callee,
              const Search &Own);
  const Run &runOf(const ir::Function &Caller, const ir::Function &Callee);
  bool staysUnread(const UnreadPaths &Paths, Search &Own);
  bool escapes(const ir::Function &Callee, bool IsFromText, Search &Own);
  bool escapesThrough(const Caller &Each, const ir::Function &Callee,
                      Search &Own);
  bool escapesByText(const Caller &Each, const ir::Function &Callee,
                     Search &Own, const Run *Outcome);

  Environment &Env;
  Runs &All;
  const Exploration &Explored;
  ErrorReaders &Readers;
  std::map<std::pair<const ir::Site *, bool>, ErrorJudgement> Judged;
  std::set<UnreadReturn> Returns;
  /// In a library, by caller and callee.
  std::map<std::pair<const ir::Function *, const ir::Function *>, Run> Slices;
};

} // namespace launchlint

#endif
