// Built-in operators and conversions.
#include "Engine/Interpreter.h"
#include <cmath>

using namespace clang;

namespace launchlint {

/// Doubles hold every integer up to here.
constexpr double LargestExact = 9e15;

std::optional<double> realOf(const Term *T) {
  if (T->isConstant() && T->Number >= 0)
    return static_cast<double>(T->Number);
  if (T->is(Op::Real))
    return T->Real;
  if (T->is(Op::Ratio) && T->Operands[0]->isConstant() &&
      T->Operands[1]->isTrue())
    return static_cast<double>(T->Operands[0]->Number) /
           static_cast<double>(T->Operands[1]->Number);
  return std::nullopt;
}

/// \p T as a ratio of integers, or null.
static const Term *ratioOf(TermPool &Pool, const Term *T) {
  if (T->is(Op::Real) && T->Real == std::trunc(T->Real) &&
      std::abs(T->Real) < LargestExact)
    return Pool.ratio(Pool.constant(static_cast<int64_t>(T->Real), LongType),
                      Pool.constant(1, LongType));
  return T->is(Op::Ratio) ? T : nullptr;
}

Value Interpreter::convert(Value From, IntType To, SourceLocation Loc) {
  const Term *T = From.T;
  if (T->is(Op::Real) && std::abs(T->Real) < LargestExact && To != BoolType)
    return {Pool.constant(static_cast<int64_t>(T->Real), To), From.Why};
  if (T->is(Op::Ratio) && To != BoolType)
    return {
        Pool.convert(Pool.binary(Op::Div, T->Operands[0], T->Operands[1]), To),
        From.Why};
  const Value Converted{Pool.convert(T, To), From.Why};
  if (!T->Type.Signed || To.Signed || To == BoolType ||
      (T->isConstant() && T->Number >= 0))
    return Converted;
  return {Converted.T,
          Pool.make<Trace>(Step::MadeUnsigned, Op::Constant, Loc, From)};
}

Value Interpreter::convert(Value From, QualType To, SourceLocation Loc) {
  if (!To->isRealFloatingType())
    return convert(From, intTypeOf(To, Context), Loc);
  return From.T->isInteger()
             ? Value{Pool.ratio(From.T, Pool.constant(1, LongType)), From.Why}
             : From;
}

Value Interpreter::traced(const Term *Computed, Op Kind, Value A, Value B,
                          const Expr &Code) {
  if (Settings.InKernel)
    return {Computed};
  return {Computed, Pool.make<Trace>(Step::Computed, Kind, Code.getExprLoc(), A,
                                     B, &Code)};
}

Value Interpreter::computeReal(Op Kind, Value A, Value B, const Expr &Code) {
  const Term *X = ratioOf(Pool, A.T);
  const Term *Y = ratioOf(Pool, B.T);
  if (X && Y) {
    const auto Times = [&](const Term *P, const Term *Q) {
      return Pool.binary(Op::Mul, P, Q);
    };
    const auto [N1, D1, Unused1] = X->Operands;
    const auto [N2, D2, Unused2] = Y->Operands;
    const Term *Exact = nullptr;
    if (Kind == Op::Mul)
      Exact = Pool.ratio(Times(N1, N2), Times(D1, D2));
    else if (Kind == Op::Div)
      Exact = Pool.ratio(Times(N1, D2), Times(D1, N2));
    else
      Exact = Pool.ratio(Pool.binary(Kind, Times(N1, D2), Times(N2, D1)),
                         Times(D1, D2));
    return traced(Exact, Kind, A, B, Code);
  }
  const std::optional<double> P = realOf(A.T);
  const std::optional<double> Q = realOf(B.T);
  // Single precision rounds differently, so only doubles are folded.
  if (!P || !Q || !Code.getType()->isSpecificBuiltinType(BuiltinType::Double))
    return {Pool.lost(NoType)};
  if (Kind == Op::Mul || Kind == Op::Div)
    return {Pool.real(Kind == Op::Mul ? *P * *Q : *P / *Q)};
  return {Pool.real(Kind == Op::Add ? *P + *Q : *P - *Q)};
}

/// The indices of two pointers into one array.
static std::optional<std::pair<const Term *, const Term *>>
indicesOf(const Term *A, const Term *B) {
  const auto IsElement = [](const Term *T) {
    return T->is(Op::Address) && T->Place->Kind == Storage::Element;
  };
  if (!IsElement(A) || !IsElement(B) || A->Place->Parent != B->Place->Parent ||
      A->Place->Type != B->Place->Type)
    return std::nullopt;
  return std::pair(A->Place->term(), B->Place->term());
}

const Term *Interpreter::compare(Op Kind, const Term *A, const Term *B) {
  if (const auto Indices = indicesOf(A, B))
    return Pool.binary(Kind, Indices->first, Indices->second);
  if (A->is(Op::Address) || B->is(Op::Address)) {
    const auto IsDerived = [](const Term *T) {
      return T->is(Op::Address) && T->Place->root()->Kind == Storage::Pointee;
    };
    if (Kind == Op::Less || IsDerived(A) || IsDerived(B))
      return Pool.lost(BoolType);
  }
  if (A->isInteger() || B->isInteger())
    return Pool.binary(Kind, A, B);
  const std::optional<double> P = realOf(A);
  const std::optional<double> Q = realOf(B);
  if (P && Q)
    return Pool.boolean(Kind == Op::Less ? *P < *Q : *P == *Q);
  // A real input can lie on either side of a constant.
  const Term *Unknown = P ? B : A;
  if ((!P && !Q) || !Unknown->is(Op::Symbol) || Unknown->has(Lost))
    return Pool.lost(BoolType);
  const Term *&Known = PureResults[{A, B, Pool.boolean(Kind == Op::Less)}];
  if (!Known)
    Known = Pool.symbol(Input, BoolType);
  return Known;
}

static Op operatorOf(BinaryOperatorKind Kind) {
  switch (Kind) {
  case BO_Add:
    return Op::Add;
  case BO_Sub:
    return Op::Sub;
  case BO_Mul:
    return Op::Mul;
  case BO_Div:
    return Op::Div;
  case BO_Rem:
    return Op::Rem;
  case BO_Shl:
    return Op::Shl;
  case BO_Shr:
    return Op::Shr;
  case BO_And:
    return Op::BitAnd;
  case BO_Or:
    return Op::BitOr;
  case BO_Xor:
    return Op::BitXor;
  default:
    return Op::Symbol;
  }
}

Value Interpreter::compute(BinaryOperatorKind Operator, Value A, Value B,
                           QualType Left, QualType Right, const Expr &Code) {
  if (BinaryOperator::isRelationalOp(Operator) ||
      BinaryOperator::isEqualityOp(Operator)) {
    if (Operator == BO_GT || Operator == BO_LE)
      std::swap(A, B);
    const Term *Holds =
        compare(BinaryOperator::isEqualityOp(Operator) ? Op::Equal : Op::Less,
                A.T, B.T);
    // A status is used even by a comparison whose outcome we do not know.
    if (!Holds->has(Assumed))
      for (const Value Operand : {A, B})
        Status.use(S, Operand.T);
    return {Operator == BO_NE || Operator == BO_LE || Operator == BO_GE
                ? Pool.negate(Holds)
                : Holds};
  }
  const Op Kind = operatorOf(Operator);
  if (Kind == Op::Symbol)
    return lost(Code);
  if (Left->isPointerType() && Right->isPointerType()) {
    const auto Indices = indicesOf(A.T, B.T);
    return {Indices ? Pool.binary(Op::Sub, Indices->first, Indices->second)
                    : Pool.lost(LongType)};
  }
  if (Right->isPointerType()) {
    std::swap(A, B);
    std::swap(Left, Right);
  }
  if (Left->isPointerType()) {
    const Term *Count = Pool.convert(B.T, LongType);
    if (Kind == Op::Sub)
      Count = Pool.binary(Op::Sub, Pool.constant(0, LongType), Count);
    return {Store.advance(Pool.convert(A.T, SizeType), Count,
                          Left->getPointeeType()),
            A.Why};
  }
  if (Left->isRealFloatingType())
    return computeReal(Kind, A, B, Code);
  return traced(Pool.binary(Kind, A.T, B.T), Kind, A, B, Code);
}

Value Interpreter::evaluateAssignment(const BinaryOperator &E) {
  const Expr *Target = E.getLHS();
  const QualType Type = Target->getType();
  const Term *Address = Pool.convert(valueOf(Target).T, SizeType);
  Value Content = rvalueOf(E.getRHS());
  if (E.isTypeDependent()) {
    Status.use(S, Content.T);
    Store.scramble(S, Address, Lost, false);
    return {Address};
  }
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
    if (Settings.InKernel && E.getOpcode() == BO_AddAssign && Top->Innermost &&
        Top->Innermost->Shape->Header)
      Result.Strides.push_back(Content.T);
    const QualType Promoted = Compound->getComputationLHSType();
    const Value Old =
        convert(load(Address, Type, *Target), Promoted, E.getExprLoc());
    Content = compute(BinaryOperator::getOpForCompoundAssignment(E.getOpcode()),
                      Old, Content, Promoted, E.getRHS()->getType(), E);
    Content = convert(Content, Type, E.getExprLoc());
  }
  store(Address, Type, Content, E.getOperatorLoc());
  return {Address};
}

Value Interpreter::evaluateBinary(const BinaryOperator &E) {
  if (E.isAssignmentOp())
    return evaluateAssignment(E);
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
  if (E.isTypeDependent()) {
    // It may be an overloaded `>>` that reads into its right side.
    if (E.getOpcode() == BO_Shr && E.getRHS()->isGLValue())
      Store.scramble(S, valueOf(E.getRHS()).T, Lost, false);
    for (const Expr *Operand : {E.getLHS(), E.getRHS()})
      Status.use(S, rvalueOf(Operand).T);
    return lost(E);
  }
  const Value Left = rvalueOf(E.getLHS());
  return compute(E.getOpcode(), Left, rvalueOf(E.getRHS()),
                 E.getLHS()->getType(), E.getRHS()->getType(), E);
}

Value Interpreter::evaluateUnary(const UnaryOperator &E) {
  const Expr *Operand = E.getSubExpr();
  const QualType Type = Operand->getType();
  if (E.getOpcode() == UO_AddrOf)
    return {Pool.convert(valueOf(Operand).T, SizeType)};
  if (E.isTypeDependent())
    return evaluateBroken(E);
  if (E.isIncrementDecrementOp()) {
    const Term *Address = Pool.convert(valueOf(Operand).T, SizeType);
    const Value Old = load(Address, Type, *Operand);
    const Value One{
        Pool.constant(1, Type->isPointerType() ? LongType : Old.T->Type)};
    store(Address, Type,
          compute(E.isIncrementOp() ? BO_Add : BO_Sub, Old, One, Type,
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
    return compute(BO_Sub, Store.zero(Type), From, Type, Type, E);
  case UO_Not:
    return traced(
        Pool.binary(Op::BitXor, From.T, Pool.constant(-1, From.T->Type)),
        Op::BitXor, From, {}, E);
  case UO_LNot:
    return {Pool.negate(From.T)};
  default:
    return lost(E);
  }
}

} // namespace launchlint
