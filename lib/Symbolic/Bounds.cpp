#include "Symbolic/Bounds.h"
#include "llvm/IR/InstrTypes.h"

using llvm::CmpInst;
using llvm::ConstantRange;

namespace launchlint {

static ConstantRange intersect(const Term *T, const ConstantRange &A,
                               const ConstantRange &B) {
  return A.intersectWith(B, T->Type.Signed ? ConstantRange::Signed
                                           : ConstantRange::Unsigned);
}

ConstantRange Bounds::rangeOf(const Term *T) {
  if (T->isConstant() || !T->isInteger() || Known.empty())
    return T->Range;
  if (const auto It = Computed.find(T); It != Computed.end())
    return It->second;
  // Looking into a deep term costs much and seldom narrows it.

  ConstantRange Range =
      T->Depth > limitOf(Tuning::BoundsDepth) && !T->is(Op::Convert)
          ? T->Range
          : rangeFromOperands(*T, [this](const Term *X) { return rangeOf(X); });
  if (const auto It = Known.find(T); It != Known.end())
    Range = intersect(T, Range, It->second);
  Computed.try_emplace(T, Range);
  return Range;
}

void Bounds::narrow(const Term *T, const ConstantRange &To) {
  const ConstantRange Before = rangeOf(T);
  const ConstantRange After = intersect(T, Before, To);
  Contradictory |= After.isEmptySet();
  if (After == Before || Contradictory)
    return;
  Known.try_emplace(T, After).first->second = After;
  Computed.clear();

  const auto [A, B, Unused] = T->Operands;
  if (T->is(Op::Convert) && A->Type.Bits <= T->Type.Bits)
    narrow(A, After.zextOrTrunc(A->Type.Bits));
  else if (T->is(Op::Add) && B->isConstant())
    narrow(A, After.sub(B->Range));
  else if (T->is(Op::Sub) && B->isConstant())
    narrow(A, After.add(B->Range));
}

void Bounds::assume(const Term *Condition, bool Truth) {
  const auto [A, B, Unused] = Condition->Operands;
  if (Condition->is(Op::Not)) {
    assume(A, !Truth);
    return;
  }
  const auto Earlier = Known.find(Condition);
  const bool AlreadyAssumed = Earlier != Known.end();
  narrow(Condition, llvm::APInt(1, Truth));
  if (AlreadyAssumed || Contradictory)
    return;

  if (Condition->is(Truth ? Op::And : Op::Or)) {
    assume(A, Truth);
    assume(B, Truth);
  } else if (Condition->is(Op::Less) || Condition->is(Op::Equal)) {
    CmpInst::Predicate Holds = CmpInst::ICMP_EQ;
    if (Condition->is(Op::Less))
      Holds = A->Type.Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
    if (!Truth)
      Holds = CmpInst::getInversePredicate(Holds);
    narrow(A, ConstantRange::makeAllowedICmpRegion(Holds, rangeOf(B)));
    narrow(B, ConstantRange::makeAllowedICmpRegion(
                  CmpInst::getSwappedPredicate(Holds), rangeOf(A)));
  }
}

static int64_t saturated(const llvm::APInt &Unsigned) {
  return static_cast<int64_t>(Unsigned.getLimitedValue(INT64_MAX));
}

int64_t Bounds::least(const Term *T) {
  ConstantRange Range = rangeOf(T);
  if (Range.isEmptySet())
    Range = ConstantRange::getFull(Range.getBitWidth());
  return T->Type.Signed ? Range.getSignedMin().getSExtValue()
                        : saturated(Range.getUnsignedMin());
}

int64_t Bounds::greatest(const Term *T) {
  ConstantRange Range = rangeOf(T);
  if (Range.isEmptySet())
    Range = ConstantRange::getFull(Range.getBitWidth());
  return T->Type.Signed ? Range.getSignedMax().getSExtValue()
                        : saturated(Range.getUnsignedMax());
}

} // namespace launchlint
