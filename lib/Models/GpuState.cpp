#include "Models/GpuState.h"

namespace launchlint {

/// In the order of KernelAttribute.
constexpr Ghost Attributes[] = {{LongType, NoOptIn},
                                {LongType, 0},
                                {LongType, 0},
                                {LongType, 0},
                                {LongType, 0}};
constexpr Ghost IsRegistered{BoolType, false};
constexpr Ghost IsFreed{BoolType, false};
constexpr Ghost IsCapturing{BoolType, false};
constexpr Ghost HasChosenDevice{BoolType, false};

static bool isChoiceOfKernels(const Term *Kernel) {
  return Kernel->is(Op::Select) &&
         !exceeds(Kernel->Depth + 1, Budget::KernelChoices);
}

static const Region *placeOf(RunContext &Run, const Term *Kernel,
                             KernelAttribute Which) {
  return Run.Store.ghost(Attributes[llvm::to_underlying(Which)], Kernel);
}

void setAttribute(RunContext &Run, const Term *Kernel, KernelAttribute Which,
                  Value Content) {
  if (isChoiceOfKernels(Kernel)) {
    const auto [Condition, A, B] = Kernel->Operands;
    setAttribute(
        Run, A, Which,
        choose(Run.Pool, Condition, Content, attributeOf(Run, A, Which)));
    setAttribute(
        Run, B, Which,
        choose(Run.Pool, Condition, attributeOf(Run, B, Which), Content));
    return;
  }
  if (Which == KernelAttribute::SharedLimit ||
      Which == KernelAttribute::AllowsLargeCluster)
    Run.noteOptIn(functionOf(Kernel));
  Run.write(placeOf(Run, Kernel, Which), Content);
}

Value attributeOf(RunContext &Run, const Term *Kernel, KernelAttribute Which) {
  if (!isChoiceOfKernels(Kernel))
    return Run.read(placeOf(Run, Kernel, Which));
  const auto [Condition, A, B] = Kernel->Operands;
  return choose(Run.Pool, Condition, attributeOf(Run, A, Which),
                attributeOf(Run, B, Which));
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
    // A global stays registered after the function that did it has returned.
    MayBe |= Place->root()->Kind == Storage::Global &&
             Run.program().mayBeRegistered(*Place->root()->Decl);
    MayBe |=
        !Run.read(Run.Store.ghost(IsRegistered, Place->root())).T->isFalse();
  });
  if (!MayBe || !Pointer.T->isInteger())
    return Pointer;
  return {Run.Pool.symbol(
      unmodelled("memory that may be registered with the GPU"), SizeType)};
}

const Term *makeBuffer(RunContext &Run, const Buffer &Made) {
  const Term *Start = Run.Pool.symbol(RunTimeValue, SizeType);
  TermPool::keepNonZero(Start);
  Run.log().Buffers[Start] = Made;
  return Start;
}

void markFreed(RunContext &Run, const Term *Pointer, Location At) {
  if (Run.log().Buffers.contains(Pointer) && !Run.mayBeElided())
    Run.write(Run.Store.ghost(IsFreed, Pointer),
              through(Run.Pool, Step::Assigned, {Run.Pool.boolean(true)}, At,
                      nullptr));
}

void listFreed(RunContext &Run, const Term *Argument, LaunchState &Into) {
  if (Argument->is(Op::Aggregate)) {
    for (const Member &Part : Argument->Members)
      listFreed(Run, Part.Content.T, Into);
  } else if (Argument->is(Op::Select) &&
             Argument->Depth < limitOf(Tuning::IndexChoices)) {
    for (const Term *Arm : Argument->inputs().drop_front())
      listFreed(Run, Arm, Into);
  } else if (const Term *Start = baseOf(Argument);
             Run.log().Buffers.contains(Start)) {
    if (const Value Gone = Run.read(Run.Store.ghost(IsFreed, Start));
        !Gone.T->isFalse())
      Into.Freed.emplace_back(Start, Gone);
  }
}

void setCapturing(RunContext &Run, Value Holds) {
  Run.write(Run.Store.ghost(IsCapturing, nullptr), Holds);
}

Value isCapturing(RunContext &Run) {
  return Run.read(Run.Store.ghost(IsCapturing, nullptr));
}

void chooseDevice(RunContext &Run) {
  Run.write(Run.Store.ghost(HasChosenDevice, nullptr),
            {Run.Pool.boolean(true)});
}

Value hasChosenDevice(RunContext &Run) {
  return Run.read(Run.Store.ghost(HasChosenDevice, nullptr));
}

} // namespace launchlint
