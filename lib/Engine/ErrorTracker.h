// Follows launch errors from the launch to the code that uses them.
#ifndef LAUNCHLINT_ENGINE_ERRORTRACKER_H
#define LAUNCHLINT_ENGINE_ERRORTRACKER_H

#include "Engine/Observer.h"
#include "Engine/TextChecks.h"
#include "Symbolic/Solver.h"
#include <map>

namespace launchlint {

class ErrorTracker : public Observer {
public:
  ErrorTracker(Environment &Env, const RunSettings &Settings)
      : Env(Env), Pool(Env.Pool), StartsWithError(Settings.StartsWithError),
        IsAsked(Settings.FollowsErrors) {}

  /// Sets the last error. The result is the status that reports it.
  const Term *launched(State &S, const ir::Site &Site, const Position &At);
  /// A function that is not run may leave an error.
  void leftBy(State &S, const ir::Function &Callee, const Position &At) {
    raise(S, nullptr, &Callee, At);
  }
  /// The result of a call that reads the last error.
  const Term *read(State &S, bool Clears, const Position &At);
  /// A call leaves its own status as the last error.
  void overwrite(State &S, const Position &At);
  /// Code runs that may read the error, and only a run could tell.
  void mayRead(const State &S, const Doubt &Why, const Position &At);
  /// The program ends here, with success if \p Succeeds holds.
  void exited(const State &S, const Term *Succeeds, const Position &At);
  /// The result of a call that waits for the GPU but sees no rejected launch.
  const Term *synchronise(const State &S, const ir::Instruction &Call);

  /// Whether the path is here again because this launch was rejected before.
  bool isRetry(const State &S, const ir::Site &Site);
  /// \p Follow runs code in another thread, whose last error is its own.
  void inAnotherThread(State &S, llvm::function_ref<void()> Follow);
  /// \p Follow runs code that an object keeps, to call it at any later time.
  void deferred(llvm::function_ref<void()> Follow);

  void started(State &S, const Position &At) override;
  void used(State &S, const Term *T, unsigned Depth) override;
  void forgetting(State &S, const Term *T) override;
  void leftWidenedLoop(State &Exit, const State &Back) override;
  void endedWidenedLoop(State &Exit, const State &Back) override;
  void calling(State &S, const ir::Function &Callee,
               const Position &At) override;
  void skipped(State &S, const Invocation &Call, const ir::Function *Body,
               const Position &At) override;
  void calledUnresolved(State &S, const ir::Instruction &Call,
                        llvm::ArrayRef<Value> Arguments,
                        const Position &At) override;
  void calledPointer(State &S, uint64_t FunctionType,
                     const Position &At) override;
  void returned(State &S, const Position &At) override;

  /// \p End is the state in which the run returns, or null if it never does.
  std::vector<ErrorOutcome> finish(const State *End);

private:
  struct Origin {
    ErrorOutcome Outcome;
    const Path *Taken;
    unsigned Depth;
    /// Where it was last raised.
    Position At;
    bool IsDeferred = false;
    /// As the time of a deferred launch is not known, any later read counts.
    bool IsReadLater = false;
  };
  struct Reading {
    std::vector<PendingError> Errors;
    Position At;
    const ir::Instruction *Sync = nullptr;
    bool IsUsed = false;
  };
  struct Offer {
    const PossibleCheck *Check;
    const Path *Taken;
    std::vector<PendingError> Errors;
    /// The latest conditions of the path, once they are needed.
    const Term *When = nullptr;
  };
  using Terms = llvm::SmallVector<const Term *>;

  const Term *raise(State &S, const ir::Site *Site, const ir::Function *Callee,
                    const Position &At);
  void offer(const State &S, const PossibleCheck *Check, const Position &At);
  void offer(State &S, const PossibleChecks &Calls, const Position &At);
  /// Code runs that reads the error, though we do not follow it.
  void assumeChecked(State &S, const Position &At);
  void useSymbol(State &S, const Term *Symbol, const Term *When,
                 unsigned Depth);
  void noteAttempt(const State &S, const Position &At);
  const Solution &solveOnce(const Query &Q);
  UnreadPaths unreadPaths(const State &End, const PendingError &Error);
  Substitution knowingPathOf(const Origin &From);

  Environment &Env;
  TermPool &Pool;
  const bool StartsWithError, IsAsked;
  std::vector<Origin> Origins;
  std::map<std::tuple<const ir::Site *, const ir::Function *, Location>,
           unsigned>
      OriginByKey;
  llvm::DenseMap<const Term *, Reading> Readings;
  std::vector<Offer> Offers;
  std::vector<std::pair<State, Location>> Exits;
  std::map<std::pair<Terms, Terms>, Solution> Solved;
  std::optional<Model> LastInputs;
};

} // namespace launchlint

#endif
