// Moves states through a function: along its blocks, around its loops and into
// its calls.
#ifndef LAUNCHLINT_ENGINE_EXECUTOR_H
#define LAUNCHLINT_ENGINE_EXECUTOR_H

#include "Engine/Machine.h"
#include "clang/AST/StmtCXX.h"

namespace launchlint {

class Executor : public Component {
public:
  using Component::Component;

  /// Says whether some path returns.
  bool runBody(Frame &Callee);
  /// Runs the blocks of a loop, or of a body, once.
  void runBlocks(const Loop &L, State Entry);
  void send(const clang::CFGBlock &From, const clang::CFGBlock *To,
            State Carried);

  Value call(const clang::CallExpr &E);
  /// \p Function is the type of what is called.
  Value callThrough(const Term *Pointer, Invocation Call,
                    clang::QualType Function);
  /// For a call whose callee is known.
  Value invoke(const Invocation &Call);
  /// Nothing if the body can be followed.
  std::optional<Provenance> obstacleTo(const FunctionInfo &Body,
                                       bool IsEssential = false);
  Value follow(const FunctionInfo &Body, const Invocation &Call);

private:
  bool usesSharedMemory(const FunctionInfo &Body, const Invocation &Call);
  void runBlock(const clang::CFGBlock &Block);
  void runElement(const clang::CFGElement &Element);
  void runAssembly(const clang::AsmStmt &Assembly);
  State leaveFrame(State Returning);
  void leave(const clang::CFGBlock &Block);
  void branch(const clang::CFGBlock &Block, const Term *Condition);
  void dispatch(const clang::CFGBlock &Block, const clang::SwitchStmt &Switch);
};

/// Unrolls the loop for as long as that pays, then widens what it changes.
void runLoop(Interpreter &I, const Loop &L, const State &Entry);

} // namespace launchlint

#endif
