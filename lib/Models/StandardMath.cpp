// The arithmetic of the C and C++ libraries, and CUDA's twins of it.
#include "Engine/Operators.h"
#include "Models/Model.h"
#include <cmath>
#include <numeric>

using namespace clang;

namespace launchlint {

enum class Extreme : uint8_t { Least, Greatest };

static Value pick(CallContext &Call, Extreme Wanted, Value First,
                  Value Second) {
  if (!First.T->isInteger() || !Second.T->isInteger())
    return {};
  IntType Common = First.T->Type;
  if (const IntType Other = Second.T->Type;
      Other.Bits > Common.Bits || (Other.Bits == Common.Bits && !Other.Signed))
    Common = Other;
  const Value A = Call.convert(First, Common, Call.loc());
  const Value B = Call.convert(Second, Common, Call.loc());
  return choose(Call.Pool,
                Wanted == Extreme::Least ? Call.Pool.binary(Op::Less, B.T, A.T)
                                         : Call.Pool.binary(Op::Less, A.T, B.T),
                B, A);
}

template <Extreme Wanted> static Value extreme(CallContext &Call) {
  const Value First = Call.value(0);
  return Call.result(pick(Call, Wanted, First, Call.value(1)));
}

static Value clamp(CallContext &Call) {
  const std::array Values{Call.value(0), Call.value(1), Call.value(2)};
  const Value Raised = pick(Call, Extreme::Greatest, Values[0], Values[1]);
  return Raised ? Call.result(pick(Call, Extreme::Least, Raised, Values[2]))
                : Raised;
}

static Value absolute(CallContext &Call) {
  const Value From = Call.value(0);
  if (!From.T->isInteger())
    return {};
  TermPool &Pool = Call.Pool;
  const Term *Zero = Pool.constant(0, From.T->Type);
  return Call.result(choose(Pool, Pool.binary(Op::Less, From.T, Zero),
                            {Pool.binary(Op::Sub, Zero, From.T)}, From));
}

static Value divideRoundingUp(CallContext &Call) {
  const IntType Type = intTypeOf(Call.code().getType(), Call.Context);
  const auto Compute = [&](Op Kind, Value A, Value B) {
    return Value{Call.Pool.binary(Kind, A.T, B.T),
                 Call.Pool.make<Trace>(Step::Computed, Kind, Call.loc(), A, B,
                                       &Call.code())};
  };
  const Value Count = Call.convert(Call.value(0), Type, Call.loc());
  const Value Divisor = Call.convert(Call.value(1), Type, Call.loc());
  const Value Padded = Compute(Op::Sub, Compute(Op::Add, Count, Divisor),
                               {Call.Pool.constant(1, Type)});
  return Compute(Op::Div, Padded, Divisor);
}

/// With one small constant, it is a choice among that constant's divisors.
static Value greatestCommonDivisor(CallContext &Call) {
  constexpr int64_t LargestConstant = 128;
  TermPool &Pool = Call.Pool;
  const IntType Type = intTypeOf(Call.code().getType(), Call.Context);
  const Term *Fixed = Pool.convert(Call.value(0).T, Type);
  const Term *Other = Pool.convert(Call.value(1).T, Type);
  if (Fixed->isConstant() && Other->isConstant() && Fixed->Number >= 0 &&
      Other->Number >= 0)
    return {Pool.constant(std::gcd(Fixed->Number, Other->Number), Type)};
  if (!Fixed->isConstant())
    std::swap(Fixed, Other);
  if (!Fixed->isConstant() || Fixed->Number < 1 ||
      Fixed->Number > LargestConstant)
    return {};
  const Term *Greatest = Pool.constant(1, Type);
  for (int64_t Divisor = 2; Divisor <= Fixed->Number; ++Divisor)
    if (const Term *Candidate = Pool.constant(Divisor, Type);
        Fixed->Number % Divisor == 0)
      Greatest =
          Pool.select(Pool.negate(Pool.binary(Op::Rem, Other, Candidate)),
                      Candidate, Greatest);
  return {Greatest};
}

template <double (*Function)(double)>
static Value ofConstant(CallContext &Call) {
  const std::optional<double> Number = realOf(Call.value(0).T);
  return Number ? Value{Call.Pool.real(Function(*Number))} : Value();
}

static Value power(CallContext &Call) {
  const std::optional<double> Base = realOf(Call.value(0).T);
  const std::optional<double> Exponent = realOf(Call.value(1).T);
  return Base && Exponent ? Value{Call.Pool.real(std::pow(*Base, *Exponent))}
                          : Value();
}

template <bool Up> static Value rounded(CallContext &Call) {
  TermPool &Pool = Call.Pool;
  const Value From = Call.value(0);
  const Term *One = Pool.constant(1, LongType);
  if (From.T->isInteger())
    return {Pool.ratio(From.T, One), From.Why};
  if (From.T->is(Op::Real))
    return {Pool.real(Up ? std::ceil(From.T->Real) : std::floor(From.T->Real))};
  if (!From.T->is(Op::Ratio))
    return {Pool.lostAfter(From.T, NoType,
                           unmodelled("floating-point arithmetic"))};
  auto [Count, Divisor, Unused] = From.T->Operands;
  if (Divisor == One)
    return From;
  if (Count->isConstant() && Divisor->isTrue() &&
      (Count->Number < 0 || Divisor->Number < 0)) {
    const double Exact = static_cast<double>(Count->Number) /
                         static_cast<double>(Divisor->Number);
    return {Pool.real(Up ? std::ceil(Exact) : std::floor(Exact))};
  }
  // This is exact for counts, which are not negative.
  if (Up)
    Count = Pool.binary(Op::Sub, Pool.binary(Op::Add, Count, Divisor), One);
  return {Pool.ratio(Pool.binary(Op::Div, Count, Divisor), One),
          Up ? Pool.make<Trace>(Step::Ceiling, Op::Constant, Call.loc(), From)
             : From.Why};
}

ArrayRef<ModelRow> standardMathModels() {
  using enum Extreme;
  // nvcc declares min and max for every file, and Clang does not.
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"min", extreme<Least>, 2, /*EvenUndeclared=*/true},
      {"umin", extreme<Least>, 2},
      {"llmin", extreme<Least>, 2},
      {"ullmin", extreme<Least>, 2},
      {"max", extreme<Greatest>, 2, /*EvenUndeclared=*/true},
      {"umax", extreme<Greatest>, 2},
      {"llmax", extreme<Greatest>, 2},
      {"ullmax", extreme<Greatest>, 2},
      {"clamp", clamp, 3},
      {"gcd", greatestCommonDivisor, 2},
      {"abs", absolute, 1},
      {"labs", absolute, 1},
      {"llabs", absolute, 1},
      {"ceil", rounded<true>, 1},
      {"ceilf", rounded<true>, 1},
      {"cuda::ceil_div", divideRoundingUp, 2},
      {"floor", rounded<false>, 1},
      {"floorf", rounded<false>, 1},
      {"round", ofConstant<::round>, 1},
      {"roundf", ofConstant<::round>, 1},
      {"sqrt", ofConstant<::sqrt>, 1},
      {"sqrtf", ofConstant<::sqrt>, 1},
      {"log2", ofConstant<::log2>, 1},
      {"log2f", ofConstant<::log2>, 1},
      {"pow", power, 2},
      {"powf", power, 2},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
