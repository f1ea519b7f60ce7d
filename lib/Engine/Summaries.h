// Uses what other files have told of their values, and records what this one
// can tell.
#ifndef LAUNCHLINT_ENGINE_SUMMARIES_H
#define LAUNCHLINT_ENGINE_SUMMARIES_H

#include "Engine/ValuePaths.h"

namespace launchlint {

/// Skips a call whose callee's body is in another file, and then applies that
/// file's summary of it, if there is one.
Value callElsewhere(Interpreter &I, const Invocation &Call);
/// Empty if no file has told of it.
Value importConstant(Machine &M, const clang::VarDecl &Global);
/// Gives \p Roots the arguments of a call in another file, and assumes its
/// path.
void importArguments(Machine &M, const ValueSet &Call,
                     llvm::MutableArrayRef<PathRoot> Roots);

/// Fills in Run::Results from the state in which \p Function has returned.
void recordResults(Machine &M, const clang::FunctionDecl &Function,
                   llvm::ArrayRef<PathRoot> Roots);

/// Fills in Run::Calls.
class CallRecorder : public Observer {
public:
  explicit CallRecorder(Machine &M) : M(M) {}

  void callingElsewhere(const State &S, const Invocation &Call,
                        const Position &At) override;
  size_t mark() const override { return M.Result.Calls.size(); }
  void rewind(size_t Mark) override { M.Result.Calls.resize(Mark); }

private:
  Machine &M;
};

} // namespace launchlint

#endif
