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

/// Whether \p T is blockIdx * blockDim + threadIdx, however it is written.
bool KernelFacts::isGlobalIndex(const Term *T, unsigned Axis) const {
  const Coordinates &Own = Body.Thread;
  if (T->Sources != Thread || !Own.ThreadIdx[Axis] || !Own.BlockIdx[Axis])
    return false;
  const auto At = [&](int64_t Block, int64_t Index) {
    constexpr int64_t AnyOther = 7;
    Model M;
    forEachSymbol(T, [&](const Term *Symbol) { M.set(Symbol, AnyOther); });
    M.set(Own.BlockIdx[Axis], Block);
    M.set(Own.ThreadIdx[Axis], Index);
    return M.evaluate(T);
  };
  // The width is blockDim, or a constant that stands for it.
  const int64_t Width = At(1, 0).value_or(0);
  return Width > 1 && At(0, 0) == 0 && At(3, 1) == 3 * Width + 1;
}

void KernelFacts::forEachComparison(
    llvm::function_ref<void(const Term *, const Term *, const KernelAccess &)>
        Action) const {
  llvm::DenseSet<const void *> Seen;
  for (const KernelAccess &A : Body.Accesses)
    for (const Path *P = A.Taken; P && Seen.insert(P).second; P = P->Before)
      for (SmallVector<const Term *> Work{P->Condition}; !Work.empty();) {
        const Term *T = Work.pop_back_val();
        if (!T->has(Thread) || !Seen.insert(T).second)
          continue;
        const auto [Left, Right, Unused] = T->Operands;
        if (!T->is(Op::Less))
          llvm::append_range(Work, T->inputs());
        else if (!Right->has(Thread))
          Action(Left, Right, A);
        else if (!Left->has(Thread) && Left->is(Op::Sub) &&
                 Left->Operands[1]->isConstant() &&
                 Left->Operands[1]->Number == 1)
          Action(Right, Left->Operands[0], A);
      }
}

std::vector<IndexGuard> KernelFacts::guardsOf(unsigned Axis) const {
  std::vector<IndexGuard> Guards;
  forEachComparison(
      [&](const Term *Index, const Term *Bound, const KernelAccess &A) {
        if (isGlobalIndex(Index, Axis))
          Guards.push_back({Index, Bound, &A});
      });
  return Guards;
}

bool KernelFacts::mayStride(unsigned Axis) const {
  const std::vector<IndexGuard> Guards = guardsOf(Axis);
  bool Strides = Body.MayReadGridDim[Axis];
  // A second index under the same bound is a thread's second element.
  forEachComparison(
      [&](const Term *Index, const Term *Bound, const KernelAccess &) {
        Strides |= Body.Thread.BlockIdx[Axis] &&
                   mentions(Index, Body.Thread.BlockIdx[Axis]) &&
                   !isGlobalIndex(Index, Axis) &&
                   llvm::any_of(Guards, [&](const IndexGuard &Guard) {
                     return Guard.Bound == Bound;
                   });
      });
  return Strides || !isWhole();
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
  if (Whole && Whole->is(Op::Symbol) && !Whole->isInteger())
    return Pool.part(Whole, Symbol->PartKey, Symbol->Type, Symbol->Name);
  const Member *Part = Whole && Whole->is(Op::Aggregate)
                           ? findMember(Whole, Symbol->PartKey)
                           : nullptr;
  return Part ? Part->Content.T : nullptr;
}

Substitution KernelFacts::bind(Case &C, const LaunchState &Launch) const {
  return {Pool, [this, &C, &Launch](const Term *T) -> const Term * {
            if (!T->is(Op::Symbol))
              return nullptr;
            for (unsigned Axis = 0; Axis < 3; ++Axis) {
              if (T == Body.Thread.BlockDim[Axis])
                return C(Launch.Block[Axis]);
              if (T == Body.Thread.GridDim[Axis])
                return C(Launch.Grid[Axis]);
            }
            const Term *Argument =
                argumentFor(Pool, T, Body.Parameters, Launch);
            if (Argument)
              return Pool.convert(C(Argument), T->Type);
            // What is read from memory is data, and nothing may rest on it.
            return T->has(Thread)
                       ? T
                       : Pool.lostAfter(
                             T, T->Type,
                             unmodelled("what the kernel reads from memory"));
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
