#include "Facts/KernelFacts.h"

using namespace llvm;

namespace launchlint {

uint64_t KernelFacts::staticSharedBytes() const {
  llvm::SmallPtrSet<const ir::Variable *, 4> Seen;
  uint64_t Bytes = 0;
  for (const KernelAccess &A : Body.Accesses)
    // One byte is a library's empty struct, for which the compiler sets nothing
    // aside.
    if (A.Shared && bytesOf(*A.Shared) > 1 && !A.Writes &&
        !Seen.contains(A.Shared) && A.IsCertain) {
      Seen.insert(A.Shared);
      Bytes += bytesOf(*A.Shared);
    }
  return Bytes;
}

uint64_t KernelFacts::uncountedSharedBytes() const {
  uint64_t Bytes = 0;
  for (const auto &Variable : Body.Shared)
    Bytes += Variable->UncountedBytes;
  return std::min(Bytes, assumedTarget().SharedDefault);
}

bool KernelFacts::hasGridStrideLoop(unsigned Axis) const {
  const Term *GridDim = Body.Thread.GridDim[Axis];
  return GridDim &&
         llvm::any_of(
             Body.Strides,
             [&](const Term *Stride) { return mentions(Stride, GridDim); }) &&
         isWhole();
}

/// The launch's value for a parameter or a member of one, or null.
static const Term *argumentFor(TermPool &Pool, const Term *Symbol,
                               ArrayRef<const Term *> Parameters,
                               const LaunchState &Launch) {
  if (const auto *Found = llvm::find(Parameters, Symbol);
      Found != Parameters.end()) {
    const size_t Index = Found - Parameters.begin();
    return Index < Launch.Arguments.size() ? Launch.Arguments[Index].T
                                           : nullptr;
  }
  const Term *Whole =
      Symbol->Operands[0]
          ? argumentFor(Pool, Symbol->Operands[0], Parameters, Launch)
          : nullptr;
  // An integer is a pointer here, and what it points to is the GPU's data.
  while (Whole && Whole->is(Op::Aggregate)) {
    if (const Member *Part = findMember(Whole, Symbol->PartKey))
      return Part->Content.T;
    Whole = Whole->Operands[0];
  }
  return Whole && Whole->is(Op::Symbol) && !Whole->isInteger()
             ? Pool.part(Whole, Symbol->PartKey, Symbol->Type, Symbol->Name)
             : nullptr;
}

Substitution KernelFacts::bind(std::function<const Term *(const Term *)> Settle,
                               const LaunchState &Launch) const {
  return {
      Pool,
      [this, C = std::move(Settle), &Launch](const Term *T) -> const Term * {
        if (!T->is(Op::Symbol))
          return nullptr;
        for (unsigned Axis = 0; Axis < 3; ++Axis) {
          if (T == Body.Thread.BlockDim[Axis])
            return C(Launch.Block[Axis].T);
          if (T == Body.Thread.GridDim[Axis])
            return C(Launch.Grid[Axis].T);
        }
        const Term *Argument = argumentFor(Pool, T, Body.Parameters, Launch);
        if (Argument)
          return Pool.convert(C(Argument), T->Type);
        // What is read from memory is data, and nothing may rest on it.
        return T->has(Thread | Lost) ? T : Pool.symbol(DeviceData, T->Type);
      }};
}

const KernelFacts &KernelCache::factsOf(const ir::Function &Kernel,
                                        std::optional<Shape> Block) {
  const std::pair Key(&Kernel, Block);
  const auto Known = Facts.find(Key);
  return Known != Facts.end()
             ? Known->second
             : Facts.try_emplace(Key, Env.Pool, readKernel(Env, Kernel, Block))
                   .first->second;
}

} // namespace launchlint
