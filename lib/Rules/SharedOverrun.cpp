#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

/// An offset beyond this comes from a wrapped index, which is another fault.
constexpr uint64_t LargestOffset = 1U << 24;

static bool mentionsThreadIdx(const Term *T, const Coordinates &Own) {
  return llvm::any_of(Own.ThreadIdx, [&](const Term *Index) {
    return Index && mentions(T, Index);
  });
}

/// Whether the access lies past \p Size bytes for every block that a run-time
/// value can give, as far as three samples tell.
static bool overrunsAnyBlock(Inspection &I, const KernelFacts &Kernel,
                             Substitution &Bind, const KernelAccess &A,
                             const Term *Past) {
  return llvm::all_of(std::array{32, 256, 1024}, [&](int Threads) {
    const Term *Sample = I.Pool.binary(Op::Equal, I.C(I.Launch.Block[0]),
                                       I.Pool.constant(Threads, AxisType));
    return reachAccess(I, Kernel, Bind, A, {Past, Sample}, true).has_value();
  });
}

/// The condition that a thread's column runs into the next row of a tile.
static const Term *overrunsRow(Inspection &I, Substitution &Bind,
                               const KernelAccess &A) {
  return A.RowLength == 0 ? I.Pool.boolean(false)
                          : I.exceeds(Bind.apply(A.Index), A.RowLength - 1);
}

/// The message for an access that lies past the end, or "".
static std::string overrun(Inspection &I, const KernelFacts &Kernel,
                           Substitution &Bind, const KernelAccess &A) {
  const SharedVariable &Variable = *A.Shared;
  const std::string Name = displayNameOf(*I.kernel());
  const bool IsDynamic = Variable.IsDynamic;
  if (IsDynamic && I.C.exact(I.Launch.SharedBytes) == 0U)
    return reachAccess(I, Kernel, Bind, A, {}, false)
               ? "'" + Name +
                     "' uses extern __shared__ memory and the launch gives it "
                     "0 bytes; it will access memory out of bounds"
               : "";
  if (!IsDynamic && (!Variable.IsArray || Variable.Bytes == 0))
    return "";

  const Term *End = Bind.apply(A.End);
  const Term *Size =
      IsDynamic
          ? I.Pool.convert(I.C(I.Launch.SharedBytes), LongType)
          : I.Pool.constant(static_cast<int64_t>(Variable.Bytes), LongType);
  const Term *Past = I.Pool.both(I.Pool.binary(Op::Less, Size, End),
                                 I.Pool.negate(I.exceeds(End, LargestOffset)));
  const std::optional<Shape> Block = I.C.exact(I.Launch.Block);
  if (Past->isFalse() || (End->Sources & ~Thread) != 0 ||
      (!IsDynamic && !mentionsThreadIdx(End, Kernel.body().Thread)))
    return "";
  if (!Block) {
    const bool FollowsBlock =
        IsDynamic &&
        I.Pool.widened(Size) == I.Pool.widened(I.C(I.Launch.Block[0])) &&
        followsInput(Size);
    return FollowsBlock && overrunsAnyBlock(I, Kernel, Bind, A, Past)
               ? "the launch gives one byte of dynamic shared memory for each "
                 "thread and '" +
                     Name + "' uses more; it will access memory out of bounds"
               : "";
  }
  if (!Size->isConstant() ||
      productOf(*Block) > I.oldestTarget().ThreadsPerBlock)
    return "";
  if (!reachAccess(I, Kernel, Bind, A, Past, true)) {
    const Term *PastRow = I.Pool.both(
        overrunsRow(I, Bind, A), I.Pool.negate(I.exceeds(End, LargestOffset)));
    if (PastRow->isFalse() || !reachAccess(I, Kernel, Bind, A, PastRow, true))
      return "";
    return llvm::formatv("in a block of {0}, '{1}' indexes past the end of a "
                         "row of __shared__ '{2}'; threads will share elements",
                         threadsText(*Block), Name, Variable.Name);
  }
  if (IsDynamic)
    return llvm::formatv(
        "{0} bytes of dynamic shared memory are too few for '{1}' in a block "
        "of {2}; it will access memory out of bounds",
        Size->Number, Name, threadsText(*Block));
  return llvm::formatv("in a block of {0}, '{1}' indexes past the {2} bytes of "
                       "__shared__ '{3}'; it will access memory out of bounds",
                       threadsText(*Block), Name, Size->Number, Variable.Name);
}

std::optional<Draft> checkSharedOverrun(Inspection &I) {
  SmallVector<Value> Of = I.kernelAndBlock();
  Of.push_back(I.Launch.SharedBytes);
  const auto Judge = [&]() -> std::optional<Draft> {
    // With an unknown block and unknown bytes, nothing is provably too small.
    const bool IsKnown =
        I.C.exact(I.Launch.Block) || I.C.exact(I.Launch.SharedBytes) == 0U ||
        shareSymbols(I.C(I.Launch.Block[0]), I.C(I.Launch.SharedBytes));
    if (!I.kernel() || !IsKnown ||
        (I.C.exact(I.Launch.SharedBytes) == 0U &&
         I.C.isFallback(I.Launch.SharedBytes)))
      return std::nullopt;
    const KernelFacts &Kernel = I.body();
    Substitution Bind = Kernel.bind(I.C, I.Launch);
    llvm::SmallDenseSet<std::pair<const SharedVariable *, const Term *>, 16>
        Tried;
    for (const KernelAccess &A : Kernel.body().Accesses) {
      if (!A.Shared || !Tried.insert({A.Shared, A.End}).second)
        continue;
      if (exceeds(Tried.size(), Budget::KernelAccesses))
        break;
      if (std::string Message = overrun(I, Kernel, Bind, A);
          !Message.empty() && Kernel.isCertain(A)) {
        Draft Found = I.fault(std::move(Message), Of);
        Found.Notes.push_back(A.note("the kernel accesses it here"));
        return Found;
      }
    }
    return std::nullopt;
  };
  return I.search(Of, Judge, [&] { return I.kernel() && !I.mayUseShared(); });
}

} // namespace launchlint
