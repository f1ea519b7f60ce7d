#include "Facts/Sample.h"
#include "Rules/Sizes.h"
#include "Support/Portable.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace llvm;

namespace launchlint {

/// Each input is given the same value, least first. An extent stays within a
/// grid's y; only a count with 64 bits gets the last.
constexpr int64_t WideCount = (int64_t{1} << 32) + 4096;
constexpr int64_t Extents[] = {64, 256, 1024, 4096, 65535, WideCount};

static bool setExtents(Sample &Run, ArrayRef<const Term *> Inputs,
                       int64_t Number) {
  constexpr int64_t Ordinary = 64;
  if (Number != WideCount)
    return Run.setInputs(Inputs, Number);
  const auto Wide = filtered(
      Inputs, [](const Term *Symbol) { return Symbol->Type.Bits == 64; });
  Run.setInputs(Inputs, Ordinary);
  return Wide.size() == 1 && Run.setInputs(Wide, Number);
}

static bool overflows(IntType Type, int64_t Number) {
  return Type.Bits == 32 &&
         Number > (Type.Signed ? int64_t{INT32_MAX} : int64_t{UINT32_MAX});
}

/// The value that was meant. \p Wrapped gets the first that 32 bits cannot
/// hold. A hash wraps on purpose, so only sums and products are entered.
static std::optional<int64_t> meant(Sample &Run, const Term *T,
                                    std::optional<int64_t> &Wrapped) {
  if (!llvm::is_contained({Op::Add, Op::Sub, Op::Mul, Op::Convert}, T->Kind))
    return T->isConstant() && T->Type == AxisType
               ? static_cast<int32_t>(T->Number)
               : Run(T);
  const std::optional<int64_t> A = meant(Run, T->Operands[0], Wrapped);
  const std::optional<int64_t> B =
      T->is(Op::Convert) ? 0 : meant(Run, T->Operands[1], Wrapped);
  if (!A || !B)
    return std::nullopt;
  const std::optional<int64_t> Result =
      T->is(Op::Mul)   ? llvm::checkedMul(*A, *B)
      : T->is(Op::Sub) ? llvm::checkedSub(*A, *B)
                       : llvm::checkedAdd(*A, *B);
  if (Result && !Wrapped && overflows(T->Type, *Result))
    Wrapped = Result;
  return Result;
}

static std::string spaced(const std::string &Text) {
  return Text.empty() ? Text : " " + Text;
}

static std::optional<Draft> judgeCount(Inspection &I, const IndexGuard &Guard,
                                       const Term *Count) {
  while (Count->is(Op::Convert) &&
         Count->Type.Bits >= Count->Operands[0]->Type.Bits)
    Count = Count->Operands[0];
  if (!Count->is(Op::Convert) || !followsInput(Count) || Count->Type.Bits != 32)
    return std::nullopt;
  const Term *Wide = Count->Operands[0];
  const SmallVector<const Term *> Inputs = inputsOf(Wide);
  std::optional<Model> Ordinary = I.C.reach(Value{Wide});
  if (!Ordinary)
    return std::nullopt;
  Sample Run(I, std::move(*Ordinary));
  if (llvm::none_of(Extents, [&](int64_t Number) {
        return setExtents(Run, Inputs, Number) &&
               overflows(Count->Type, Run(Wide).value_or(0));
      }))
    return std::nullopt;
  const auto Culprits = filtered(I.Launch.Arguments, [&](Value Argument) {
    return mentions(I.C(Argument), Count);
  });
  Draft Found = I.draft(
      llvm::formatv("the count {0} has 64 bits and reaches '{1}' in 32; it is "
                    "wrong when it is over {2}",
                    countText(Wide), I.kernel()->DisplayName.str(),
                    Count->Type.Signed ? uint64_t{INT32_MAX} : UINT32_MAX),
      Culprits);
  Found.Notes.push_back(
      Guard.Guarded->note("the kernel guards this access with it"));
  return Found;
}

/// A pointer that is tested for null is an input, but its number says nothing.
static SmallVector<const Term *>
withoutPointers(Inspection &I, ArrayRef<const Term *> Inputs) {
  SmallVector<const Term *> Numbers(Inputs);
  for (const auto [Parameter, Argument] :
       llvm::zip(I.kernel()->Parameters, I.Launch.Arguments))
    if (Parameter->Type->isPointer() && Argument) {
      const Term *Pointer = I.C(Argument);
      if (Pointer->is(Op::Address))
        Pointer = Pointer->Place->root()->Pointer;
      for (const Term *Symbol :
           inputsOf(Pointer ? ArrayRef(Pointer) : ArrayRef<const Term *>()))
        if (Symbol->Type == Pointer->Type)
          llvm::erase(Numbers, Symbol);
    }
  return Numbers;
}

static std::optional<Draft> judgeIndex(Inspection &I, Substitution &Bind,
                                       const KernelAccess &A,
                                       const Model &Ordinary) {
  const Term *Index = Bind.apply(A.Index);
  if (Index->has(Lost | Opaque) ||
      exceeds(Index->Depth + 1, Budget::IndexDepth))
    return std::nullopt;
  SmallVector<const Term *> Used{Index};
  for (const Term *Own : conditionsOf(A.Taken))
    if (const Term *Condition = Bind.apply(Own); Condition->has(Thread))
      Used.push_back(Condition);
  const SmallVector<const Term *> Inputs = inputsOf(I, Used);
  Sample Run(I, Ordinary);
  for (const int64_t Number : Extents) {
    if (!setExtents(Run, Inputs, Number) || !Run.isLegal())
      continue;
    for (const int64_t Threads : {INT32_MAX, 1}) {
      Run.setThread(I.body().body().Thread, Threads, /*LastBlock=*/true);
      std::optional<int64_t> Wrapped;
      if (!meant(Run, Index, Wrapped) || !Wrapped || !Run.makes(A, Bind) ||
          !A.IsCertain)
        continue;
      Draft Found = I.draft(
          llvm::formatv("'{0}' forms an index in 32 bits, and it reaches "
                        "{1}{2}; the kernel will access the wrong memory",
                        I.kernel()->DisplayName.str(), *Wrapped,
                        spaced(Run.conditionOn(withoutPointers(I, Inputs)))),
          I.Launch.Grid);
      Found.Notes.push_back(A.note("the index is used here"));
      return Found;
    }
  }
  return std::nullopt;
}

std::optional<Draft> checkIndexOverflow(Inspection &I) {
  SmallVector<Value> Of = I.kernelAndBlock();
  llvm::append_range(Of, I.Launch.Grid);
  return I.search(Of, [&]() -> std::optional<Draft> {
    const std::optional<Model> Ordinary =
        I.kernel() ? I.C.reach(Of) : std::nullopt;
    if (!Ordinary)
      return std::nullopt;
    const KernelFacts &Kernel = I.body();
    Substitution Bind = Kernel.bind(I.C, I.Launch);
    for (const IndexGuard &Guard : Kernel.guardsOf(0))
      if (auto Found = judgeCount(I, Guard, Bind.apply(Guard.Bound)))
        return Found;
    llvm::SmallPtrSet<const Term *, 16> Tried;
    for (const KernelAccess &A : Kernel.body().Accesses) {
      if (!A.Pointer || !A.Index || !Tried.insert(A.Index).second)
        continue;
      if (auto Found = judgeIndex(I, Bind, A, *Ordinary))
        return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
