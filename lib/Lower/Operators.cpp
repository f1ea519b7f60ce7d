// The lowering's part for operators and casts.
#include "Lower/BodyLowering.h"
#include "Syntax/Types.h"

using namespace clang;

namespace launchlint {

using ir::Instruction;
using ir::Opcode;
using ir::ValueId;

/// A launch may come to be given it.
void BodyLowering::noteAddressTaken(const Expr &Place) {
  for (const Expr *Part = IsQuiet ? nullptr : Place.IgnoreParenImpCasts();
       Part;) {
    const auto *Name = dyn_cast<DeclRefExpr>(Part);
    const auto *Member = dyn_cast<MemberExpr>(Part);
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Part);
    if (const ValueDecl *Named = Name     ? Name->getDecl()
                                 : Member ? Member->getMemberDecl()
                                          : nullptr;
        isa_and_nonnull<VarDecl, FieldDecl>(Named))
      All.noteAddressTaken(*Named);
    Part = Member    ? Member->getBase()->IgnoreParenImpCasts()
           : Element ? Element->getBase()->IgnoreParenImpCasts()
                     : nullptr;
  }
}

ValueId BodyLowering::lowerCast(const CastExpr &E) {
  const Expr *Operand = E.getSubExpr();
  if (E.getCastKind() == CK_Dependent && isDim3(E.getType()))
    return makeDim3(Operand, E.getType());
  const ValueId From = valueOf(Operand);
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
    return load(From, *Operand);
  case CK_ArrayToPointerDecay:
    noteAddressTaken(*Operand);
    return emit(E, {.Kind = Opcode::FirstElement,
                    .Operands = {From},
                    .Other = typeFor(Operand->getType())});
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
    return emit(E, {.Kind = Opcode::Zero});
  case CK_IntegralToPointer:
    return Operand->isValueDependent() || !Operand->isEvaluatable(Context)
               ? unread(E)
               : convert(From, E.getType());
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_MemberPointerToBoolean:
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return convert(From, E.getType(), E.getExprLoc());
  case CK_Dependent:
    return E.isGLValue()
               ? unread(E)
               : convert(rvalueOf(Operand), E.getType(), E.getExprLoc());
  case CK_ToVoid:
    assumeDisabledAssertion(E);
    return From;
  default:
    // An address that becomes a number can come back as anything.
    emit({.Kind = Opcode::Escape, .Operands = {From}});
    return unread(E);
  }
}

ValueId BodyLowering::lowerConditional(const AbstractConditionalOperator &E) {
  const ValueId Condition = rvalueOf(E.getCond());
  const auto Arm = [&](const Expr *Code) {
    return E.isGLValue() ? valueOf(Code) : rvalueOf(Code);
  };
  const auto Throws = [](const Expr *Code) {
    return isa<CXXThrowExpr>(Code->IgnoreParenImpCasts());
  };
  if (E.getType()->isVoidType())
    return Condition;
  if (Throws(E.getFalseExpr()) || Throws(E.getTrueExpr()))
    return Arm(Throws(E.getFalseExpr()) ? E.getTrueExpr() : E.getFalseExpr());
  return emit(E, {.Kind = Opcode::Select,
                  .Operands = {Condition, Arm(E.getTrueExpr()),
                               Arm(E.getFalseExpr())}});
}

static std::optional<Op> operatorOf(BinaryOperatorKind Kind) {
  for (const auto &[Written, Own] : {std::pair(BO_Add, Op::Add),
                                     {BO_Sub, Op::Sub},
                                     {BO_Mul, Op::Mul},
                                     {BO_Div, Op::Div},
                                     {BO_Rem, Op::Rem},
                                     {BO_Shl, Op::Shl},
                                     {BO_Shr, Op::Shr},
                                     {BO_And, Op::BitAnd},
                                     {BO_Or, Op::BitOr},
                                     {BO_Xor, Op::BitXor},
                                     {BO_LAnd, Op::And},
                                     {BO_LOr, Op::Or},
                                     {BO_EQ, Op::Equal},
                                     {BO_NE, Op::Equal},
                                     {BO_LT, Op::Less},
                                     {BO_GT, Op::Less},
                                     {BO_LE, Op::Less},
                                     {BO_GE, Op::Less}})
    if (Written == Kind)
      return Own;
  return std::nullopt;
}

ValueId BodyLowering::compute(BinaryOperatorKind Operator, ValueId A, ValueId B,
                              QualType Left, QualType Right, Instruction Step) {
  const std::optional<Op> Kind = operatorOf(Operator);
  if (!Kind)
    return lost(QualType(), lostTo(Cause::Unmodelled));
  Step.Kind = Opcode::Arithmetic;
  if (Kind == Op::And || Kind == Op::Or) {
    Step.Kind = Opcode::Logical;
  } else if (Kind == Op::Less || Kind == Op::Equal) {
    Step.Kind = Opcode::Compare;
    Step.Flags |= Operator == BO_NE || Operator == BO_LE || Operator == BO_GE
                      ? Instruction::Negated
                      : 0;
  } else if (Left->isPointerType() || Right->isPointerType()) {
    Step.Kind = Left->isPointerType() && Right->isPointerType()
                    ? Opcode::Distance
                    : Opcode::Advance;
    Step.Other =
        typeFor((Left->isPointerType() ? Left : Right)->getPointeeType());
  }
  if (Operator == BO_GT || Operator == BO_LE ||
      (Step.is(Opcode::Advance) && Right->isPointerType()))
    std::swap(A, B);
  Step.Variant = llvm::to_underlying(*Kind);
  Step.Operands = {A, B};
  return emit(std::move(Step));
}

/// Whether it can take an index past what 32 bits hold.
bool BodyLowering::mayOverflow(const BinaryOperator &E) const {
  return llvm::is_contained(
             {BO_Add, BO_Mul, BO_Shl, BO_AddAssign, BO_MulAssign},
             E.getOpcode()) &&
         intTypeOf(E.getType(), Context).Bits == AxisType.Bits;
}

ValueId BodyLowering::lowerAssignment(const BinaryOperator &E) {
  const Expr *Target = E.getLHS();
  const QualType Type = Target->getType();
  ValueId Content = rvalueOf(E.getRHS());
  const ValueId Address = valueOf(Target);
  if (E.isTypeDependent()) {
    emit({.Kind = Opcode::Use, .Operands = {Content}});
    havoc(Address,
          whyUnread(E.getOpcode() == BO_Assign && !Target->isTypeDependent()
                        ? *E.getRHS()
                        : cast<Expr>(E)));
    return Address;
  }
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
    const QualType Promoted = Compound->getComputationLHSType();
    const auto As = [&](ValueId Value, QualType To) {
      return Context.hasSameUnqualifiedType(Type, Promoted) &&
                     Context.hasSameUnqualifiedType(
                         Type, Compound->getComputationResultType())
                 ? Value
                 : convert(Value, To, E.getExprLoc());
    };
    Content =
        As(compute(BinaryOperator::getOpForCompoundAssignment(E.getOpcode()),
                   As(load(Address, *Target), Promoted), Content, Promoted,
                   E.getRHS()->getType(),
                   {.Flags = Instruction::InPlace,
                    .Type = typeFor(Compound->getComputationResultType()),
                    .At = mayOverflow(E) ? All.locationOf(E.getExprLoc())
                                         : at(E.getExprLoc())}),
           Type);
  }
  emit({.Kind = Opcode::Store,
        .At = All.locationOf(E.getOperatorLoc()),
        .Operands = {Address, Content},
        .Other = typeFor(Type)});
  return Address;
}

ValueId BodyLowering::lowerBinary(const BinaryOperator &E) {
  if (E.isAssignmentOp())
    return lowerAssignment(E);
  const Expr *Left = E.getLHS(), *Right = E.getRHS();
  if (E.isPtrMemOp() && !E.isTypeDependent())
    return Right->getType()->isMemberFunctionPointerType()
               ? rvalueOf(Right)
               : emit(E,
                      {.Kind = Opcode::PointedMember,
                       .Operands = {E.getOpcode() == BO_PtrMemI ? rvalueOf(Left)
                                                                : valueOf(Left),
                                    rvalueOf(Right)}});
  if (E.isCommaOp())
    return valueOf(Left), valueOf(Right);
  Instruction Step{.Type =
                       typeFor(E.isLogicalOp() ? Context.BoolTy : E.getType()),
                   .At = at(E.getExprLoc())};
  if (E.isTypeDependent() && !E.isLogicalOp()) {
    // It may be an overloaded `>>` that reads into its right side.
    if (E.getOpcode() == BO_Shr && Right->isGLValue())
      havoc(valueOf(Right), whyUnread(E));
    const ValueId Unresolved = callUnresolved(E, "", {Left, Right});
    const auto MayBeNumber = [](const Expr *Side) {
      return Side->isTypeDependent() || Side->getType()->isIntegerType();
    };
    if (!E.containsErrors() || E.isShiftOp() || !MayBeNumber(Left) ||
        !MayBeNumber(Right))
      return Unresolved;
    // What is read through a parameter of an unknown type is taken for a
    // number.
    const ValueId A = rvalueOf(Left), B = rvalueOf(Right);
    Step.Type = typeFor(Context.LongTy);
    const ValueId Computed = compute(E.getOpcode(), convert(A, Context.LongTy),
                                     convert(B, Context.LongTy), Context.LongTy,
                                     Context.LongTy, std::move(Step));
    return emit(
        {.Kind = Opcode::IfNumbers,
         .Operands = {Computed, Unresolved, Left->isTypeDependent() ? A : B,
                      Right->isTypeDependent() ? B : A}});
  }
  // A fix may round it up.
  if (E.getOpcode() == BO_Div && E.getType()->isIntegerType() && Info &&
      Info->does(ir::Launches) && E.getOperatorLoc().isFileID())
    Step.More = std::make_unique<ir::Detail>(
        ir::Detail{.Excerpts = {All.excerptOf(Left), All.excerptOf(Right)}});
  if (IsQuiet && mayOverflow(E)) {
    Step.At = All.locationOf(E.getExprLoc());
    if (E.getOpcode() != BO_Add)
      Step.More = std::make_unique<ir::Detail>(
          ir::Detail{.Excerpts = {All.excerptOf(Left)}});
  }
  const ValueId A = rvalueOf(Left);
  return compute(E.getOpcode(), A, rvalueOf(Right), Left->getType(),
                 Right->getType(), std::move(Step));
}

ValueId BodyLowering::lowerUnary(const UnaryOperator &E) {
  const Expr *Operand = E.getSubExpr();
  const QualType Type = Operand->getType();
  if (E.getOpcode() == UO_AddrOf) {
    noteAddressTaken(*Operand);
    const ValueId Address = valueOf(Operand);
    return Out->Code[Address].is(Opcode::Function)
               ? Address
               : convert(Address,
                         E.isTypeDependent() ? Context.VoidPtrTy : E.getType(),
                         E.getExprLoc());
  }
  if (E.isTypeDependent())
    return lowerBroken(E);
  const auto Compute = [&](BinaryOperatorKind Operator, ValueId A, ValueId B,
                           uint16_t Flags = 0) {
    return compute(
        Operator, A, B, Type, Context.IntTy,
        {.Flags = Flags, .Type = typeFor(Type), .At = at(E.getExprLoc())});
  };
  if (E.isIncrementDecrementOp()) {
    const ValueId Address = valueOf(Operand);
    const ValueId Old = load(Address, *Operand);
    const ValueId One =
        Type->isRealFloatingType()
            ? convert(number(1, Context.IntTy), Type)
            : number(1, Type->isPointerType() ? Context.LongTy : Type);
    emit({.Kind = Opcode::Store,
          .At = All.locationOf(E.getOperatorLoc()),
          .Operands = {Address, Compute(E.isIncrementOp() ? BO_Add : BO_Sub,
                                        Old, One, Instruction::Unary)},
          .Other = typeFor(Type)});
    return E.isPrefix() ? Address : Old;
  }
  const ValueId From = rvalueOf(Operand);
  switch (E.getOpcode()) {
  case UO_Deref:
  case UO_Plus:
    return From;
  case UO_Minus:
    return Compute(BO_Sub, emit({.Kind = Opcode::Zero, .Type = typeFor(Type)}),
                   From, Instruction::Unary);
  case UO_Not:
    return Type->isIntegerType()
               ? Compute(BO_Xor, From, number(-1, Type), Instruction::Unary)
               : unread(E);
  case UO_LNot:
    return emit(E, {.Kind = Opcode::Not, .Operands = {From}});
  default:
    return unread(E);
  }
}

} // namespace launchlint
