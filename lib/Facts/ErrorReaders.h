// Says whether a call that was not followed reads the error.
#ifndef LAUNCHLINT_FACTS_ERRORREADERS_H
#define LAUNCHLINT_FACTS_ERRORREADERS_H

#include "Engine/Environment.h"

namespace launchlint {

class ErrorReaders {
public:
  explicit ErrorReaders(Environment &Env) : Env(Env) {}

  /// A fault if on some path nothing reads it; undecided if on some path only
  /// something may, and then \p Why is set.
  Verdict judge(const UnreadPaths &Paths, Doubt &Why, unsigned Depth = 0);
  /// False if no call of it can read the error, or take it.
  bool mayRead(const ir::Function &Callee, bool IsVirtual);
  /// False if nothing in \p Body can read what a call of \p Callee leaves.
  bool mayReadAfter(const ir::Function &Body, const ir::Function &Callee);
  /// True only if a check follows each such call on every way.
  bool mustReadAfter(const ir::Function &Body, const ir::Function &Callee);
  /// The functions of other files that have been found to read it.
  const std::set<std::string> &checkFunctions() const { return Checkers; }

private:
  struct Answer {
    bool Reads = false;
    /// If set, it only may.
    Doubt Unsure;
  };

  const Answer &answerFor(const PossibleCheck &Check, unsigned Depth);
  std::optional<bool> readsOrDrops(const ir::Body &Code, ir::ValueId Id);
  Answer byPaths(const UnreadPaths &Paths, unsigned Depth);
  Answer byBody(const ir::Function &Body, unsigned Depth);
  Answer byAny(llvm::ArrayRef<const ir::Function *> Bodies,
               const Doubt &IfOnlySome, unsigned Depth);
  Answer byCallee(const PossibleCheck &Check, unsigned Depth);
  Answer byName(const PossibleCheck &Check, unsigned Depth);
  Answer byPointer(const PossibleCheck &Check, unsigned Depth);

  Environment &Env;
  std::map<const PossibleCheck *, Answer> Answers;
  std::map<const ir::Function *, Answer> OfBodies;
  std::set<std::string> Checkers;
};

} // namespace launchlint

#endif
