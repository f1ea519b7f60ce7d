// Records what a kernel does with the memory that its threads share.
#ifndef LAUNCHLINT_ENGINE_KERNELRECORDER_H
#define LAUNCHLINT_ENGINE_KERNELRECORDER_H

#include "Engine/Memory.h"
#include "Engine/Observer.h"

namespace launchlint {

class KernelRecorder : public Observer {
public:
  KernelRecorder(TermPool &Pool, Memory &Store, Run &Result)
      : Pool(Pool), Store(Store), Result(Result) {}

  void acted(const Term *Address, const Access &Step) override {
    Address ? record(Address, Step) : Result.Accesses.push_back(Step);
  }
  void calledUnresolved(State &S, const ir::Instruction &,
                        llvm::ArrayRef<Value>, const Position &At) override {
    mayWait(S, At);
  }
  void calledPointer(State &S, uint64_t, const Position &At) override {
    mayWait(S, At);
  }
  void invoked(const State &S, const Invocation &Call,
               const Position &At) override;
  void handedOver(const State &S, const Term *Argument,
                  const Position &At) override;
  void calling(State &, const ir::Function &Callee, const Position &) override {
    Result.CallsUnseenCode |= !Callee.has(ir::Function::Defined) &&
                              !Callee.has(ir::Function::Implicit);
  }
  void stepped(const Term *Stride) override {
    Result.Strides.push_back(Stride);
  }
  size_t mark() const override { return Result.Accesses.size(); }
  void rewind(size_t Mark) override { Result.Accesses.resize(Mark); }

private:
  void record(const Term *Address, Access Made);
  void mayWait(const State &S, const Position &At) {
    Result.Accesses.push_back(
        {nullptr, S.Taken, At.Loc, false, At.Stack, {}, Act::PossibleBarrier});
  }

  TermPool &Pool;
  Memory &Store;
  Run &Result;
};

} // namespace launchlint

#endif
