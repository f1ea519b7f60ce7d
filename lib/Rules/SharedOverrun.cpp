#include "Facts/Sample.h"
#include "Rules/Accesses.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

/// An offset beyond this comes from a wrapped index, which is another fault.
constexpr int64_t LargestOffset = 1 << 24;

/// Compares the dynamic bytes and the end of the access as formulas of the same
/// inputs. It must lie past them for each sample that reaches the launch, as a
/// caller may know that some never occur.
static std::string overrunsFormula(Inspection &I, const KernelFacts &Kernel,
                                   Substitution &Bind, const KernelAccess &A,
                                   const Term *Size) {
  const Term *End = Bind.apply(A.End);
  SmallVector<const Term *> Demands{End};
  for (const Term *Own : conditionsOf(A.Taken))
    if (const Term *Condition = Bind.apply(Own);
        mentionsThreadIdx(Condition, Kernel.body().Thread))
      Demands.push_back(Condition);
  const SmallVector<const Term *> Inputs = inputsOf(Size);
  // Only the first rounds of a loop over the inputs are known, and a large
  // sample would need its last.
  const bool IsGuarded = !inputsOf(ArrayRef(Demands).drop_front()).empty();
  for (const Value &Threads : I.Launch.Block)
    Demands.push_back(I.C(Threads));
  if (Size->Sources != Input || (End->Sources & ~(Thread | Input)) != 0 ||
      inputsOf(Demands) != Inputs)
    return "";
  Sample Run(I, Model());
  SmallVector<std::string> Overruns;
  for (const int64_t Number : {32, 64, 256, IsGuarded ? 16 : 1024}) {
    if (!Run.setInputs(Inputs, Number) || !Run.isLegal())
      continue;
    const auto IsPast = [&](int64_t Threads) {
      Run.setThread(Kernel.body().Thread, Threads, /*LastBlock=*/false);
      return Run(Size) && Run(End) > Run(Size) && Run(End) <= LargestOffset &&
             Run.makes(A, Bind);
    };
    if (llvm::none_of(std::array<int64_t, 3>{INT32_MAX, Number, 1}, IsPast))
      return "";
    Overruns.push_back(llvm::formatv(
        "the launch gives {0} bytes of dynamic shared memory {1}, and '{2}' "
        "uses at least {3}; it will access memory out of bounds",
        Run(Size).value_or(0), Run.conditionOn(Inputs),
        I.kernel()->DisplayName.str(), Run(End).value_or(0)));
  }
  return Overruns.size() > 1 && I.C.reach(I.Launch.SharedBytes)
             ? Overruns.front()
             : "";
}

/// The condition that a thread's column runs into the next row of a tile.
static const Term *overrunsRow(Inspection &I, Substitution &Bind,
                               const KernelAccess &A) {
  return A.RowLength == 0 ? I.Pool.boolean(false)
                          : I.exceeds(Bind.apply(A.Index), A.RowLength - 1);
}

namespace {
/// What the block and a kernel's guards say of the threads' indices. It shows
/// that most accesses fit, far more cheaply than the solver.
class ThreadRanges {
public:
  ThreadRanges(Inspection &I, const Coordinates &Own, Substitution &Bind)
      : Bind(Bind) {
    for (const auto [Index, Size] : llvm::zip(Own.ThreadIdx, I.Launch.Block))
      if (const uint64_t Count = I.C.exact(Size).value_or(0);
          Index && Count != 0)
        OfBlock.confine(Index, 0, static_cast<int64_t>(Count) - 1);
  }

  bool rulesOut(const Term *Fault, const Path *Taken) {
    if (Fault->isFalse() || OfBlock.greatest(Fault) == 0)
      return true;
    // Accesses in a row mostly have the same guards.
    if (std::exchange(Guards, Taken) != Taken) {
      Guarded = OfBlock;
      for (const Term *Own : conditionsOf(Taken))
        if (const Term *Condition = Bind.apply(Own);
            (Condition->Sources & ~Thread) == 0)
          Guarded.assume(Condition);
    }
    return Taken && (Guarded.isContradictory() || Guarded.greatest(Fault) == 0);
  }

private:
  Substitution &Bind;
  Bounds OfBlock, Guarded;
  const Path *Guards = nullptr;
};
} // namespace

/// The message for an access that lies past the end, or "".
static std::string overrun(Inspection &I, const KernelFacts &Kernel,
                           Substitution &Bind, ThreadRanges &Threads,
                           const KernelAccess &A) {
  const ir::Variable &Variable = *A.Shared;
  const std::string Name = I.kernel()->DisplayName.str();
  const bool IsDynamic = Variable.Type->has(ir::Type::Unbounded);
  if (IsDynamic && I.C.exact(I.Launch.SharedBytes) == 0U)
    return reachAccess(I, Kernel, Bind, A, {}, false)
               ? "'" + Name +
                     "' uses extern __shared__ memory and the launch gives it "
                     "0 bytes; it will access memory out of bounds"
               : "";
  if (!IsDynamic && (!Variable.Type->isArray() || bytesOf(Variable) == 0))
    return "";

  const Term *End = Bind.apply(A.End);
  const Term *Size =
      IsDynamic
          ? I.Pool.convert(I.C(I.Launch.SharedBytes), LongType)
          : I.Pool.constant(static_cast<int64_t>(bytesOf(Variable)), LongType);
  if (!Size->isConstant())
    return overrunsFormula(I, Kernel, Bind, A, Size);
  const Term *Past = I.Pool.both(I.Pool.binary(Op::Less, Size, End),
                                 I.Pool.negate(I.exceeds(End, LargestOffset)));
  const std::optional<Shape> Block = I.C.exact(I.Launch.Block);
  if (Past->isFalse() || (End->Sources & ~Thread) != 0 ||
      (!IsDynamic && !mentionsThreadIdx(End, Kernel.body().Thread)))
    return "";
  if (!Block || productOf(*Block) > I.oldestTarget().ThreadsPerBlock)
    return "";
  const auto Occurs = [&](const Term *Fault) {
    return !Threads.rulesOut(Fault, A.Taken) &&
           reachAccess(I, Kernel, Bind, A, Fault, true);
  };
  if (!Occurs(Past)) {
    const Term *PastRow = I.Pool.both(
        overrunsRow(I, Bind, A), I.Pool.negate(I.exceeds(End, LargestOffset)));
    if (!Occurs(PastRow))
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
    const bool IsKnown = I.C.exact(I.Launch.Block) ||
                         I.C.exact(I.Launch.SharedBytes) == 0U ||
                         followsInput(I.C(I.Launch.SharedBytes));
    if (!I.kernel() || !IsKnown ||
        (I.C.exact(I.Launch.SharedBytes) == 0U &&
         I.C.isFallback(I.Launch.SharedBytes)))
      return std::nullopt;
    const KernelFacts &Kernel = I.body();
    Substitution Bind = Kernel.bind(I.C, I.Launch);
    ThreadRanges Threads(I, Kernel.body().Thread, Bind);
    llvm::SmallDenseSet<std::pair<const ir::Variable *, const Term *>, 16>
        Tried;
    for (const KernelAccess &A : Kernel.body().Accesses) {
      if (!A.Shared || !Tried.insert({A.Shared, A.End}).second)
        continue;
      if (std::string Message = overrun(I, Kernel, Bind, Threads, A);
          !Message.empty() && I.isCertain(A))
        return faultAt(I, Bind, A, std::move(Message), Of,
                       "the kernel accesses it here");
    }
    return std::nullopt;
  };
  return I.search(Of, Judge, [&] { return I.kernel() && !I.mayUseShared(); });
}

} // namespace launchlint
