// Records what a kernel does with the memory that its threads share.
#ifndef LAUNCHLINT_ENGINE_KERNELRECORDER_H
#define LAUNCHLINT_ENGINE_KERNELRECORDER_H

#include "Engine/Memory.h"
#include "Engine/Observer.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {

class KernelRecorder : public Observer {
public:
  KernelRecorder(Memory &Store, Run &Result) : Store(Store), Result(Result) {}

  void accessed(const State &S, const Term *Address, TypeRef Type,
                const Position &At, bool Writes) override {
    const Region *Place = Address->is(Op::Select)
                              ? nullptr
                              : Store.viewAs(Store.target(Address, Type), Type);
    if (Place && (Place->root()->Kind == Storage::Pointee ||
                  Place->root()->Kind == Storage::Global))
      Result.Accesses.push_back({Place, S.Taken, At.Loc, Writes, At.Stack});
  }
  void invoked(const State &S, const Invocation &Call,
               const Position &At) override {
    // Only libraries' functions are asked about, and those are in namespaces.
    if (Call.Callee->QualifiedName.contains("::"))
      Result.DeviceCalls.push_back(
          {Call.Callee,
           llvm::map_to_vector<2>(Call.Arguments,
                                  [](Value Each) { return Each.T; }),
           {nullptr, S.Taken, At.Loc, false, At.Stack}});
  }
  /// A library's function is taken to read the shared variable that it is
  /// given.
  void handedOver(const State &S, const Term *Argument,
                  const Position &At) override {
    Store.forEachTarget(Argument, [&](const Region *Place) {
      const Region *Whole = Place->root();
      if (Whole->Decl && Whole->Decl->has(ir::Variable::Shared) &&
          !Whole->Type->has(ir::Type::Unbounded))
        Result.Accesses.push_back({Whole, S.Taken, At.Loc, false, At.Stack});
    });
  }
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
  Memory &Store;
  Run &Result;
};

} // namespace launchlint

#endif
