#include "Engine/Operators.h"
#include "Engine/Evaluator.h"
#include <cmath>

using namespace llvm;

namespace launchlint {

/// Doubles hold every integer up to here.
constexpr double LargestExact = 9e15;

constexpr Provenance FloatingPoint = unmodelled("floating-point arithmetic");

std::optional<double> realOf(const Term *T) {
  if (T->isConstant() && (T->Number >= 0 || T->Type.Signed))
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

Value convert(TermPool &Pool, Value From, IntType To, Location Loc) {
  const Term *T = From.T;
  if (const std::optional<double> Number = realOf(T);
      Number && !T->isInteger() && To == BoolType)
    return {Pool.boolean(*Number != 0)};
  if (T->is(Op::Real) && std::abs(T->Real) < LargestExact)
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

Value convert(TermPool &Pool, Value From, TypeRef To, Location Loc) {
  if (!To->isFloating())
    return convert(Pool, From, To->Integer, Loc);
  return {roundedTo(Pool,
                    From.T->isInteger()
                        ? Pool.ratio(From.T, Pool.constant(1, LongType))
                        : From.T,
                    To),
          From.Why};
}

const Term *roundedTo(TermPool &Pool, const Term *T, TypeRef Type) {
  const std::optional<double> Number = realOf(T);
  return Number && Type->is(ir::TypeKind::Float) &&
                 static_cast<float>(*Number) != *Number
             ? Pool.real(static_cast<float>(*Number))
             : T;
}

Axes axesOf(Machine &M, Value Dim3, TypeRef Type) {
  Axes Sizes;
  for (const auto [Axis, Name] : llvm::enumerate(std::array{"x", "y", "z"})) {
    const ir::Variable *Field = Type->field(Name);
    Sizes[Axis] =
        Field ? convert(M.Pool, M.Store.memberOf(Dim3, Field), AxisType, {})
              : Value{M.Pool.lostAfter(Dim3.T, AxisType,
                                       lostTo(Cause::Unparsed))};
  }
  return Sizes;
}

/// \p Computed, with a trace that says how it was computed.
static Value traced(Machine &M, const Term *Computed, Op Kind, Value A, Value B,
                    const ir::Instruction &Code) {
  if (M.Settings.InKernel)
    return {Computed};
  return {Computed,
          M.Pool.make<Trace>(Step::Computed, Kind, Code.At, A, B, &Code)};
}

static Value computeReal(Machine &M, Op Kind, Value A, Value B,
                         const ir::Instruction &Code) {
  const Term *X = ratioOf(M.Pool, A.T);
  const Term *Y = ratioOf(M.Pool, B.T);
  const std::optional<double> P = realOf(A.T);
  const std::optional<double> Q = realOf(B.T);
  // Constants are rounded as the machine rounds them.
  if (P && Q && !Code.Type->is(ir::TypeKind::LongDouble)) {
    const double Result = Kind == Op::Mul   ? *P * *Q
                          : Kind == Op::Div ? *P / *Q
                          : Kind == Op::Add ? *P + *Q
                                            : *P - *Q;
    return traced(M, roundedTo(M.Pool, M.Pool.real(Result), Code.Type), Kind, A,
                  B, Code);
  }
  if (X && Y) {
    const auto Times = [&](const Term *P, const Term *Q) {
      return M.Pool.binary(Op::Mul, P, Q);
    };
    const auto [N1, D1, Unused1] = X->Operands;
    const auto [N2, D2, Unused2] = Y->Operands;
    const Term *Exact = nullptr;
    if (Kind == Op::Mul)
      Exact = M.Pool.ratio(Times(N1, N2), Times(D1, D2));
    else if (Kind == Op::Div)
      Exact = M.Pool.ratio(Times(N1, D2), Times(D1, N2));
    else
      Exact = M.Pool.ratio(M.Pool.binary(Kind, Times(N1, D2), Times(N2, D1)),
                           Times(D1, D2));
    return traced(M, Exact, Kind, A, B, Code);
  }
  const auto IsRunTime = [](const Term *T) {
    return T->has(Input) && !T->HasSelect;
  };
  return {M.Pool.lostAfter(A.T, B.T, NoType,
                           IsRunTime(A.T) || IsRunTime(B.T)
                               ? lostTo(Cause::RunTime)
                               : FloatingPoint)};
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
  return std::pair(A->Place->Index, B->Place->Index);
}

/// What is made of two pointers whose distance is not known.
static const Term *relate(TermPool &Pool, const Term *A, const Term *B,
                          IntType Type) {
  const auto BaseOf = [](const Term *T) {
    return T->is(Op::Address) && T->Place->root()->Pointer
               ? T->Place->root()->Pointer
               : T;
  };
  return Pool.lostAfter(BaseOf(A), BaseOf(B), Type,
                        unmodelled("a comparison of pointers"));
}

const Term *distance(Machine &M, const Term *First, const Term *Last) {
  if (const auto Indices = indicesOf(Last, First))
    return M.Pool.binary(Op::Sub, Indices->first, Indices->second);
  const auto IsInput = [](const Term *T) {
    return T->is(Op::Symbol) && T->has(Input);
  };
  if (!IsInput(First) || !IsInput(Last))
    return relate(M.Pool, Last, First, LongType);
  const Term *&Known = M.PureResults[{First, Last}];
  if (!Known) {
    Known = M.Pool.symbol(Input, LongType,
                          "distance(" + describe(First) + ", " +
                              describe(Last) + ")");
    TermPool::keepNonNegative(Known);
  }
  return Known;
}

const Term *compare(Machine &M, Op Kind, const Term *A, const Term *B) {
  if (const auto Indices = indicesOf(A, B))
    return M.Pool.binary(Kind, Indices->first, Indices->second);
  if (A->is(Op::Address) || B->is(Op::Address)) {
    const auto IsDerived = [](const Term *T) {
      return T->is(Op::Address) && T->Place->root()->Kind == Storage::Pointee;
    };
    if (Kind == Op::Less || IsDerived(A) || IsDerived(B))
      return relate(M.Pool, A, B, BoolType);
  }
  if (A->isInteger() || B->isInteger())
    return M.Pool.binary(Kind, A, B);
  const std::optional<double> P = realOf(A);
  const std::optional<double> Q = realOf(B);
  if (P && Q)
    return M.Pool.boolean(Kind == Op::Less ? *P < *Q : *P == *Q);
  // A real input can lie on either side of a constant.
  const Term *Unknown = P ? B : A;
  if ((!P && !Q) || !Unknown->is(Op::Symbol) || Unknown->has(Lost))
    return M.Pool.lostAfter(A, B, BoolType, FloatingPoint);
  const Term *&Known = M.PureResults[{A, B, M.Pool.boolean(Kind == Op::Less)}];
  if (!Known) {
    Term *Test = M.Pool.symbol(Unknown->has(Input) &&
                                       Unknown->Choice != Freedom::Presumed
                                   ? Provenance(Input).with(Freedom::Derived)
                                   : PresumedInput,
                               BoolType);
    Test->Members = M.Pool.copy(Member{nullptr, {Unknown}});
    Known = Test;
  }
  return Known;
}

const Term *compare(Machine &M, const Term *A, const Term *B,
                    const ir::Instruction &Code) {
  const Term *Holds = compare(M, static_cast<Op>(Code.Variant), A, B);
  // A status is used even by a comparison whose outcome we do not know.
  if (!Holds->has(Assumed))
    for (const Term *Operand : {A, B})
      M.use(Operand);
  return Code.has(ir::Instruction::Negated) ? M.Pool.negate(Holds) : Holds;
}

/// The division that gave the number, or null.
static const Trace *divisionOf(Value Number) {
  const Trace *Why = Number.Why;
  while (Why && Why->Kind != Step::Computed)
    Why = Why->From.Why;
  return Why && (Why->Operator == Op::Div || Why->Operator == Op::Shr)
             ? Why
             : nullptr;
}

static void noteRounding(Roundings &All, Op Kind, Value A, Value B) {
  const Trace *Division = divisionOf(A) ? divisionOf(A) : divisionOf(B);
  if (Kind == Op::Rem || Kind == Op::BitAnd ||
      (Division && (Kind == Op::Mul || Kind == Op::Shl)))
    All.insert({Kind, A.T, B.T});
  // That remainder only served to round the quotient up.
  else if (Division && Kind == Op::Add && !All.empty() &&
           All.back() ==
               std::tuple(Op::Rem, Division->From.T, Division->Other.T))
    All.pop_back();
}

Value compute(Machine &M, Value A, Value B, const ir::Instruction &Code) {
  const auto Kind = static_cast<Op>(Code.Variant);
  if (Code.Type->isFloating())
    return computeReal(M, Kind, A, B, Code);
  const Term *Result = M.Pool.binary(Kind, A.T, B.T);
  if (!M.Settings.InKernel)
    noteRounding(M.Log->Rounded, Kind, A, B);
  else if (Code.At.isValid() && Result->is(Kind))
    if (auto &Steps = M.Result.NarrowSteps[Result];
        none_of(Steps, [&](NarrowStep Each) { return Each.Code == &Code; }))
      Steps.push_back({&Code, M.Top->Step->Function});
  return traced(M, Result, Kind, A, B, Code);
}

} // namespace launchlint
