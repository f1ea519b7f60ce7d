// Puts a launch's values into its kernel's accesses.
#include "Facts/BoundKernel.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace launchlint {

SmallVector<const Term *> BoundAccess::terms() const {
  SmallVector<const Term *> All(Conditions);
  All.push_back(Offset);
  return All;
}

const Term *BoundKernel::asMeant(const Term *T) {
  if (Covered != Scope::Unwrapped || !T->isInteger())
    return T;
  return T->Type == BoolType ? Pool.widenedTest(T) : Pool.widened(T);
}

const Term *BoundKernel::ofKernel(const Term *T) {
  return asMeant((*Relate)(Bind.apply(asMeant(T))));
}

const Term *BoundKernel::ofHost(const Term *T) {
  return asMeant((*Relate)((*C)(T)));
}

std::array<const Term *, 6> BoundKernel::coordinates() const {
  const auto &[Thread, Block, Unused, Neither] = Body.Thread;
  return {Block[2], Block[1], Block[0], Thread[2], Thread[1], Thread[0]};
}

const Term *BoundKernel::extentOf(const Term *Coordinate) const {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    if (Coordinate == Body.Thread.ThreadIdx[Axis])
      return Terms.Block[Axis];
    if (Coordinate == Body.Thread.BlockIdx[Axis])
      return Terms.Grid[Axis];
  }
  return nullptr;
}

void BoundKernel::addRounds(BoundAccess &A, const KernelBody &From) {
  SmallSetVector<const Term *, 4> Rounds;
  const auto Collect = [&](ArrayRef<const Term *> Among) {
    forEachSymbol(Among, [&](const Term *Symbol) {
      if (From.Loops.contains(Symbol))
        Rounds.insert(Symbol);
    });
  };
  if (!From.Loops.empty())
    Collect(A.terms());
  for (size_t Next = 0; Next < Rounds.size(); ++Next) {
    const Term *Round = Rounds[Next];
    const ClosedLoop Loop = From.Loops.lookup(Round);
    const Term *Continues = ofKernel(Loop.Continues);
    Collect(Continues);
    A.Rounds.emplace_back(Round, Continues);
    SmallVector<const Term *> Tests;
    addConjuncts(Pool, Continues, Tests);
    const bool IsAfter = static_cast<size_t>(A.Own - From.Accesses.data()) >=
                         Loop.FirstAccessAfter;
    if (IsAfter)
      addConjuncts(Pool, Pool.negate(Continues), A.Conditions);
    else if (all_of(Tests, [&](const Term *Test) {
               return is_contained(A.Conditions, Test);
             }))
      continue;
    // Only the round before has let it come this far.
    const Term *One = Pool.constant(1, LongType);
    const Term *Before = Pool.binary(Op::Sub, Round, One);
    const Term *Came = Substitution(Pool, [&](const Term *T) {
                         return T == Round ? Before : nullptr;
                       }).apply(Continues);
    addConjuncts(Pool, Pool.either(Pool.binary(Op::Less, Round, One), Came),
                 A.Conditions);
  }
  sort(A.Rounds,
       [](const auto &X, const auto &Y) { return X.first->Id < Y.first->Id; });
}

void BoundKernel::place(BoundAccess A, const Term *Pointer,
                        std::vector<BoundAccess> &Into) {
  if (isFollowedChoice(Pointer)) {
    const auto [Condition, First, Second] = Pointer->Operands;
    for (const bool Truth : {true, false}) {
      BoundAccess Arm = A;
      addConjuncts(Pool, ofHost(Truth ? Condition : Pool.negate(Condition)),
                   Arm.Conditions);
      place(std::move(Arm), Truth ? First : Second, Into);
    }
    return;
  }
  if (Pointer->is(Op::Address)) {
    A.Offset =
        Pool.binary(Op::Add, A.Offset, ofHost(offsetOf(Pool, *Pointer->Place)));
    // The host may have moved a pointer that it chose.
    if (Pointer->Place->root()->Pointer)
      return place(std::move(A), baseOf(Pointer), Into);
  }
  A.Base = Pointer;
  if (const auto Known = Launch.Log->Buffers.find(Pointer);
      Known != Launch.Log->Buffers.end())
    A.Known = &Known->second;
  if (A.Known && A.Known->Bytes)
    A.Size = Pool.convert(ofHost(A.Known->Bytes.T), LongType);
  else if (Pointer->isFalse())
    A.Size = Pool.constant(0, LongType);
  else if (const TypeRef Type = A.Own->Type;
           A.Known && A.Known->Count && Type->Bytes > 1 &&
           (Type->isArithmetic() || Type->Bytes == 2)) {
    A.IsSizeSupposed = true;
    A.Size = Pool.binary(Op::Mul, ofHost(A.Known->Count),
                         Pool.constant(Type->Bytes, LongType));
  }
  if (none_of(A.Conditions, std::mem_fn(&Term::isFalse)))
    Into.push_back(std::move(A));
}

void BoundKernel::addAccesses(const KernelBody &From,
                              std::vector<BoundAccess> &Into) {
  std::set<std::tuple<const void *, const Term *, const Path *, int64_t, bool>>
      Seen;
  for (const KernelAccess &Own : From.Accesses) {
    if (Own.Type.isNull() || Own.Is == Act::Storage ||
        (Covered == Scope::SharedMemory && !Own.Shared) ||
        !Seen.insert({Own.Pointer ? static_cast<const void *>(Own.Pointer)
                                  : Own.Named,
                      Own.Offset, Own.Taken, Own.Type->Bytes, Own.Writes})
             .second)
      continue;
    BoundAccess A{.Own = &Own, .Offset = ofKernel(Own.Offset)};
    for (const Term *Condition : conditionsOf(Own.Taken))
      addConjuncts(Pool, ofKernel(Condition), A.Conditions);
    if (any_of(A.Conditions, std::mem_fn(&Term::isFalse)))
      continue;
    addRounds(A, From);
    if (Own.Pointer) {
      place(std::move(A), Bind.apply(Own.Pointer), Into);
      continue;
    }
    if (Own.Shared && Own.Named->Type->has(ir::Type::Unbounded))
      A.Size = Pool.convert(Terms.SharedBytes, LongType);
    else if (const uint64_t Bytes = bytesOf(*Own.Named);
             Bytes != 0 && Own.Named->UncountedBytes == 0)
      A.Size = Pool.constant(static_cast<int64_t>(Bytes), LongType);
    Into.push_back(std::move(A));
  }
}

BoundKernel::BoundKernel(Environment &Env, const Target &Limits,
                         const KernelFacts &Kernel, Case &Current,
                         const LaunchState &Given, Scope Covered)
    : Env(Env), Pool(Env.Pool), Kernel(Kernel), Body(Kernel.body()),
      Launch(Given), Covered(Covered), C(&Current),
      Bind(Kernel.bind([this](const Term *T) { return (*C)(T); }, Launch)) {
  const SmallVector<const Term *> Guards = guardsOf(Pool, *C, Launch.Taken);
  Relate.emplace(Pool, Launch.Log->Tensors, Guards);
  for (const Term *Guard : Guards)
    addConjuncts(Pool, related(Guard), Terms.Guards);
  for (const Term *Choice : C->choices())
    Terms.Chosen.push_back(related(Choice));
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Terms.Grid[Axis] = ofHost(Launch.Grid[Axis].T);
    Terms.Block[Axis] = ofHost(Launch.Block[Axis].T);
  }
  Terms.SharedBytes = ofHost(Launch.SharedBytes.T);
  addAccesses(Body, Accesses);

  SmallVector<const Term *> InKernel;
  SmallPtrSet<const Term *, 8> Sized;
  for (const BoundAccess &A : Accesses) {
    append_range(InKernel, A.terms());
    if (A.Base && A.Size && Sized.insert(A.Base).second)
      Terms.Sizes.push_back(A.Size);
  }
  // Only an empty tensor has no memory.
  forEachSymbol(InKernel, [&](const Term *Pointer) {
    if (const Term *Count = Pointer->Type == SizeType
                                ? Launch.Log->Buffers.lookup(Pointer).Count
                                : nullptr)
      Terms.Guards.push_back(Pool.either(Pool.convert(Pointer, BoolType),
                                         Pool.negate(related(Count))));
  });
  Choices.emplace(Pool, Limits, Env.Opts.DeviceMemory, Terms, InKernel);
  append_range(InKernel, Terms.Sizes);
  append_range(InKernel, concat<const Term *>(Terms.Grid, Terms.Block));
  InKernel.push_back(Terms.SharedBytes);
  SmallPtrSet<const Term *, 16> Symbols;
  forEachSymbol(InKernel, [&](const Term *Symbol) { Symbols.insert(Symbol); });
  copy_if(Terms.Guards, std::back_inserter(Premises), [&](const Term *Guard) {
    return Guard->isFalse() || (Guard->Depth <= limitOf(Tuning::BoundsDepth) &&
                                anyPart(Guard, [&](const Term *Part) {
                                  return Symbols.contains(Part);
                                }));
  });
}

InputSet BoundKernel::namedInputsOf(const BoundAccess &A, bool WithSize) {
  SmallVector<const Term *> Written{Bind.apply(A.Own->Offset)};
  for (const Term *Each : conditionsOf(A.Own->Taken))
    Written.push_back(Bind.apply(Each));
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    for (const auto &[Index, Size] :
         {std::pair(Body.Thread.BlockIdx[Axis], Launch.Grid[Axis]),
          std::pair(Body.Thread.ThreadIdx[Axis], Launch.Block[Axis])})
      if (mentions(A.Offset, Index))
        Written.push_back((*C)(Size));
  if (A.Own->Shared)
    Written.push_back((*C)(Launch.SharedBytes));
  if (WithSize && A.Known && A.Size)
    Written.push_back(
        (*C)(A.IsSizeSupposed ? A.Known->Count : A.Known->Bytes.T));
  InputSet Inputs = freeInputsOf(Written);
  // A pointer that is tested for null is an input, but its number says nothing.
  Inputs.remove_if([&](const Term *Symbol) {
    return wordsFor(Symbol).empty() || Launch.Log->Buffers.contains(Symbol) ||
           any_of(zip(Body.Kernel->Parameters, Launch.Arguments),
                  [&](const auto &Pair) {
                    return std::get<0>(Pair)->Type->isPointer() &&
                           std::get<1>(Pair).T == Symbol;
                  }) ||
           any_of(Accesses,
                  [&](const BoundAccess &Each) { return Each.Base == Symbol; });
  });
  return Inputs;
}

std::string BoundKernel::conditionOf(Witness &Found, bool WithSize) {
  const auto NumberOf = [&](const Term *Input) {
    return Found.numberOf(ofHost(Input));
  };
  InputSet Named = namedInputsOf(*Found.Access, WithSize);
  // Only the large ones make an index large. Strides follow from the extents.
  if (!WithSize) {
    Named.remove_if([&](const Term *Input) { return NumberOf(Input) <= 1; });
    if (count_if(Named, std::not_fn(isStride)) > 1)
      Named.remove_if(isStride);
  }
  const std::string Text = inputsText(Named.getArrayRef(), NumberOf);
  return Text.empty() ? "" : "when " + Text;
}

} // namespace launchlint
