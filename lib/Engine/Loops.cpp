// Runs a loop for as long as that pays, then forgets what it changes.
#include "Engine/Interpreter.h"
#include "Engine/Searches.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

namespace {

class LoopRunner : public Component {
public:
  LoopRunner(Interpreter &I, uint32_t Index)
      : Component(I, I.M), Body(*M.Top->Code), L(Body.Loops[Index]),
        Active{Index} {}
  void run(const State &Entry);

private:
  bool unroll(State &Next);
  std::optional<Provenance> reasonToStop(unsigned Done, unsigned Open,
                                         bool Launches, const State &Before,
                                         State &Next);
  void widen(State Next);
  unsigned countKnownChanges(const State &Before, State &After);
  void markTripCount(const State &Before, State &After);

  /// Whether it goes through a list of strings, such as the command line.
  bool readsText() const {
    return any_of(L.Blocks, [&](uint32_t Index) {
      const ir::Block &Block = Body.Blocks[Index];
      return any_of(
          ArrayRef(Body.Code).slice(Block.First, Block.End - Block.First),
          [](const ir::Instruction &Step) {
            return Step.is(ir::Opcode::Advance) &&
                   Step.Other.pointee() == &ir::CharType;
          });
    });
  }
  bool onlyCounts() const {
    return M.Top->Part ? M.Top->Part->OnlyCounts.test(Active.Index)
                       : L.OnlyCounts;
  }
  /// What a loop forgets is lost at its test.
  void moveToTest() {
    const ir::Block &Header = Body.Blocks[L.Blocks.front()];
    moveTo(Pool,
           Header.First == Header.End ? nullptr : &Body.Code[Header.End - 1]);
  }

  const ir::Body &Body;
  const ir::Loop &L;
  LoopRun Active;
  /// Lost values from this Id on were made inside the loop.
  const uint32_t FirstWidened = Pool.nextId();
  const uint64_t Began = M.Steps;
  SearchResults Found{Pool};
  /// The condition on which there is a first round, if inputs alone decide
  /// that.
  const Term *Enters = nullptr;
  /// Why what the loop changes is lost, once it is no longer unrolled.
  Provenance Widened = unmodelled("a loop that only counts");
};

} // namespace

/// Whether the path goes this way because a CUDA call failed.
static bool isFailure(const Path *Taken) {
  return Taken && Taken->Condition->Sources == Assumed;
}

void LoopRunner::markTripCount(const State &Before, State &After) {
  if (M.Settings.InKernel)
    return;
  Store.mapChanges(Before, After, [&](Value, Value New) {
    return Value{Pool.afterLoop(New.T), New.Why};
  });
}

/// How many values an iteration changed, not counting unknowns that it renewed.
unsigned LoopRunner::countKnownChanges(const State &Before, State &After) {
  unsigned Count = 0;
  Store.mapChanges(Before, After, [&](Value Old, Value New) {
    const auto IsUnknown = [](const Term *T) {
      return !T->HasSelect && T->has(Lost | Opaque | Assumed);
    };
    Count += !IsUnknown(Old.T) || !IsUnknown(New.T);
    return New;
  });
  return Count;
}

/// Nothing if another iteration is to be run exactly.
std::optional<Provenance> LoopRunner::reasonToStop(unsigned Done, unsigned Open,
                                                   bool Launches,
                                                   const State &Before,
                                                   State &Next) {
  const bool IsIdle = !Launches && !L.Scales;
  // In a kernel, a loop that only adds has a closed form.
  Budget WhileOpen = L.Scales || M.Settings.InKernel
                         ? Budget::OpenScalingIterations
                         : Budget::OpenIterations;
  if (Active.HasSpelledBound && !IsIdle)
    WhileOpen = Budget::OpenBoundedIterations;
  // More steps would not tell what a run-time number of rounds leaves.
  const bool EndsAtRunTime = Open != 0 && !Active.HasSpelledBound;
  if (EndsAtRunTime && Launches &&
      M.Steps - Began > limitOf(Tuning::LongRoundSteps))
    return lostTo(WhileOpen);
  // The rest is for what follows the loop, of which a slice has little.
  if (M.Steps >
      M.Settings.Steps - M.Settings.Steps / (M.Settings.IsSliced ? 4 : 2)) {
    giveUp(M.Settings.stepBudget());
    M.Result.HasCutLoops = true;
    return lostTo(EndsAtRunTime ? WhileOpen : M.Settings.stepBudget());
  }
  if (IsIdle && exceeds(M.IdleSteps / M.Settings.Effort, Budget::IdleLoopSteps))
    return lostTo(EndsAtRunTime ? WhileOpen : Budget::IdleLoopSteps);
  if (onlyCounts() && !(Launches && M.isTrial()) &&
      countKnownChanges(Before, Next) <= 1)
    return Widened;
  if (exceeds(Open + 1, WhileOpen))
    return lostTo(WhileOpen);
  const Budget InAll =
      Launches ? Budget::LaunchingIterations : Budget::OtherIterations;
  return exceeds(Done + 1, InAll) ? std::optional(lostTo(InAll)) : std::nullopt;
}

static bool areAlike(const LaunchState &A, const LaunchState &B) {
  return A.Site == B.Site &&
         std::ranges::equal(A.sizes(), B.sizes(), [](Value X, Value Y) {
           return X.T == Y.T || (X.T->has(Lost) && Y.T->has(Lost));
         });
}

/// Runs iterations exactly. Says whether the number that run is open; leaves in
/// \p Next the state that starts the next one, if Active.Back is not empty.
bool LoopRunner::unroll(State &Next) {

  const size_t EarlierLaunches = M.Result.Launches.size();
  size_t LastRound = EarlierLaunches, ThisRound = EarlierLaunches;
  unsigned Open = 0;
  for (unsigned Done = 1;; ++Done) {
    const State Before = Next;
    const size_t EarlierExits = Active.Exits.size();
    const uint64_t StepsBefore = M.Steps;
    const uint64_t IdleBefore = M.IdleSteps;
    Active.Back.clear();
    I.Exec.runBlocks(Active.Index, std::move(Next));
    Next = State();
    // Once a spelled bound has ended it, every way out is known.
    if (Active.Back.empty() || M.Result.Aborted)
      return Open != 0 && !(Active.HasSpelledBound && L.Scales);

    const auto IsAbnormal = [&](const Edge &Exit) {
      return !Body.Blocks[Exit.To].Returns || isFailure(Exit.Carried.Taken);
    };
    const auto NewExits = llvm::drop_begin(Active.Exits, EarlierExits);
    if (const Path *Out = Done == 1 && !NewExits.empty()
                              ? NewExits.begin()->Carried.Taken
                              : nullptr;
        Out && Out->Before == Before.Taken && Out->Condition->Sources == Input)
      Enters = Pool.negate(Out->Condition);
    const bool Forks = !llvm::all_of(NewExits, IsAbnormal);
    if (Done > limitOf(Budget::OpenIterations))
      Active.Exits.erase(
          std::remove_if(NewExits.begin(), NewExits.end(), IsAbnormal),
          Active.Exits.end());
    Next = Store.merge(Active.Back);
    Open += Forks || !Active.HasSpelledBound;
    if (Open && !Active.HasSpelledBound)
      markTripCount(Before, Next);

    // A launch may also be reached through a pointer.
    const bool Launches =
        L.Launches || M.Result.Launches.size() > EarlierLaunches;
    if (!Launches && !L.Scales)
      M.IdleSteps = IdleBefore + (M.Steps - StepsBefore);
    // A timing loop tells nothing more once its launches repeat.
    const bool Repeats =
        onlyCounts() && M.Steps - Began > limitOf(Tuning::RepeatingSteps) &&
        ThisRound != M.Result.Launches.size() &&
        std::ranges::equal(
            ArrayRef(M.Result.Launches).slice(LastRound, ThisRound - LastRound),
            ArrayRef(M.Result.Launches).drop_front(ThisRound), areAlike);
    if (Repeats)
      M.Result.Launches.resize(ThisRound);
    LastRound = std::exchange(ThisRound, M.Result.Launches.size());
    if (const auto Reason =
            Repeats ? Widened
                    : reasonToStop(Done, Open, Launches, Before, Next)) {
      Widened = *Reason;
      M.Result.SkipsLaunchingRounds |= Launches;
      // What grows with the counter is largest at the end.
      if (Launches && Open == 0 && !M.Settings.InKernel && !onlyCounts() &&
          !M.Top->Part && Widened.Kind == Cause::Budget)
        runLastRound(I, Active.Index, Before, Next);
      moveToTest();
      Store.mapChanges(Before, Next, [&](Value, Value New) {
        M.notify(&Observer::forgetting, Next, New.T);
        return Value{Pool.symbol(Widened, New.T->Type)};
      });
      return Open != 0;
    }
  }
}

/// Runs the body from a state that stands for all later iterations.
void LoopRunner::widen(State Next) {
  const size_t EarlierExits = Active.Exits.size();
  const size_t EarlierLaunches = M.Result.Launches.size();
  const auto Marks =
      llvm::map_to_vector(M.Observers, std::mem_fn(&Observer::mark));
  Active.IsWidened = true;
  State Back;
  for (unsigned Round = 0;; ++Round) {
    Active.Exits.resize(EarlierExits);
    M.Result.Launches.resize(EarlierLaunches);
    for (const auto [Watching, Mark] : llvm::zip(M.Observers, Marks))
      Watching->rewind(Mark);
    Active.Back.clear();
    // What a pointer that is new in each round leads to never comes round
    // again.
    const unsigned Lasting = Round == 0 ? UINT_MAX : Store.regionCount();
    I.Exec.runBlocks(Active.Index, Next);
    if (Active.Back.empty() || M.Result.Aborted)
      return;
    Back = Store.merge(std::move(Active.Back));
    bool IsStable = true;
    moveToTest();
    Store.mapChanges(
        Next, Back,
        [&](Value Old, Value New) {
          M.notify(&Observer::forgetting, Back, New.T);
          if (Old.T->is(Op::Symbol) && Old.T->has(Lost) &&
              Old.T->Id >= FirstWidened) {
            Found.noteWidened(Old.T, New.T);
            return Old;
          }
          // Each round may make new unknowns, and choices between them.
          IsStable &= Round > 1 && Old.T->Id >= FirstWidened &&
                      (Old.T->is(Op::Symbol) || Old.T->has(Lost));
          return Value{Pool.symbol(Widened, New.T->Type)};
        },
        Lasting);
    if (IsStable)
      break;
    if (exceeds(Round + 1, Budget::WideningRounds))
      M.Result.Aborted = lostTo(Budget::WideningRounds);
    Next.Store = Back.Store;
  }

  for (Edge &Exit : llvm::drop_begin(Active.Exits, EarlierExits)) {
    // The last round of a loop that only counts is like those that were run.
    if (!onlyCounts() || !Body.Blocks[Exit.From].TestsLoop)
      M.notify(&Observer::leftWidenedLoop, Exit.Carried, Back);
    // The loop ends at some point, so its last test constrains nothing.
    if (Body.Blocks[Exit.From].TestsLoop) {
      Exit.Carried.Taken = Next.Taken;
      M.notify(&Observer::endedWidenedLoop, Exit.Carried, Back);
    }
  }
}

void LoopRunner::run(const State &Entry) {
  bool IsOpen = false;
  {
    const llvm::SaveAndRestore Inside(M.Top->Innermost, &Active);

    State Next = Entry;
    IsOpen = unroll(Next);
    if (!Active.Back.empty() && !M.Result.Aborted)
      widen(std::move(Next));
  }
  if (M.Result.Aborted)
    return;

  // What the loop changes on any way out depends on the trip count on all.
  llvm::MapVector<uint32_t, std::vector<State>> ByTarget;
  for (Edge &Exit : Active.Exits)
    ByTarget[Exit.To].push_back(std::move(Exit.Carried));
  for (auto &[To, States] : ByTarget) {
    State Merged = Store.merge(std::move(States));
    if (Enters && !M.Settings.InKernel && !L.Launches && readsText())
      Found.simplify(Store, Entry, Merged, Enters);
    if (IsOpen)
      markTripCount(Entry, Merged);
    I.Exec.send(L.Blocks.front(), To, std::move(Merged));
  }
}

void runLoop(Interpreter &I, uint32_t Loop, const State &Entry) {
  const llvm::SaveAndRestore Deeper(I.M.Nesting, I.M.Nesting + 1);
  if (I.M.Nesting > limitOf(Budget::LoopNesting))
    I.M.abort(Budget::LoopNesting);
  else if (!I.M.Settings.InKernel || !runClosedLoop(I, Loop, Entry))
    LoopRunner(I, Loop).run(Entry);
}

} // namespace launchlint
