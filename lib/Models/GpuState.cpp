#include "Models/GpuState.h"

namespace launchlint {

constexpr Ghost SharedLimit{LongType, NoOptIn};
constexpr Ghost IsRegistered{BoolType, false};

static bool isFollowedChoice(const Term *Kernel) {
  return Kernel->is(Op::Select) &&
         !exceeds(Kernel->Depth + 1, Budget::KernelChoices);
}

void optIn(RunContext &Run, const Term *Kernel, Value Bytes) {
  if (isFollowedChoice(Kernel)) {
    const auto [Condition, A, B] = Kernel->Operands;
    optIn(Run, A, choose(Run.Pool, Condition, Bytes, sharedLimitOf(Run, A)));
    optIn(Run, B, choose(Run.Pool, Condition, sharedLimitOf(Run, B), Bytes));
    return;
  }
  Run.noteOptIn(functionOf(Kernel));
  Run.write(Run.Store.ghost(SharedLimit, Kernel), Bytes);
}

Value sharedLimitOf(RunContext &Run, const Term *Kernel) {
  if (!isFollowedChoice(Kernel))
    return Run.read(Run.Store.ghost(SharedLimit, Kernel));
  const auto [Condition, A, B] = Kernel->Operands;
  return choose(Run.Pool, Condition, sharedLimitOf(Run, A),
                sharedLimitOf(Run, B));
}

void markRegistered(RunContext &Run, const Term *Pointer) {
  Run.Store.forEachTarget(Pointer, [&](const Region *Place) {
    Run.write(Run.Store.ghost(IsRegistered, Place->root()),
              {Run.Pool.boolean(true)});
  });
}

Value unlessRegistered(RunContext &Run, Value Pointer) {
  bool MayBe = false;
  Run.Store.forEachTarget(Pointer.T, [&](const Region *Place) {
    MayBe |=
        !Run.read(Run.Store.ghost(IsRegistered, Place->root())).T->isFalse();
  });
  if (!MayBe || !Pointer.T->isInteger())
    return Pointer;
  return {Run.Pool.symbol(
      unmodelled("memory that may be registered with the GPU"), SizeType)};
}

} // namespace launchlint
