// Runs a loop for as long as that pays, then forgets what it changes.
#include "Engine/Interpreter.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

constexpr unsigned MaxNesting = 200;
/// Enough to sweep a block size one thread at a time, past its limit.
constexpr unsigned LaunchingIterations = 1100;
constexpr unsigned OtherIterations = 70;
/// For a loop whose end depends on a run-time value.
constexpr unsigned OpenIterations = 2;
constexpr unsigned OpenScalingIterations = 12;
constexpr unsigned OpenBoundedIterations = 40;
/// What one run spends on unrolling loops that launch nothing.
constexpr uint64_t IdleAllowance = 2500;
constexpr unsigned MaxWideningRounds = 8;

/// Whether the path goes this way because a CUDA call failed.
static bool isFailure(const Path *Taken) {
  return Taken && Taken->Condition->Sources == Assumed;
}

void Interpreter::markTripCount(const State &Before, State &After) {
  Store.mapChanges(Before, After, [&](Value, Value New) {
    return Value{Pool.afterLoop(New.T), New.Why};
  });
}

/// How many values an iteration changed, not counting unknowns that it renewed.
unsigned Interpreter::countKnownChanges(const State &Before, State &After) {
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

/// Runs iterations exactly. Says whether the number that run is open; leaves in
/// \p Next the state that starts the next one, if Active.Back is not empty.
bool Interpreter::unroll(LoopRun &Active, State &Next) {
  const Loop &L = *Active.Shape;
  const size_t EarlierVisits = Result.Visits.size();
  unsigned Open = 0;
  for (unsigned Done = 1;; ++Done) {
    const State Before = Next;
    const size_t EarlierExits = Active.Exits.size();
    const uint64_t StepsBefore = Steps;
    const uint64_t IdleBefore = IdleSteps;
    Active.Back.clear();
    runBlocks(L, std::move(Next));
    Next = State();
    // Once a spelled bound has ended it, every way out is known.
    if (Active.Back.empty() || Result.Aborted)
      return Open != 0 && !(Active.HasSpelledBound && L.Scales);

    const auto IsAbnormal = [&](const Edge &Exit) {
      return Top->Graph->neverReturns(*Exit.To) ||
             isFailure(Exit.Carried.Taken);
    };
    const auto NewExits = llvm::drop_begin(Active.Exits, EarlierExits);
    const bool Forks = !llvm::all_of(NewExits, IsAbnormal);
    if (Done > OpenIterations)
      Active.Exits.erase(
          std::remove_if(NewExits.begin(), NewExits.end(), IsAbnormal),
          Active.Exits.end());
    Next = mergeAll(Active.Back);
    Open += Forks || !Active.HasSpelledBound;
    if (Open && !Active.HasSpelledBound)
      markTripCount(Before, Next);

    unsigned MostOpen = L.Scales ? OpenScalingIterations : OpenIterations;
    // A launch may also be reached through a pointer.
    const bool Launches =
        L.LaunchesKernels || Result.Visits.size() > EarlierVisits;
    const bool IsIdle = !Launches && !L.Scales;
    if (Active.HasSpelledBound && !IsIdle)
      MostOpen = OpenBoundedIterations;
    if (IsIdle)
      IdleSteps = IdleBefore + (Steps - StepsBefore);
    const bool IsSpent = Steps > Settings.Budget / 2 ||
                         (IsIdle && IdleSteps > IdleAllowance) ||
                         (L.OnlyCounts && countKnownChanges(Before, Next) <= 1);
    if (IsSpent || Open >= MostOpen ||
        Done >= (Launches ? LaunchingIterations : OtherIterations)) {
      Store.mapChanges(Before, Next, [&](Value, Value New) {
        Status.abandon(Next, New.T);
        return Value{Pool.lost(New.T->Type)};
      });
      return Open != 0;
    }
  }
}

/// Runs the body from a state that stands for all later iterations.
void Interpreter::widen(LoopRun &Active, State Next) {
  const size_t EarlierExits = Active.Exits.size();
  const size_t EarlierVisits = Result.Visits.size();
  const size_t EarlierAccesses = Result.Accesses.size();
  State Back;
  for (unsigned Round = 0;; ++Round) {
    Active.Exits.resize(EarlierExits);
    Result.Visits.resize(EarlierVisits);
    Result.Accesses.resize(EarlierAccesses);
    Active.Back.clear();
    runBlocks(*Active.Shape, Next);
    if (Active.Back.empty() || Result.Aborted)
      return;
    Back = mergeAll(std::move(Active.Back));
    bool IsStable = true;
    Store.mapChanges(Next, Back, [&](Value Old, Value New) {
      Status.abandon(Back, New.T);
      if (Old.T->is(Op::Symbol) && Old.T->has(Lost) &&
          Old.T->Id >= Active.FirstWidened)
        return Old;
      IsStable = false;
      return Value{Pool.lost(New.T->Type)};
    });
    if (IsStable)
      break;
    Result.Aborted |= Round == MaxWideningRounds;
    Next.Store = Back.Store;
  }

  for (Edge &Exit : llvm::drop_begin(Active.Exits, EarlierExits)) {
    // An error that some iteration may read is not known to be unread.
    llvm::erase_if(Exit.Carried.Errors, [&](const PendingError &Error) {
      return llvm::none_of(Back.Errors, [&](const PendingError &Kept) {
        return Kept.Source == Error.Source && !Kept.Unread->has(Lost);
      });
    });
    // The loop ends at some point, so its last test constrains nothing.
    if (isa_and_nonnull<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(
            Exit.From->getTerminatorStmt()))
      Exit.Carried.Taken = Next.Taken;
  }
}

void Interpreter::runLoop(const Loop &L, const State &Entry) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > MaxNesting) {
    Result.Aborted = Result.OverBudget = true;
    return;
  }
  LoopRun Active{&L, {}, {}};
  bool IsOpen = false;
  {
    const llvm::SaveAndRestore Inside(Top->Innermost, &Active);
    Active.FirstWidened = Pool.lost(NoType)->Id;
    State Next = Entry;
    IsOpen = unroll(Active, Next);
    if (!Active.Back.empty() && !Result.Aborted)
      widen(Active, std::move(Next));
  }
  if (Result.Aborted)
    return;

  // What the loop changes on any way out depends on the trip count on all.
  llvm::MapVector<const CFGBlock *, std::vector<State>> ByTarget;
  for (Edge &Exit : Active.Exits)
    ByTarget[Exit.To].push_back(std::move(Exit.Carried));
  for (auto &[To, States] : ByTarget) {
    State Merged = mergeAll(std::move(States));
    if (IsOpen)
      markTripCount(Entry, Merged);
    send(*L.Header, To, std::move(Merged));
  }
}

} // namespace launchlint
