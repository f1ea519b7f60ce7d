#include "Rules/Disagreements.h"
#include "Rules/Clashes.h"
#include "Symbolic/Polynomial.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// "5", or "(5, 1)" if the launch has a second axis.
static std::string positionText(Witness &Shown, ArrayRef<const Term *> Index,
                                ArrayRef<const Term *> Sizes) {
  while (Sizes.size() > 1 &&
         Shown.Under->numberOf(Sizes.back()).value_or(1) == 1)
    Sizes = Sizes.drop_back();
  return tupleText(
      map_to_vector(Index.take_front(Sizes.size()),
                    [&](const Term *Each) { return Shown.numberOf(Each); }));
}

static std::string placeText(BoundKernel &K, Witness &Shown) {
  const KernelAccess &Own = *Shown.Access->Own;
  if (Own.Pointer && Own.Pointer->isFalse())
    return "through a null pointer";
  return Own.IsElement
             ? formatv("{0}[{1}]", Own.name(),
                       Shown.numberOf(K.ofKernel(Own.Index)))
                   .str()
             : formatv("{0} bytes at offset {1} of '{2}'", Own.Type->Bytes,
                       Shown.numberOf(K.ofKernel(Own.Offset)), Own.name())
                   .str();
}

std::string accessText(BoundKernel &K, Witness &Shown) {
  return formatv("thread {0} of block {1} {2} {3}",
                 positionText(Shown, K.Body.Thread.ThreadIdx, K.Terms.Block),
                 positionText(Shown, K.Body.Thread.BlockIdx, K.Terms.Grid),
                 Shown.Access->Own->Writes ? "writes" : "reads",
                 placeText(K, Shown));
}

static std::string memoryText(Witness &Shown) {
  const BoundAccess &A = *Shown.Access;
  const std::string Bytes = "the " + itostr(Shown.numberOf(A.Size)) + " bytes ";
  if (!A.Known)
    return Bytes + (A.Own->Named->Type->has(ir::Type::Unbounded)
                        ? "of dynamic shared memory that the launch gives"
                    : A.Own->Shared ? "of the __shared__ variable"
                                    : "of the variable");
  if (A.Known->Tensor)
    return Bytes + "of its tensor";
  const Place At = A.Known->Code->At.place();
  return formatv("{0}allocated at {1}:{2}", Bytes, sys::path::filename(At.File),
                 At.Line);
}

static std::string bareHarmText(BoundKernel &K, Disagreement &Found) {
  Witness &Shown = Found.Shown;
  const BoundAccess &A = *Shown.Access;
  const std::string Access = accessText(K, Shown);
  switch (Found.Kind) {
  case Harm::Outside:
    if (A.Base && A.Base->isFalse())
      return A.Own->Pointer->isFalse() ? Access
                                       : Access + ", and that pointer is null";
    return Access + (Shown.numberOf(A.Offset) < 0 ? ", before " : ", past ") +
           memoryText(Shown);
  case Harm::PastRow:
    return formatv("{0}, at column {1} of a row of {2}", Access,
                   Shown.numberOf(K.ofKernel(A.Own->Index)), A.Own->RowLength);
  case Harm::Misaligned:
    return formatv(
        "{0}, as a type that needs an address divisible by {1}, and that "
        "one leaves {2}",
        Access, A.Own->Type->Alignment,
        std::abs(Shown.numberOf(A.Offset) % A.Own->Type->Alignment));
  case Harm::LeftOut:
    return formatv(
        "no thread {0} {1}, though '{2}' lets its index go up to {3}",
        A.Own->Writes ? "writes" : "reads", placeText(K, Shown),
        K.Body.Kernel->DisplayName,
        Shown.numberOf(K.ofKernel(Found.Bound.Count)) - 1);
  }
  llvm_unreachable("every harm has a text");
}

std::string harmText(BoundKernel &K, Disagreement &Found) {
  const std::string When = K.conditionOf(Found.Shown);
  return bareHarmText(K, Found) + (When.empty() ? "" : ", " + When);
}

SmallVector<Value> culpritsOf(Inspection &I, const Disagreement &Found) {
  const BoundAccess &A = *Found.Shown.Access;
  SmallVector<Value> Culprits = I.kernelAndBlock();
  if (A.Own->Shared)
    Culprits.push_back(I.Launch.SharedBytes);
  else if (Found.Kind == Harm::LeftOut)
    append_range(Culprits, I.Launch.Grid);
  else if (A.Known && A.Known->Bytes && Found.Kind == Harm::Outside)
    Culprits = {A.Known->Bytes};
  return Culprits;
}

bool isReal(Inspection &I, const BoundKernel &K, const Disagreement &Found) {
  const BoundAccess &A = *Found.Shown.Access;
  // An unseen test of any of these may be what keeps the kernel safe.
  SmallVector<Value> Watched;
  for (const Term *Input : freeInputsOf(A.terms()))
    Watched.push_back({Input});
  for (const Term *Input : freeInputsOf(A.Size))
    Watched.push_back({Input});
  for (const Value &Size : I.Launch.sizes())
    if (I.C(Size)->Sources == Input)
      Watched.push_back(Size);
  // Each launch has small numbers, which any call may be given too.
  constexpr int64_t Telling = 32;
  for (const Value &Argument : I.Launch.Arguments)
    if (const Term *Number = I.C(Argument);
        Number->isConstant() && Number->Number > Telling)
      Watched.push_back(Argument);
  return I.C.reach(Watched) &&
         (I.Asked->isRisk() ? mayRun(K, A) : I.isCertain(*A.Own));
}

std::optional<Draft> draftHarm(Inspection &I, Agreement &Judged,
                               function_ref<bool(Disagreement &)> IsWanted,
                               StringRef Outcome) {
  for (Disagreement &Each : Judged.faults()) {
    if (!IsWanted(Each) || !isReal(I, Judged.K, Each))
      continue;
    const BoundAccess &A = *Each.Shown.Access;
    Draft Found = I.fault(
        harmText(Judged.K, Each) + "; " + Outcome.str(), culpritsOf(I, Each),
        /*StatesCase=*/Judged.K.conditionOf(Each.Shown).empty());
    if (A.Known && Each.Kind == Harm::Outside)
      Found.Notes.push_back(
          {A.Known->Code->At.place(), "the memory comes from here"});
    append_range(Found.Notes,
                 A.Own->notes(Each.Kind == Harm::LeftOut
                                  ? "the kernel would access it here"
                                  : "the kernel accesses it here"));
    return Found;
  }
  return std::nullopt;
}

std::optional<unsigned> gridAxisOf(const BoundKernel &K,
                                   const IndexBound &Bound) {
  const auto &Blocks = K.Body.Thread.BlockIdx;
  const auto *Found = find(Blocks, Bound.Coordinate);
  return Found == Blocks.end()
             ? std::nullopt
             : std::optional<unsigned>(Found - Blocks.begin());
}

bool hostFindsTail(Inspection &I, unsigned Axis, const Quotient &Blocks) {
  const Term *Grid = I.Pool.widened(I.C(I.Launch.Grid[Axis]));
  const Term *Divisor = Blocks.Divisor;
  const Term *One = I.Pool.constant(1, LongType);
  return any_of(I.Launch.Log->Rounded, [&](const Rounding &Step) {
    const auto [Kind, Left, Right] = Step;
    if (!Left->isInteger() || !Right->isInteger())
      return false;
    const Term *A = I.Pool.widened(I.C(Left));
    const Term *B = I.Pool.widened(I.C(Right));
    if (Kind == Op::Shl)
      B = I.Pool.binary(Op::Shl, One, B);
    if (Kind == Op::Mul || Kind == Op::Shl)
      return (A == Grid && B == Divisor) || (B == Grid && A == Divisor);
    if (Kind == Op::Rem)
      return A == Blocks.Count && B == Divisor;
    return A == Blocks.Count &&
           (B == I.Pool.binary(Op::Sub, Divisor, One) ||
            (B->isConstant() && Divisor->isConstant() &&
             static_cast<int32_t>(B->Number) == -Divisor->Number));
  });
}

bool restMayBeDone(Inspection &I, BoundKernel &K, Disagreement &Left) {
  const IndexBound &Bound = Left.Bound;
  // Code that we could not read needs the count to do the rest.
  if (!K.Body.Gap.Text.empty() && !K.Body.isOnlyTested(Bound.Count))
    return true;
  // A kernel that is told where to start is launched once for each part.
  for (const Polynomial Index = polynomialOf(I.Pool, Bound.Index);
       const Monomial &Product : make_first_range(Index.parts()))
    if (!Product.empty() &&
        none_of(Product, [](const Term *Atom) { return Atom->has(Thread); }))
      return true;
  const std::optional<unsigned> Axis = gridAxisOf(K, Bound);
  const Term *Reached = I.Pool.widened(I.C(I.Launch.Block[Axis.value_or(0)]));
  if (Axis)
    Reached = I.Pool.binary(Op::Mul, Reached,
                            I.Pool.widened(I.C(I.Launch.Grid[*Axis])));
  const RunLog &Log = *I.Launch.Log;
  const Term *Data = I.Pool.widened(Bound.Access->Base);
  const int64_t FirstLeft = Left.Shown.numberOf(Bound.Access->Offset);
  // Another launch is given the buffer from there on, or that place in it.
  if (any_of(Log.Launched, [&](const auto &Given) {
        if (Given.first->is(Op::Address))
          return baseOf(Given.first) == Bound.Access->Base &&
                 Left.Shown.Under
                         ->numberOf(
                             K.ofHost(offsetOf(I.Pool, *Given.first->Place)))
                         .value_or(FirstLeft) == FirstLeft;
        return Given.first == Reached && Given.second != &I.Site &&
               Log.Launched.contains({Data, Given.second}) &&
               !Log.Launched.contains({Reached, &I.Site});
      }))
    return true;
  const std::optional<Quotient> Blocks =
      Axis ? quotientOf(I.Pool, I.C, I.Launch.Grid[*Axis]) : std::nullopt;
  return Blocks && !Blocks->RoundsUp && hostFindsTail(I, *Axis, *Blocks);
}

bool followsPosition(BoundKernel &K, const BoundAccess &A, unsigned Axis) {
  const Polynomial Offset = polynomialOf(K.Pool, A.Offset);
  return A.Base && !A.Offset->has(Lost) &&
         Offset.mentions(K.Pool.widened(K.Body.Thread.BlockIdx[Axis])) &&
         Offset.mentions(K.Pool.widened(K.Body.Thread.ThreadIdx[Axis]));
}

bool mayTestPosition(const BoundKernel &K, const BoundAccess &A,
                     unsigned Axis) {
  return any_of(A.Conditions, [&](const Term *Condition) {
    return Condition->has(Lost | Opaque) ||
           mentions(Condition, K.Body.Thread.BlockIdx[Axis]);
  });
}

} // namespace launchlint
