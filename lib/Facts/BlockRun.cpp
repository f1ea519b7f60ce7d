#include "Facts/BlockRun.h"
#include "Facts/AbsentLanes.h"
#include "Facts/SharedLog.h"
#include <numeric>

using namespace llvm;

namespace launchlint {

namespace {
using Steps = ArrayRef<KernelAccess>;

class BlockRunner {
public:
  BlockRunner(BoundKernel &K, const BlockSettings &Settings)
      : K(K), Settings(Settings), Values(K, *Settings.Under, Settings.Position),
        Log(K, Settings.Lanes), PassedBy(Values.threads()) {}
  BlockOutcome run();

private:
  void run(Steps Some);
  void runLoop(const KernelAccess &Start, Steps Body);
  Numbers lastRounds(const Term *Round, const Term *Continues,
                     const Column<Presence> &Enters);
  void setRound(const Term *Round, Numbers Own);
  void wait(const KernelAccess &Step);
  void passGap(const KernelAccess &Step);
  bool isBarrier(const KernelAccess &Step) const;

  BoundKernel &K;
  const BlockSettings &Settings;
  BlockValues Values;
  SharedLog Log;
  AbsentLanes Lanes{Values};
  /// For each thread, the first barrier that it has passed by, with a thread
  /// that waits there.
  std::vector<Occasion> PassedBy;
  SmallVector<int64_t, 2> Rounds;
  /// The threads that have left one of the loops that are being run.
  Column<bool> Ended;
  BlockOutcome Result;
};
} // namespace

bool BlockRunner::isBarrier(const KernelAccess &Step) const {
  return Step.Is == Act::Barrier || Step.Is == Act::PossibleBarrier ||
         (Step.Is == Act::Gap &&
          is_contained(Settings.Barriers, Step.Content->Number));
}

void BlockRunner::wait(const KernelAccess &Step) {
  const ArrayRef<Presence> Present = Values.presenceOn(Step.Taken).entries();
  if (all_of(Present, [](Presence Each) { return Each == Presence::Absent; }))
    return;
  Log.passBarrier();
  const bool IsCertain = Step.Is == Act::Barrier && Step.IsCertain;
  const auto *Waiting = find_if(
      Present, [](Presence Each) { return Each <= Presence::WithBlock; });
  Values.Work += Values.threads();
  for (const auto [Rank, Passed] : enumerate(PassedBy)) {
    const Presence Own = Present[Present.size() == 1 ? 0 : Rank];
    if (Own == Presence::Absent) {
      if (IsCertain && Waiting != Present.end() && !Passed.Step)
        Passed = {&Step, static_cast<unsigned>(Waiting - Present.begin()),
                  Rounds};
    } else if (!IsCertain || Own > Presence::WithBlock) {
      Passed.Step = nullptr;
    } else if (Passed.Step && !Result[ClashKind::DivergentBarrier]) {
      Result[ClashKind::DivergentBarrier] = {
          Passed, {&Step, static_cast<unsigned>(Rank), Rounds}};
    }
  }
}

/// A barrier can go where no test on the way tells the threads apart, whatever
/// the inputs.
void BlockRunner::passGap(const KernelAccess &Step) {
  if (none_of(conditionsOf(Step.Taken),
              [&](const Term *Condition) {
                return Condition->has(Lost | Opaque) ||
                       any_of(K.Body.Thread.ThreadIdx, [&](const Term *Index) {
                         return mentions(Condition, Index);
                       });
              }) &&
      Values.presenceOn(Step.Taken)[0] == Presence::Sure)
    Log.passGap(Step.Content->Number);
}

void BlockRunner::setRound(const Term *Round, Numbers Own) {
  Values.setRound(Round, std::move(Own));
  Lanes.startRound();
}

/// For each thread, the first round that no other follows. All are sought at
/// once, by doubling and then by halving.
Numbers BlockRunner::lastRounds(const Term *Round, const Term *Continues,
                                const Column<Presence> &Enters) {
  constexpr int64_t NoEnd = -1, MostRounds = INT32_MAX;
  struct Range {
    int64_t Least = 0, Most = NoEnd;
    bool IsKnown = true;
    bool isOpen() const { return IsKnown && Least != Most; }
    int64_t tried() const {
      return Most == NoEnd ? Least * 2 : std::midpoint(Least, Most);
    }
  };
  const bool IsUniform =
      Enters.isUniform() && !anyPart(Continues, [&](const Term *Part) {
        return Part->is(Op::Symbol) && Part != Round && Part->has(Thread) &&
               !Values.of(Part).isUniform();
      });
  SmallVector<Range> Ranges(IsUniform ? 1 : Values.threads());
  for (const auto [Rank, Own] : enumerate(Ranges))
    Own.IsKnown = Enters[Rank] != Presence::Absent;
  while (any_of(Ranges, std::mem_fn(&Range::isOpen))) {
    setRound(Round, {Values.threads(), IsUniform,
                     [&](unsigned Rank) { return Ranges[Rank].tried(); }});
    const Numbers &GoesOn = Values.of(Continues);
    for (const auto [Rank, Own] : enumerate(Ranges))
      if (Own.isOpen()) {
        const int64_t Tried = Own.tried();
        Own.IsKnown = GoesOn[Rank] && Tried < MostRounds;
        GoesOn[Rank] == 0 ? Own.Most = Tried : Own.Least = Tried + 1;
      }
  }
  return {Values.threads(), IsUniform, [&](unsigned Rank) {
            return Ranges[Rank].IsKnown ? std::optional(Ranges[Rank].Most)
                                        : std::nullopt;
          }};
}

void BlockRunner::runLoop(const KernelAccess &Start, Steps Body) {
  const Term *Round = Start.Content;
  const Term *Continues = K.Body.Loops.lookup(Round).Continues;
  const Column<Presence> Enters = Values.presenceOn(Start.Taken);
  if (all_of(Enters.entries(),
             [](Presence Each) { return Each == Presence::Absent; }))
    return;
  const Numbers Last = lastRounds(Round, Continues, Enters);
  int64_t Earliest = INT64_MAX, Latest = 0;
  bool IsOpen = false;
  for (unsigned Rank = 0; Rank < Last.entries().size(); ++Rank) {
    IsOpen |= !Last[Rank] && Enters[Rank] != Presence::Absent;
    Earliest = std::min(Earliest, Last[Rank].value_or(Earliest));
    Latest = std::max(Latest, Last[Rank].value_or(0));
  }
  const bool Waits =
      any_of(Body, [&](const KernelAccess &Step) { return isBarrier(Step); });
  const int64_t First = limitOf(Tuning::FirstRounds);
  std::set<int64_t> Chosen;
  if (Waits || any_of(Body, [&](const KernelAccess &Step) {
        return Log.concerns(Step) || Step.Is == Act::Shuffle ||
               (Step.Writes && Lanes.hasReads());
      }))
    Chosen = {0, 1, Latest - 1, Latest};
  if (Waits)
    Chosen.insert({First - 1, std::min(Earliest, Latest) - 1,
                   std::min(Earliest, Latest)});
  // Of a loop whose end is not known, a second round is made only if data
  // decides that.
  if (IsOpen && !Chosen.empty()) {
    Chosen = {0};
    if (isDeviceData(Continues))
      Chosen.insert(1);
  }
  int64_t Next = 0;
  for (const int64_t Number : Chosen) {
    if (Number < 0 || (Number > Latest && !IsOpen))
      continue;
    if (std::exchange(Next, Number + 1) != Number && Waits)
      Log.passBarrier();
    setRound(Round, {Values.threads(), Last.isUniform(), [&](unsigned Rank) {
                       return std::min(Number, Last[Rank].value_or(Number));
                     }});
    const Column<bool> Outer = std::exchange(
        Ended, {Values.threads(), Last.isUniform() && Ended.isUniform(),
                [&](unsigned Rank) {
                  return Ended[Rank] || Number > Last[Rank].value_or(Number);
                }});
    Values.exclude(Ended);
    Rounds.push_back(Number);
    run(Body);
    Rounds.pop_back();
    Values.exclude(Ended = Outer);
  }
  if (IsOpen && Waits) {
    Log.passBarrier();
    std::ranges::fill(PassedBy, Occasion());
  }
  setRound(Round, Last);
}

void BlockRunner::run(Steps Some) {
  for (; !Some.empty() && Values.Work <= limitOf(Budget::BlockWork);
       Some = Some.drop_front()) {
    const KernelAccess &Step = Some.front();
    if (Step.Is == Act::LoopStart) {
      const Steps Body =
          Some.drop_front().take_until([&](const KernelAccess &Each) {
            return Each.Is == Act::LoopEnd && Each.Content == Step.Content;
          });
      // The kernel's run has stopped inside it.
      if (Body.size() + 1 == Some.size())
        return;
      runLoop(Step, Body);
      Some = Some.drop_front(Body.size() + 1);
    } else if (isBarrier(Step)) {
      wait(Step);
    } else if (Step.Is == Act::Gap) {
      passGap(Step);
    } else if (Step.Is == Act::Shuffle) {
      Lanes.shuffle(Step, Rounds);
    } else {
      if (auto &Found = Result[ClashKind::Race];
          !Found && Values.threads() > Settings.Lanes && Log.concerns(Step))
        Found = Log.add(Step, Rounds, Values);
      if (auto &Found = Result[ClashKind::PartialWarp]; !Found)
        Found = Lanes.use(Step, Rounds);
    }
  }
}

BlockOutcome BlockRunner::run() {
  run(K.Body.Accesses);
  // Where the barriers do not pair up, they do not order the accesses as it
  // seems.
  if (Result[ClashKind::DivergentBarrier])
    Result[ClashKind::Race].reset();
  Result.Work = Values.Work;
  Result.Unjudged = Log.Unjudged;
  return std::move(Result);
}

bool needsBlockRun(const KernelBody &Body) {
  return any_of(Body.Accesses, [](const KernelAccess &Step) {
    return (Step.Shared && Step.Writes) || Step.Is == Act::Shuffle ||
           (Step.Is == Act::Barrier && Step.Taken);
  });
}

BlockOutcome runBlock(BoundKernel &K, const BlockSettings &Settings) {
  return BlockRunner(K, Settings).run();
}

} // namespace launchlint
