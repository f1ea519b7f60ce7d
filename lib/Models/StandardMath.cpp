// The arithmetic of the C and C++ libraries, and CUDA's twins of it.
#include "Engine/Operators.h"
#include "Models/Model.h"
#include "Support/Portable.h"
#include <cmath>
#include <numeric>

using namespace llvm;

namespace launchlint {

enum class Extreme : uint8_t { Least, Greatest };

static Value pick(CallContext &Call, Extreme Wanted, Value First,
                  Value Second) {
  if (!First.T->isInteger() || !Second.T->isInteger()) {
    const std::optional<double> A = realOf(First.T);
    const std::optional<double> B = realOf(Second.T);
    if (!A || !B)
      return {};
    return {Call.Pool.real(Wanted == Extreme::Least ? std::fmin(*A, *B)
                                                    : std::fmax(*A, *B))};
  }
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

template <Extreme Wanted> static Value extremeOfList(CallContext &Call) {
  const Value List = Call.listAt(0);
  Value Best;
  for (const Member &Entry : List ? List.T->Members : ArrayRef<Member>())
    if (Best = Best ? pick(Call, Wanted, Best, Entry.Content) : Entry.Content;
        !Best)
      break;
  return Best;
}

static Value clamp(CallContext &Call) {
  const std::array Values{Call.value(0), Call.value(1), Call.value(2)};
  const Value Raised = pick(Call, Extreme::Greatest, Values[0], Values[1]);
  return Raised ? Call.result(pick(Call, Extreme::Least, Raised, Values[2]))
                : Raised;
}

static Value absolute(CallContext &Call) {
  const Value From = Call.value(0);
  TermPool &Pool = Call.Pool;
  if (!From.T->isInteger()) {
    const std::optional<double> Number = realOf(From.T);
    return {Number ? Pool.real(std::abs(*Number)) : nullptr};
  }
  const Term *Zero = Pool.constant(0, From.T->Type);
  return Call.result(choose(Pool, Pool.binary(Op::Less, From.T, Zero),
                            {Pool.binary(Op::Sub, Zero, From.T)}, From));
}

static Value divideRoundingUp(CallContext &Call) {
  const IntType Type = Call.type()->Integer;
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
  const IntType Type = Call.type()->Integer;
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

static Value realResult(CallContext &Call, double Number) {
  const TypeRef Type = Call.type();
  const Value Result{Call.Pool.real(Number)};
  if (Type->isInteger())
    return Call.convert(Result, Type->Integer);
  return {roundedTo(Call.Pool, Result.T, Type)};
}

template <double (*Function)(double)>
static Value ofConstant(CallContext &Call) {
  const std::optional<double> Number = realOf(Call.value(0).T);
  return Number ? realResult(Call, Function(*Number)) : Value();
}

template <unsigned (llvm::APInt::*Count)() const>
static Value countBits(CallContext &Call) {
  const Term *T = Call.value(0).T;
  // Most of these leave a zero undefined.
  return {T->isTrue() && T->Type.Bits > 1
              ? Call.Pool.constant(
                    (withWidth(T->Type.Bits, T->Number, false).*Count)(),
                    {32, true})
              : nullptr};
}

static Value power(CallContext &Call) {
  const std::optional<double> Base = realOf(Call.value(0).T);
  const std::optional<double> Exponent = realOf(Call.value(1).T);
  return Base && Exponent ? realResult(Call, std::pow(*Base, *Exponent))
                          : Value();
}

template <bool Up> static Value rounded(CallContext &Call) {
  TermPool &Pool = Call.Pool;
  const Value From = Call.value(0);
  const Term *One = Pool.constant(1, LongType);
  if (From.T->isInteger())
    return {Pool.ratio(From.T, One), From.Why};
  const Trace *Why =
      Up ? Pool.make<Trace>(Step::Ceiling, Op::Constant, Call.loc(), From)
         : From.Why;
  if (From.T->is(Op::Real))
    return {Pool.real(Up ? std::ceil(From.T->Real) : std::floor(From.T->Real)),
            Why};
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
  return {Pool.ratio(Pool.binary(Op::Div, Count, Divisor), One), Why};
}

ArrayRef<ModelRow> standardMathModels() {
  using enum Extreme;

  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"min", extreme<Least>, 2},
      {"umin", extreme<Least>, 2},
      {"llmin", extreme<Least>, 2},
      {"ullmin", extreme<Least>, 2},
      {"max", extreme<Greatest>, 2},
      {"umax", extreme<Greatest>, 2},
      {"llmax", extreme<Greatest>, 2},
      {"ullmax", extreme<Greatest>, 2},
      {"fmin*", extreme<Least>, 2},
      {"fmax*", extreme<Greatest>, 2},
      {"std::min", extremeOfList<Least>, 1},
      {"std::max", extremeOfList<Greatest>, 1},
      {"clamp", clamp, 3},
      {"popcount*", countBits<&llvm::APInt::popcount>, 1},
      {"clz*", countBits<&llvm::APInt::countl_zero>, 1},
      {"ctz*", countBits<&llvm::APInt::countr_zero>, 1},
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
      {"lround", ofConstant<::round>, 1},
      {"lroundf", ofConstant<::round>, 1},
      {"trunc", ofConstant<::trunc>, 1},
      {"truncf", ofConstant<::trunc>, 1},
      {"fabs", ofConstant<::fabs>, 1},
      {"fabsf", ofConstant<::fabs>, 1},
      {"exp2", ofConstant<::exp2>, 1},
      {"exp2f", ofConstant<::exp2>, 1},
      {"log", ofConstant<::log>, 1},
      {"logf", ofConstant<::log>, 1},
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
