// Follows launch errors from the launch to the code that uses them.
#ifndef LAUNCHLINT_ENGINE_ERRORSTATUS_H
#define LAUNCHLINT_ENGINE_ERRORSTATUS_H

#include "Engine/Run.h"
#include <map>

namespace launchlint {

/// Where something happens, in its own function and in the outermost one.
struct Position {
  clang::SourceLocation Loc;
  clang::SourceLocation Outermost;
  const CallStep *Stack;
  unsigned Depth;
};

class ErrorStatus {
public:
  explicit ErrorStatus(TermPool &Pool) : Pool(Pool) {}

  /// Sets the last error. The result is the status that reports it.
  const Term *raise(State &S, const LaunchSite *Site, llvm::StringRef Callee,
                    const Position &At);
  /// The result of cudaGetLastError, which \p Clears, or cudaPeekAtLastError.
  const Term *read(State &S, bool Clears, const Position &At);
  /// The result of a call that waits for the GPU but sees no rejected launch.
  const Term *synchronise(const State &S, const clang::CallExpr &Call);
  /// \p T is tested or handed on. Only errors raised at \p Depth or in deeper
  /// calls count as read by that.
  void use(State &S, const Term *T, unsigned Depth = 0);
  /// A loop is about to forget \p T, so a later use of it would go unseen.
  void abandon(State &S, const Term *T);
  /// A function is called whose body, elsewhere, may read the error.
  void offer(const State &S, llvm::StringRef Callee, const Position &At);
  /// Code runs that has to be taken for a check.
  void forgive(State &S, const Position &At);

  /// \p End is the state in which the run returns, or null if it never does.
  std::vector<ErrorOutcome> finish(const State *End);

private:
  struct Origin {
    ErrorOutcome Outcome;
    const Path *Taken;
    unsigned Depth;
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
  };

  void useSymbol(State &S, const Term *Symbol, const Term *When,
                 unsigned Depth);
  void noteAttempt(const State &S, const Position &At);
  UnreadPaths unreadPaths(const State &End, const PendingError &Error);

  TermPool &Pool;
  std::vector<Origin> Origins;
  std::map<std::tuple<const LaunchSite *, std::string, clang::SourceLocation>,
           unsigned>
      OriginByKey;
  llvm::DenseMap<const Term *, Reading> Readings;
  std::vector<Offer> Offers;
};

} // namespace launchlint

#endif
