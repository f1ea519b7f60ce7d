// The evaluator's part for operators and casts.
#include "Engine/Assertions.h"
#include "Engine/Interpreter.h"

using namespace clang;

namespace launchlint {

Value Evaluator::evaluateCast(const CastExpr &E) {
  const Expr *Operand = E.getSubExpr();
  const Value From = valueOf(Operand);
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
    return From.T->Type == SizeType
               ? M.load(From.T, Operand->getType(), *Operand)
               : Value{Pool.lostAfter(From.T, intTypeOf(E.getType(), Context),
                                      whyUnread(E))};
  case CK_ArrayToPointerDecay: {
    const QualType Element = E.getType()->getPointeeType();
    if (From.T->Type != SizeType)
      return M.unknown(E, whyUnread(E));
    return {
        Store.mapPointer(From.T, Operand->getType(), [&](const Region *Array) {
          return Store.element(Array, Pool.constant(0, LongType), Element);
        })};
  }
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
  case CK_AddressSpaceConversion:
    return From;
  case CK_NullToPointer:
  case CK_NullToMemberPointer:
    return {Pool.constant(0, SizeType)};
  case CK_IntegralToPointer:
    return From.T->isConstant() ? Value{Pool.convert(From.T, SizeType)}
                                : M.unknown(E, whyUnread(E));
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_MemberPointerToBoolean:
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return convert(M, From, E.getType(), E.getExprLoc());
  case CK_Dependent:
    if (isDim3(E.getType()))
      return I.Lifetimes.makeDim3(Operand, E.getType());
    return E.isGLValue()
               ? M.unknown(E, whyUnread(E))
               : convert(M, rvalueOf(Operand), E.getType(), E.getExprLoc());
  case CK_ToVoid:
    assumeDisabledAssertion(M, E);
    return M.nothing(E);
  default:
    // An address that becomes a number can come back as anything.
    Store.forEachTarget(
        From.T, [](const Region *Target) { Target->root()->Escaped = true; });
    return M.unknown(E, whyUnread(E));
  }
}

Value Evaluator::evaluateConditional(const AbstractConditionalOperator &E) {
  const Term *Condition = conditionOf(E.getCond());
  const auto Arm = [&](const Expr *Code) {
    return E.isGLValue() ? valueOf(Code) : rvalueOf(Code);
  };
  const auto Throws = [](const Expr *Code) {
    return isa<CXXThrowExpr>(Code->IgnoreParenImpCasts());
  };
  if (E.getType()->isVoidType())
    return M.nothing(E);
  if (Condition->isTrue() || Throws(E.getFalseExpr()))
    return Arm(E.getTrueExpr());
  if (Condition->isFalse() || Throws(E.getTrueExpr()))
    return Arm(E.getFalseExpr());
  const Value Then = Arm(E.getTrueExpr());
  return choose(Pool, Condition, Then, Arm(E.getFalseExpr()));
}

Value Evaluator::evaluateAssignment(const BinaryOperator &E) {
  const Expr *Target = E.getLHS();
  const QualType Type = Target->getType();
  const Term *Address = Pool.convert(valueOf(Target).T, SizeType);
  Value Content = rvalueOf(E.getRHS());
  if (E.isTypeDependent()) {
    M.use(Content.T);
    Store.havoc(
        M.S, Address,
        whyUnread(E.getOpcode() == BO_Assign && !Target->isTypeDependent()
                      ? *E.getRHS()
                      : cast<Expr>(E)),
        false);
    return {Address};
  }
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
    if (E.getOpcode() == BO_AddAssign && M.Top->Innermost &&
        M.Top->Innermost->Shape->Header)
      M.notify(&Observer::stepped, Content.T);
    const QualType Promoted = Compound->getComputationLHSType();
    const Value Old =
        convert(M, M.load(Address, Type, *Target), Promoted, E.getExprLoc());
    Content =
        compute(M, BinaryOperator::getOpForCompoundAssignment(E.getOpcode()),
                Old, Content, Promoted, E.getRHS()->getType(), E);
    Content = convert(M, Content, Type, E.getExprLoc());
  }
  M.store(Address, Type, Content, E.getOperatorLoc());
  return {Address};
}

Value Evaluator::evaluateBinary(const BinaryOperator &E) {
  if (E.isAssignmentOp())
    return evaluateAssignment(E);
  if (E.isPtrMemOp() && !E.isTypeDependent())
    return evaluateMemberPointer(E);
  if (E.isCommaOp())
    return valueOf(E.getRHS());
  if (E.isLogicalOp()) {
    const bool IsOr = E.getOpcode() == BO_LOr;
    const Term *Left = conditionOf(E.getLHS());
    if (Left->isConstant() && Left->isTrue() == IsOr)
      return {Left};
    const Term *Right = conditionOf(E.getRHS());
    return {IsOr ? Pool.either(Left, Right) : Pool.both(Left, Right)};
  }
  // What is read through a parameter of an unknown type is taken for a number.
  if (E.isTypeDependent() && E.containsErrors() && !E.isShiftOp()) {
    const Value Left = rvalueOf(E.getLHS());
    const Value Right = rvalueOf(E.getRHS());
    const auto IsNumber = [](const Expr *Side, const Term *T) {
      return T->isInteger() &&
             (Side->isTypeDependent() ? T->Type != SizeType
                                      : Side->getType()->isIntegerType());
    };
    if (IsNumber(E.getLHS(), Left.T) && IsNumber(E.getRHS(), Right.T))
      return compute(M, E.getOpcode(), convert(Pool, Left, LongType, {}),
                     convert(Pool, Right, LongType, {}), Context.LongTy,
                     Context.LongTy, E);
  }
  if (E.isTypeDependent()) {
    // It may be an overloaded `>>` that reads into its right side.
    if (E.getOpcode() == BO_Shr && E.getRHS()->isGLValue())
      Store.havoc(M.S, valueOf(E.getRHS()).T, whyUnread(E), false);
    return I.Unseen.callUnresolved(E, "", {E.getLHS(), E.getRHS()});
  }
  const Value Left = rvalueOf(E.getLHS());
  return compute(M, E.getOpcode(), Left, rvalueOf(E.getRHS()),
                 E.getLHS()->getType(), E.getRHS()->getType(), E);
}

Value Evaluator::evaluateUnary(const UnaryOperator &E) {
  const Expr *Operand = E.getSubExpr();
  const QualType Type = Operand->getType();
  if (E.getOpcode() == UO_AddrOf)
    return {Pool.convert(valueOf(Operand).T, SizeType)};
  if (E.isTypeDependent())
    return evaluateBroken(E);
  if (E.isIncrementDecrementOp()) {
    const Term *Address = Pool.convert(valueOf(Operand).T, SizeType);
    const Value Old = M.load(Address, Type, *Operand);
    const Value One{
        Pool.constant(1, Type->isPointerType() ? LongType : Old.T->Type)};
    M.store(Address, Type,
            compute(M, E.isIncrementOp() ? BO_Add : BO_Sub, Old, One, Type,
                    Context.IntTy, E),
            E.getOperatorLoc());
    return E.isPrefix() ? Value{Address} : Old;
  }
  const Value From = rvalueOf(Operand);
  switch (E.getOpcode()) {
  case UO_Deref:
    return {Pool.convert(From.T, SizeType), From.Why};
  case UO_Plus:
    return From;
  case UO_Minus:
    return compute(M, BO_Sub, Store.zero(Type), From, Type, Type, E);
  case UO_Not:
    return traced(
        M, Pool.binary(Op::BitXor, From.T, Pool.constant(-1, From.T->Type)),
        Op::BitXor, From, {}, E);
  case UO_LNot:
    return {Pool.negate(From.T)};
  default:
    return M.unknown(E, whyUnread(E));
  }
}

} // namespace launchlint
