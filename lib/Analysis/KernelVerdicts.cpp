// The collector's part for the third question: does the kernel agree with its
// launch?
#include "Analysis/Collector.h"

using namespace llvm;

namespace launchlint {

/// Only the most certain launch states speak for the launch. In a whole program
/// those are the ones that have all their callers' values.
void Collector::judgeKernels(const SiteFacts &Seen) {
  const Rule &ForEveryState =
      allRules()[static_cast<size_t>(RuleId::SharedOverrun)];
  std::map<std::pair<Certainty, bool>, std::vector<const LaunchState *>> ByRank;
  for (const auto &[Node, States] : Seen.ByRun)
    for (const LaunchState *Launch : States)
      ByRank[{Launch->Kind, restsOnCallers(Node, ForEveryState)}].push_back(
          Launch);
  if (!ByRank.empty())
    for (const LaunchState *Launch : ByRank.begin()->second)
      judgeKernel(*Launch, Kernels[keyOf(*Launch)]);
}

void Collector::judgeKernel(const LaunchState &Launch,
                            KernelJudgement &Judged) {
  // One reason is enough to go by, and each further case costs a kernel's run.
  if (Judged.Is >= KernelVerdict::InPart || Launch.Against == Turn::Repeated ||
      Launch.Kind == Certainty::Hypothetical)
    return;
  Inspection I(Known, Launch);
  const auto LeaveOpen = [&](KernelVerdict Is, Remark Why) {
    Why.At = Why.At.File.empty() ? I.Site.Written->At.place() : Why.At;
    Judged.add({Is, {std::move(Why)}});
  };
  const auto LeaveTo = [&](Budget Spent) {
    LeaveOpen(KernelVerdict::InPart,
              {{},
               "some of its values are beyond the budget '" +
                   nameOf(Spent).str() + "'"});
  };
  unsigned Solves = limitOf(Budget::FailedSolves);
  I.C.allowSolving(Solves);
  I.examine([&](Agreement &Case) {
    if (!Case.faults().empty())
      LeaveOpen(
          KernelVerdict::InPart,
          Case.faults().front().Shown.Access->Own->note(
              "an access may go wrong, but on a way that was not followed"));
    else
      Judged.add({Case.openQuestions().empty() ? KernelVerdict::Proved
                                               : KernelVerdict::InPart,
                  Case.openQuestions().vec()});
    // Only the host's pass knows that.
    if (const ir::Function *Named = functionOf(I.C(Launch.Kernel));
        Named->Kernel && Named->Kernel->BodyMayDiffer)
      LeaveOpen(
          KernelVerdict::InPart,
          {{},
           "the kernel's body depends on the target, and was read for one"});
    if (any_of(Enabled, [](const Rule *R) { return runsBlocks(R->Id); }))
      if (const Remark &Why = I.teamwork(Case).Open; !Why.Text.empty())
        LeaveOpen(KernelVerdict::InPart, Why);
    return std::nullopt;
  });
  if (I.lacksKernelBody())
    LeaveOpen(KernelVerdict::Unread,
              {{}, "the kernel's body is in no file that was read"});
  if (I.takeUnknownKernel())
    LeaveOpen(KernelVerdict::Unread, {{}, "the kernel is not known"});
  if (const std::optional<Budget> Spent = I.C.takeSpent())
    LeaveTo(*Spent);
}

KernelJudgement Collector::kernelVerdictOf(const LaunchKey &Key) {
  KernelJudgement All = Kernels[Key];
  for (const Rule *R : Enabled) {
    if (Reported.contains({Key, R->Id}) && findsDisagreement(R->Id))
      return {KernelVerdict::Fault};
    if (const auto Open = Doubts[Key].find(R->Id);
        Open != Doubts[Key].end() && isOnlyOfKernel(R->Id))
      All.add({KernelVerdict::InPart,
               {{Key.Written->At.place(), Open->second.Reason}}});
  }
  if (All.Is == KernelVerdict::Unasked && AsksOfKernels)
    return {KernelVerdict::Unread,
            {{Key.Written->At.place(), "no run reaches the launch"}}};
  return All;
}

} // namespace launchlint
