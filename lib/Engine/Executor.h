// Moves states through a function: along its blocks, around its loops and into
// its calls.
#ifndef LAUNCHLINT_ENGINE_EXECUTOR_H
#define LAUNCHLINT_ENGINE_EXECUTOR_H

#include "Engine/Machine.h"

namespace launchlint {

class Executor : public Component {
public:
  using Component::Component;

  /// Says whether some path returns.
  bool runBody(Frame &Callee);
  /// Runs the blocks of a loop, or of a body, once.
  void runBlocks(uint32_t Loop, State Entry);
  void send(uint32_t From, uint32_t To, State Carried);

  Value call(const ir::Instruction &Code);
  /// \p Function is the type of what is called.
  Value callThrough(const Term *Pointer, Invocation Call, TypeRef Function);
  /// For a call whose callee is known.
  Value invoke(const Invocation &Call);
  /// Nothing if the body can be followed.
  std::optional<Provenance> obstacleTo(const ir::Function &Body,
                                       bool IsEssential = false);
  Value follow(const ir::Function &Body, const Invocation &Call);
  Value followOnce(const ir::Function &Body, const Invocation &Call);

private:
  Value callVirtual(Invocation Call);
  Value callOneOf(llvm::ArrayRef<const ir::Function *> Overriders,
                  const Invocation &Call);
  Value enter(const ir::Function &Body, const Invocation &Call);
  bool usesSharedMemory(const ir::Function &Body, const Invocation &Call);
  void runBlock(uint32_t Index);
  State leaveFrame(State Returning);
  void noteMiss(uint32_t From, uint32_t To, const Path *Taken);
  void branch(uint32_t Index);
  void dispatch(uint32_t Index);
};

/// For a kernel. Says whether the loop has a closed form, and so was run.
bool runClosedLoop(Interpreter &I, uint32_t Loop, const State &Entry);
/// Runs only the last round of a host's loop that goes from the \p First state
/// to the \p Second, if the code spells out which round that is.
void runLastRound(Interpreter &I, uint32_t Loop, const State &First,
                  const State &Second);
/// Unrolls the loop for as long as that pays, then widens what it changes.
void runLoop(Interpreter &I, uint32_t Loop, const State &Entry);

} // namespace launchlint

#endif
