// The runs that reach a file's launches, and how they call each other.
#ifndef LAUNCHLINT_FACTS_RUNS_H
#define LAUNCHLINT_FACTS_RUNS_H

#include "Engine/Route.h"
#include "Facts/ErrorReaders.h"
#include <deque>

namespace launchlint {

/// One function, run on unknown arguments.
struct FunctionRun {
  const ir::Function *Root;
  RunSettings Settings;
  Run Outcome;
  Interest Inputs;
  /// It was run as a part of the file that launches, and not as a caller.
  bool IsOwn = false;
  /// It is a caller that was found to give the launches nothing but data.
  bool GivesData = false;
  /// Anyone may call it with any arguments.
  bool IsEntry = true;
  /// Nothing until they have been sought.
  std::optional<std::vector<Caller>> Callers;
  /// The runs of those that may spell out one of its inputs.
  llvm::SmallSetVector<FunctionRun *, 2> Spellers;
  /// Set if a file that may call it could not be read.
  Doubt UnreadCaller;
  /// When it last ran, and when the route last learnt something of it.
  unsigned RanAt = 0, JoinedAt = 0;
  unsigned Climbs = 0;
};

class Runs {
public:
  explicit Runs(Environment &Env);

  /// Runs a function of the file itself.
  FunctionRun &addOwn(const ir::Function &Root, const RunSettings &Settings);
  /// Adds the callers, at any distance, whose values can change a verdict.
  void climb();
  /// A run of \p Caller that goes into \p Callee, with its guards.
  FunctionRun &through(const ir::Function &Caller, const ir::Function &Callee);
  /// Whether the caller may spell out a value by which its callee's run may go
  /// wrong or, \p OrSteers, by which that takes another way.
  bool maySpell(const Caller &Each, const ir::Function &Callee, bool OrSteers);
  /// Those that hand it their values, the smallest first. It is no entry once
  /// these are all that there are.
  llvm::ArrayRef<Caller> callersOf(FunctionRun &Node);

  /// Callees come before their callers, but for the file's own.
  std::deque<FunctionRun> &all() { return All; }
  /// Whether the project shows every caller that there is.
  bool isWholeProgram() const { return Kind == ProgramKind::Whole; }

  ErrorReaders Readers;

private:
  FunctionRun &runOf(const ir::Function &Root);
  void run(FunctionRun &Node);
  bool wantMore(const Run &Outcome, bool OnlySizes);
  bool want(const ir::Declaration &Named);
  void wantWriters(const ir::Variable &Global);
  bool isCutShort(const Run &Outcome) const;
  bool mayBeCaptured(const LaunchState &Launch);
  void findInterest(FunctionRun &Node);
  bool needsCallers(const FunctionRun &Node);
  void join(FunctionRun &Node);

  Environment &Env;
  const ProgramKind Kind;
  std::deque<FunctionRun> All;
  llvm::DenseMap<const ir::Function *, FunctionRun *> ByRoot;
  Route Towards;
  unsigned Clock = 0;
  uint64_t SecondRunSteps = 0, CallerSteps = 0;
  std::optional<bool> HasCaptures;
};

/// What a run may take for its function, before any more for an entry.
uint64_t stepsFor(const ir::Function &Root);

} // namespace launchlint

#endif
