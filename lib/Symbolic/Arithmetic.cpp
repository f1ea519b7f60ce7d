// C++ integer arithmetic on constants and on ranges.
#include "Support/Portable.h"
#include "Symbolic/Term.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/IR/InstrTypes.h"

using llvm::APInt;
using llvm::CmpInst;
using llvm::ConstantRange;

namespace launchlint {

int64_t IntType::wrap(int64_t Number) const {
  if (Bits >= 64 || Bits == 0)
    return Number;
  const auto Raw = static_cast<uint64_t>(Number);
  return Signed ? llvm::SignExtend64(Raw, Bits)
                : static_cast<int64_t>(Raw &
                                       llvm::maskTrailingOnes<uint64_t>(Bits));
}

std::optional<int64_t> foldBinary(Op Kind, IntType Type, int64_t A, int64_t B,
                                  bool &Wrapped) {
  const bool Signed = Type.Signed;
  const llvm::APSInt X(withWidth(Type.Bits, A, Signed), !Signed);
  const llvm::APSInt Y(withWidth(Type.Bits, B, Signed), !Signed);
  APInt Result;
  Wrapped = false;
  switch (Kind) {
  case Op::Add:
    Result = Signed ? X.sadd_ov(Y, Wrapped) : X.uadd_ov(Y, Wrapped);
    break;
  case Op::Sub:
    Result = Signed ? X.ssub_ov(Y, Wrapped) : X.usub_ov(Y, Wrapped);
    break;
  case Op::Mul:
    Result = Signed ? X.smul_ov(Y, Wrapped) : X.umul_ov(Y, Wrapped);
    break;
  case Op::Div:
  case Op::Rem:
    if (Y.isZero() || (Signed && X.isMinSignedValue() && Y.isAllOnes()))
      return std::nullopt;
    Result = Kind == Op::Div ? X / Y : X % Y;
    break;
  case Op::Shl:
  case Op::Shr:
    if (B < 0 || B >= Type.Bits)
      return std::nullopt;
    Result = Kind == Op::Shl ? X << B : X >> B;
    break;
  case Op::BitAnd:
    Result = X & Y;
    break;
  case Op::BitOr:
    Result = X | Y;
    break;
  case Op::BitXor:
    Result = X ^ Y;
    break;
  case Op::Less:
    return X < Y;
  case Op::Equal:
    return X == Y;
  default:
    return std::nullopt;
  }
  if (Wrapped && Signed)
    return std::nullopt;
  return Type.wrap(static_cast<int64_t>(Result.getZExtValue()));
}

using RangeLookup = llvm::function_ref<ConstantRange(const Term *)>;

static CmpInst::Predicate predicateOf(const Term &Comparison) {
  if (Comparison.is(Op::Equal))
    return CmpInst::ICMP_EQ;
  return Comparison.Operands[0]->Type.Signed ? CmpInst::ICMP_SLT
                                             : CmpInst::ICMP_ULT;
}

static ConstantRange::PreferredRangeType preferenceOf(const Term &T) {
  return T.Type.Signed ? ConstantRange::Signed : ConstantRange::Unsigned;
}

/// An arm that its condition compares, as in min and max, is bounded by it.
static ConstantRange rangeOfArm(const Term &Select, bool Taken,
                                RangeLookup RangeOf) {
  const Term *Condition = Select.Operands[0];
  const Term *Arm = Select.Operands[Taken ? 1 : 2];
  ConstantRange Range = RangeOf(Arm);
  if (!Condition->is(Op::Less) && !Condition->is(Op::Equal))
    return Range;
  CmpInst::Predicate Holds = predicateOf(*Condition);
  if (!Taken)
    Holds = CmpInst::getInversePredicate(Holds);
  const Term *Other = Condition->Operands[1];
  if (Other == Arm) {
    Other = Condition->Operands[0];
    Holds = CmpInst::getSwappedPredicate(Holds);
  } else if (Condition->Operands[0] != Arm) {
    return Range;
  }
  return Range.intersectWith(
      ConstantRange::makeAllowedICmpRegion(Holds, RangeOf(Other)),
      preferenceOf(Select));
}

static ConstantRange rangeOfSelect(const Term &T, RangeLookup RangeOf) {
  const ConstantRange Condition = RangeOf(T.Operands[0]);
  if (const APInt *Known = Condition.getSingleElement())
    return rangeOfArm(T, Known->getBoolValue(), RangeOf);
  return rangeOfArm(T, true, RangeOf)
      .unionWith(rangeOfArm(T, false, RangeOf), preferenceOf(T));
}

static ConstantRange rangeOfComparison(const Term &T, const ConstantRange &A,
                                       const ConstantRange &B) {
  const CmpInst::Predicate Holds = predicateOf(T);
  if (A.isEmptySet() || B.isEmptySet())
    return ConstantRange::getFull(1);
  if (A.icmp(Holds, B))
    return APInt(1, 1);
  if (A.icmp(CmpInst::getInversePredicate(Holds), B))
    return APInt(1, 0);
  return ConstantRange::getFull(1);
}

/// multiply() works at twice the width, which takes it to the heap.
static ConstantRange rangeOfProduct(const ConstantRange &A,
                                    const ConstantRange &B) {
  if (A.isFullSet() || B.isFullSet())
    return ConstantRange::getFull(A.getBitWidth());
  const ConstantRange Plain = A.smul_fast(B);
  return Plain.isFullSet() ? A.multiply(B) : Plain;
}

ConstantRange rangeFromOperands(const Term &T, RangeLookup RangeOf) {
  if (T.inputs().empty())
    return T.Range;
  if (T.is(Op::Select))
    return rangeOfSelect(T, RangeOf);
  ConstantRange A = RangeOf(T.Operands[0]);
  if (T.is(Op::AfterLoop))
    return A;
  if (T.is(Op::Not))
    return A.binaryNot();
  if (T.is(Op::Convert))
    return T.Operands[0]->Type.Signed ? A.sextOrTrunc(T.Type.Bits)
                                      : A.zextOrTrunc(T.Type.Bits);

  const ConstantRange B = RangeOf(T.Operands[1]).zextOrTrunc(A.getBitWidth());
  const bool Signed = T.Type.Signed;
  switch (T.Kind) {
  case Op::Add:
    return A.add(B);
  case Op::Sub:
    return A.sub(B);
  case Op::Mul:
    return rangeOfProduct(A, B);
  case Op::Div:
    // sdiv() works through each pair of signs.
    return Signed && !(A.isAllNonNegative() && B.isAllNonNegative())
               ? A.sdiv(B)
               : A.udiv(B);
  case Op::Rem:
    return Signed ? A.srem(B) : A.urem(B);
  case Op::Shl:
    return A.shl(B);
  case Op::Shr:
    return Signed ? A.ashr(B) : A.lshr(B);
  case Op::BitAnd:
  case Op::And:
    return A.binaryAnd(B);
  case Op::BitOr:
  case Op::Or:
    return A.binaryOr(B);
  case Op::BitXor:
    return A.binaryXor(B);
  default:
    return rangeOfComparison(T, A, B);
  }
}

} // namespace launchlint
