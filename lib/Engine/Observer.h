// Watches a run. The machine tells each observer what happens, and knows
// nothing of what they make of it.
#ifndef LAUNCHLINT_ENGINE_OBSERVER_H
#define LAUNCHLINT_ENGINE_OBSERVER_H

#include "Engine/Library.h"
#include "Engine/Run.h"

namespace launchlint {

/// Where something happens.
struct Position {
  Location Loc;
  const CallStep *Stack;
  unsigned Depth;

  /// The place that leads there in the run's outermost function.
  Location outermost() const {
    Location Outermost = Loc;
    for (const CallStep *Step = Stack; Step->Caller; Step = Step->Caller)
      Outermost = Step->Loc;
    return Outermost;
  }
};

class Observer {
public:
  virtual ~Observer() = default;

  virtual void started(State &, const Position &) {}
  virtual void enteredBlock(const State &, uint32_t /*Block*/,
                            const Position &) {}
  /// The value is tested or handed on, by a call at this depth or deeper.
  virtual void used(State &, const Term *, unsigned /*Depth*/) {}
  /// A loop is about to forget the value.
  virtual void forgetting(State &, const Term *) {}
  /// The first state leaves a loop whose later rounds all end as the second.
  virtual void leftWidenedLoop(State &, const State &) {}
  /// The same, by the loop's own test, which may follow any such round.
  virtual void endedWidenedLoop(State &, const State &) {}

  /// Any function is about to be run, modelled or skipped.
  virtual void invoked(const State &, const Invocation &, const Position &) {}
  /// The argument goes to a library's function that has no model.
  virtual void handedOver(const State &, const Term *, const Position &) {}
  /// A function of the project's is about to be followed or skipped.
  virtual void calling(State &, const ir::Function &, const Position &) {}
  /// It was skipped, though it may launch or check. The body may be null.
  virtual void skipped(State &, const Invocation &,
                       const ir::Function * /*Body*/, const Position &) {}

  /// The values have not been used yet.
  virtual void calledUnresolved(State &, const ir::Instruction &,

                                llvm::ArrayRef<Value> /*Arguments*/,
                                const Position &) {}
  virtual void calledPointer(State &, uint64_t /*FunctionType*/,
                             const Position &) {}
  /// The position is in the function that has returned.
  virtual void returned(State &, const Position &) {}

  /// The step lacks only its place, and the address is null if it has none.
  virtual void acted(const Term * /*Address*/, const Access &) {}
  /// A loop adds this to one of its variables.
  virtual void stepped(const Term *) {}

  /// The code asks what is believed of a value.
  virtual void explained(const State &, const Term *, const Position &) {}

  /// Widening runs a loop's body again and keeps only its last round.
  virtual size_t mark() const { return 0; }
  virtual void rewind(size_t /*Mark*/) {}
};

} // namespace launchlint

#endif
