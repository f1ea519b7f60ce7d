#include "Symbolic/Bounds.h"
#include "Support/Portable.h"
#include "llvm/IR/InstrTypes.h"

using llvm::CmpInst;
using llvm::ConstantRange;

namespace launchlint {

static ConstantRange intersect(const Term *T, const ConstantRange &A,
                               const ConstantRange &B) {
  return A.intersectWith(B, T->Type.Signed ? ConstantRange::Signed
                                           : ConstantRange::Unsigned);
}

/// \p Range, less what a sum or a product of counts can be only by wrapping.
static ConstantRange withoutWrap(const Term *T, const ConstantRange &A,
                                 const ConstantRange &B,
                                 const ConstantRange &Range) {
  if (T->Type.Signed)
    return intersect(T, Range, T->is(Op::Add) ? A.sadd_sat(B) : A.smul_sat(B));
  return intersect(T, Range, T->is(Op::Add) ? A.uadd_sat(B) : A.umul_sat(B));
}

ConstantRange Bounds::rangeOf(const Term *T) {
  if (!T->isInteger() || Leaves == 0 || T->isConstant() ||
      (MayWrap && (T->Leaves & Leaves) == 0))
    return T->Range;
  if (const auto It = Entries.find(T);
      It != Entries.end() &&
      none_of(
          drop_begin(Narrowed, std::exchange(It->second.Seen, Narrowed.size())),
          [&](const Term *Part) { return !Part || T->mayContain(Part); }))
    return It->second.Computed;
  // Looking into a deep term costs much and seldom narrows it.
  ConstantRange Range =
      !IsThorough && T->Depth > limitOf(Tuning::BoundsDepth) &&
              !T->is(Op::Convert)
          ? T->Range
          : rangeFromOperands(*T, [this](const Term *X) { return rangeOf(X); });
  if (!MayWrap && (T->is(Op::Add) || T->is(Op::Mul)))
    Range =
        withoutWrap(T, rangeOf(T->Operands[0]), rangeOf(T->Operands[1]), Range);
  const auto [It, IsNew] = Entries.try_emplace(
      T, Entry{ConstantRange::getFull(T->Type.Bits), Range, Narrowed.size()});
  if (!IsNew)
    It->second.Computed = Range = intersect(T, Range, It->second.Known);
  return Range;
}

void Bounds::narrow(const Term *T, const ConstantRange &To) {
  const ConstantRange Before = rangeOf(T);
  const ConstantRange After = intersect(T, Before, To);
  Contradictory |= After.isEmptySet();
  if (After == Before || Contradictory)
    return;
  Entries.insert_or_assign(T, Entry{After, After, Narrowed.size()});
  Narrowed.push_back(T);
  Leaves |= T->Leaves;

  const auto [A, B, Unused] = T->Operands;
  if (T->is(Op::Convert) && A->Type.Bits <= T->Type.Bits)
    narrow(A, After.zextOrTrunc(A->Type.Bits));
  else if (T->is(Op::Add) && B->isConstant())
    narrow(A, After.sub(B->Range));
  else if (T->is(Op::Sub) && B->isConstant())
    narrow(A, After.add(B->Range));
  else if (T->is(Op::Mul) &&
           !After.contains(llvm::APInt::getZero(T->Type.Bits)))
    for (const Term *Factor : T->inputs())
      narrow(Factor,
             ConstantRange(llvm::APInt::getZero(T->Type.Bits)).inverse());
}

void Bounds::confine(const Term *T, int64_t Least, int64_t Greatest) {
  narrow(T, ConstantRange::getNonEmpty(withWidth(T->Type.Bits, Least, true),
                                       withWidth(T->Type.Bits, Greatest, true) +
                                           1));
}

void Bounds::reconsider(llvm::ArrayRef<const Term *> Conditions,
                        bool NothingWraps) {
  MayWrap = !NothingWraps;
  for (unsigned Round = 0; Round < 2; ++Round) {
    Assumed.clear();
    Narrowed.push_back(nullptr);
    for (const Term *Condition : Conditions)
      assume(Condition);
  }
}

void Bounds::assume(const Term *Condition, bool Truth) {
  const auto [A, B, Unused] = Condition->Operands;
  if (Condition->is(Op::Not)) {
    assume(A, !Truth);
    return;
  }
  if (!Assumed.insert({Condition, Truth}).second)
    return;
  const auto Denies = [&](const Term *Operand) {
    return !rangeOf(Operand).contains(llvm::APInt(1, Truth));
  };
  narrow(Condition, llvm::APInt(1, Truth));
  if (Contradictory)
    return;
  if (Condition->is(Truth ? Op::Or : Op::And)) {
    if (Denies(A))
      assume(B, Truth);
    else if (Denies(B))
      assume(A, Truth);
    return;
  }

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
