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
  ErrorTracker(FileContext &File, const RunSettings &Settings)
      : File(File), Pool(File.Pool), Summarises(Settings.Summarise) {}

  /// Sets the last error. The result is the status that reports it.
  const Term *launched(State &S, const LaunchSite &Site, const Position &At);
  /// The result of a call that reads the last error.
  const Term *read(State &S, bool Clears, const Position &At);
  /// A call leaves its own status as the last error.
  void overwrite(State &S, const Position &At);
  /// Code runs that may read the error, and only a run could tell.
  void mayRead(const State &S, const Doubt &Why, const Position &At);
  /// The program ends here, with success if \p Succeeds holds.
  void exited(const State &S, const Term *Succeeds, const Position &At);
  /// The result of a call that waits for the GPU but sees no rejected launch.
  const Term *synchronise(const State &S, const clang::CallExpr &Call);

  /// Whether the path is here again because this launch was rejected before.
  bool isRetry(const State &S, const LaunchSite &Site);
  /// \p Follow runs code in another thread, whose last error is its own.
  void inAnotherThread(State &S, llvm::function_ref<void()> Follow);
  /// \p Follow runs code that an object keeps, to call it at any later time.
  void deferred(llvm::function_ref<void()> Follow);

  void started(State &S, const Position &At) override;
  void used(State &S, const Term *T, unsigned Depth) override;
  void forgetting(State &S, const Term *T) override;
  void leftWidenedLoop(State &Exit, const State &Back) override;
  void endedWidenedLoop(State &Exit, const State &Back) override;
  void calling(State &S, const clang::FunctionDecl &Callee,
               const Position &At) override;
  void skipped(State &S, const clang::FunctionDecl &Callee,
               const FunctionInfo *Body, const Position &At) override;
  void calledUnresolved(State &S, const clang::Expr &Call, llvm::StringRef Name,
                        llvm::ArrayRef<Value> Arguments,
                        const Position &At) override;
  void calledPointer(State &S, clang::QualType Function,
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
    const clang::CallExpr *Sync = nullptr;
    bool IsUsed = false;
  };
  struct Offer {
    std::string Callee;
    const Path *Taken;
    std::vector<PendingError> Errors;
    /// The latest conditions of the path, once they are needed.
    const Term *When = nullptr;
  };
  using Terms = llvm::SmallVector<const Term *>;

  const Term *raise(State &S, const LaunchSite *Site, llvm::StringRef Callee,
                    const Position &At);
  /// A function is called whose body, elsewhere, may read the error.
  void offer(const State &S, llvm::StringRef Callee, const Position &At);
  void offer(State &S, const PossibleChecks &Calls, const Position &At);
  /// Code runs that reads the error, though we do not follow it.
  void assumeChecked(State &S, const Position &At);
  void useSymbol(State &S, const Term *Symbol, const Term *When,
                 unsigned Depth);
  void noteAttempt(const State &S, const Position &At);
  const Solution &solveOnce(const Query &Q);
  UnreadPaths unreadPaths(const State &End, const PendingError &Error);
  Substitution knowingPathOf(const Origin &From);

  FileContext &File;
  TermPool &Pool;
  const bool Summarises;
  std::vector<Origin> Origins;
  std::map<std::tuple<const LaunchSite *, std::string, clang::SourceLocation>,
           unsigned>
      OriginByKey;
  llvm::DenseMap<const Term *, Reading> Readings;
  std::vector<Offer> Offers;
  std::vector<std::pair<State, clang::SourceLocation>> Exits;
  std::map<std::pair<Terms, Terms>, Solution> Solved;
  std::optional<Model> LastInputs;
};

} // namespace launchlint

#endif
