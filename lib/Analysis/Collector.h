// Asks each rule about each launch, and keeps one finding for each place.
#ifndef LAUNCHLINT_ANALYSIS_COLLECTOR_H
#define LAUNCHLINT_ANALYSIS_COLLECTOR_H

#include "Analysis/Places.h"
#include "Facts/FileFacts.h"

namespace launchlint {

/// A run misses a call in a lambda that is bound to a name, and one in code
/// that did not parse.
bool mayMissCall(const Run &Outcome, const Caller &Each,
                 const ir::Function &Callee);

/// Whether the rule needs tensors that the run, as a slice, has only made up.
bool lacksTensors(const FunctionRun &Node, const Rule &R);

class Collector {
public:
  explicit Collector(FileFacts &Known) : Known(Known) {}

  void inspect(const SiteFacts &Seen);
  std::vector<Finding> takeFindings();
  /// Adds the doubts and the limits.
  void complete(const LaunchKey &Key, LaunchRecord &Launch);

private:
  /// What one rule makes of a launch state, or of all those of a run.
  struct Answer {
    std::optional<Draft> Found;
    Doubt Why;
    const LaunchState *Launch = nullptr;
    /// The rule could not have seen a fault if there were one.
    bool IsBlind = false;

    explicit operator bool() const { return Found || Why; }
  };
  /// One rule's way from a launch up through its callers.
  struct Ascent {
    const ir::Site *Site;
    const Rule &Asked;
    std::map<const FunctionRun *, Answer> Answers;
    llvm::DenseSet<const ir::Function *> DeadEnds;
    std::vector<const ir::Function *> Chain;
  };
  /// How far one rule has got with the launch states that share their places.
  struct Effort {
    std::pair<const ir::Site *, const ir::Function *> Instance;
    unsigned SolvesLeft = limitOf(Budget::FailedSolves);
    bool IsSettled = false;
  };
  struct LimitEffort {
    std::vector<InputLimit> Found;
    unsigned SolvesLeft = limitOf(Budget::FailedSolves);
    /// How many launch states were asked, for each entry point's template.
    llvm::StringMap<unsigned> Asked;
  };
  struct Entry {
    PlacedFinding Placed;
    unsigned Drafts = 0;
    std::vector<Location> Cause;
  };

  Effort &effortFor(const LaunchState &Launch, const Rule &R);
  Answer ask(Inspection &I, const Rule &R);
  void keep(Answer Given, const Rule &R);
  /// Says whether another draft at this launch could still add something.
  bool add(Draft Found, const Rule &R, const LaunchState &Launch);
  void noteDoubt(const LaunchState &Launch, const Rule &R, const Doubt &Why);
  bool restsOnCallers(const FunctionRun *Node, const Rule &R) const;
  void inspect(const LaunchState &Launch, const FunctionRun *Node,
               bool IsFirst);
  void doubtUnseenCalls(const FunctionRun &Node, const LaunchState &Launch);
  void keepLimits(const LaunchState &Launch, const ir::Function &Entry,
                  std::vector<InputLimit> Found);
  void findLimits(const LaunchState &Launch);
  void findLimitsAbove(
      FunctionRun &Node, const FunctionRun &Speaker, const ir::Site &Site,
      std::set<std::pair<const FunctionRun *, const FunctionRun *>> &Done);
  const Answer &answerOf(const FunctionRun &Node, Ascent &Way);
  static Answer unconfirmed(const Answer &Carried, const Rule &R,
                            const ir::Function &Caller);
  Answer confirm(FunctionRun &Node, const Answer &Carried, Ascent &Way);
  void ascend(const SiteFacts &Seen, const Rule &R);
  void judgeKernels(const SiteFacts &Seen);
  void judgeKernel(const LaunchState &Launch, KernelJudgement &Judged);
  KernelJudgement kernelVerdictOf(const LaunchKey &Key);
  void mergeCauses();
  bool isReplaced(const Place &At, RuleId Id) const;

  FileFacts &Known;
  std::vector<const Rule *> Enabled = enabledRules(Known.Env.Opts);
  std::map<std::pair<const ir::WrittenLaunch *, std::vector<Location>>,
           std::vector<Effort>>
      Efforts;
  std::map<std::pair<Place, RuleId>, Entry> ByPlace;
  std::map<LaunchKey, std::map<RuleId, Doubt>> Doubts;
  std::set<std::pair<LaunchKey, RuleId>> Reported;
  std::set<LaunchKey> Rejected;
  std::map<LaunchKey, LimitEffort> Limits;
  const bool AsksOfKernels = llvm::any_of(
      Enabled, [](const Rule *R) { return examinesKernel(R->Id); });
  std::map<LaunchKey, KernelJudgement> Kernels;
};

} // namespace launchlint

#endif
