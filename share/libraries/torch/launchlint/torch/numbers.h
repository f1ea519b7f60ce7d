// The element types of tensors.
#pragma once
#include "../../../complex_numbers.h"
#include "config.h"
#include <cstdint>
#include <limits>
#ifdef __CUDA__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

namespace launchlint::small_floats {

struct Tag {};
template <class T> constexpr bool IsSmall = __is_base_of(Tag, T);
template <class A, class B>
using IfMixed = If<IsSmall<A> ? IsSmall<B> || __is_arithmetic(B)
                              : IsSmall<B> &&__is_arithmetic(A)>;

// A float or a double wins over a small float, and that over an integer.
#define LAUNCHLINT_ARITHMETIC(unused, op)                                      \
  template <class A, class B, IfMixed<A, B> = 0>                               \
  LAUNCHLINT_BOTH                                                              \
      std::conditional_t<__is_floating_point(B) || __is_integral(A), B, A>     \
      operator op(A, B) {                                                      \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class A, class B, IfMixed<A, B> = 0>                               \
  LAUNCHLINT_BOTH A &operator op## = (A &, B) {                                \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_COMPARISON(unused, op)                                      \
  template <class A, class B, IfMixed<A, B> = 0>                               \
  LAUNCHLINT_BOTH bool operator op(A, B) {                                     \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_ARITHMETIC, , +, -, *, /)
LAUNCHLINT_EACH(LAUNCHLINT_COMPARISON, , ==, !=, <, <=, >, >=)
#undef LAUNCHLINT_ARITHMETIC
#undef LAUNCHLINT_COMPARISON

} // namespace launchlint::small_floats

namespace c10 {

#define LAUNCHLINT_FLOAT_MEMBERS(Name, Bits)                                   \
  Bits x;                                                                      \
  struct from_bits_t {};                                                       \
  static constexpr from_bits_t from_bits() { return {}; }                      \
  Name() = default;                                                            \
  constexpr Name(Bits bits, from_bits_t) : x(bits) {}                          \
  LAUNCHLINT_BOTH Name(float);                                                 \
  LAUNCHLINT_BOTH operator float() const;                                      \
  LAUNCHLINT_BOTH Name operator-() const, &operator+=(Name),                   \
      &operator-=(Name), &operator*=(Name), &operator/=(Name);
// From that type alone, not from all that converts to it.
#define LAUNCHLINT_FROM_NATIVE(Name, Native)                                   \
  template <class T, launchlint::If<__is_same(T, Native)> = 0>                 \
  LAUNCHLINT_BOTH Name(T) {}
struct Half : launchlint::small_floats::Tag {
  LAUNCHLINT_FLOAT_MEMBERS(Half, uint16_t)
#ifdef __CUDA__
  LAUNCHLINT_FROM_NATIVE(Half, __half)
  LAUNCHLINT_BOTH operator __half() const;
#endif
};
struct BFloat16 : launchlint::small_floats::Tag {
  LAUNCHLINT_FLOAT_MEMBERS(BFloat16, uint16_t)
#ifdef __CUDA__
  LAUNCHLINT_FROM_NATIVE(BFloat16, __nv_bfloat16)
  LAUNCHLINT_BOTH explicit operator __nv_bfloat16() const;
#endif
};
#define LAUNCHLINT_FLOAT8(unused, Name)                                        \
  struct Name : launchlint::small_floats::Tag {                                \
    LAUNCHLINT_FLOAT_MEMBERS(Name, uint8_t)                                    \
  };
LAUNCHLINT_EACH(LAUNCHLINT_FLOAT8, , Float8_e5m2, Float8_e4m3fn,
                Float8_e5m2fnuz, Float8_e4m3fnuz, Float8_e8m0fnu,
                Float4_e2m1fn_x2)
#undef LAUNCHLINT_FLOAT8
#undef LAUNCHLINT_FROM_NATIVE
#undef LAUNCHLINT_FLOAT_MEMBERS

using launchlint::complex_numbers::complex;
template <class T> struct is_complex : std::false_type {};
template <class T> struct is_complex<complex<T>> : std::true_type {};
template <class T> struct scalar_value_type {
  using type = T;
};
template <class T> struct scalar_value_type<complex<T>> {
  using type = T;
};

#define LAUNCHLINT_QUANTISED(Bits, Name)                                       \
  struct Name {                                                                \
    using underlying = Bits;                                                   \
    Bits val_;                                                                 \
    Name() = default;                                                          \
    LAUNCHLINT_BOTH explicit Name(Bits);                                       \
  };
LAUNCHLINT_QUANTISED(int8_t, qint8)
LAUNCHLINT_QUANTISED(int32_t, qint32)
LAUNCHLINT_EACH(LAUNCHLINT_QUANTISED, uint8_t, quint8, quint4x2, quint2x4)
#undef LAUNCHLINT_QUANTISED

// clang-format off
#define LAUNCHLINT_SCALAR_TYPES(X)                                             \
  X(uint8_t, Byte, 0) X(int8_t, Char, 1) X(int16_t, Short, 2) X(int, Int, 3)   \
  X(int64_t, Long, 4) X(c10::Half, Half, 5) X(float, Float, 6)                 \
  X(double, Double, 7) X(c10::complex<c10::Half>, ComplexHalf, 8)              \
  X(c10::complex<float>, ComplexFloat, 9)                                      \
  X(c10::complex<double>, ComplexDouble, 10) X(bool, Bool, 11)                 \
  X(c10::qint8, QInt8, 12) X(c10::quint8, QUInt8, 13)                          \
  X(c10::qint32, QInt32, 14) X(c10::BFloat16, BFloat16, 15)                    \
  X(c10::quint4x2, QUInt4x2, 16) X(c10::quint2x4, QUInt2x4, 17)                \
  X(c10::Float8_e5m2, Float8_e5m2, 23)                                         \
  X(c10::Float8_e4m3fn, Float8_e4m3fn, 24)                                     \
  X(c10::Float8_e5m2fnuz, Float8_e5m2fnuz, 25)                                 \
  X(c10::Float8_e4m3fnuz, Float8_e4m3fnuz, 26) X(uint16_t, UInt16, 27)         \
  X(uint32_t, UInt32, 28) X(uint64_t, UInt64, 29)                              \
  X(c10::Float8_e8m0fnu, Float8_e8m0fnu, 44)                                   \
  X(c10::Float4_e2m1fn_x2, Float4_e2m1fn_x2, 45)
// clang-format on

#define LAUNCHLINT_ENUMERATOR(Type, Name, Number) Name = Number,
enum class ScalarType : int8_t {
  LAUNCHLINT_SCALAR_TYPES(LAUNCHLINT_ENUMERATOR) Undefined,
  NumOptions
};
#undef LAUNCHLINT_ENUMERATOR

template <class T> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType Type>
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<Type>::type;
} // namespace impl
#define LAUNCHLINT_MAPPING(Type, Name, Number)                                 \
  constexpr ScalarType k##Name = ScalarType::Name;                             \
  template <>                                                                  \
  struct CppTypeToScalarType<Type>                                             \
      : std::integral_constant<ScalarType, k##Name> {};                        \
  template <> struct impl::ScalarTypeToCPPType<k##Name> {                      \
    using type = Type;                                                         \
    static type t;                                                             \
  };
LAUNCHLINT_SCALAR_TYPES(LAUNCHLINT_MAPPING)
#undef LAUNCHLINT_MAPPING

// Computed, because it often sizes shared memory.
constexpr size_t elementSize(ScalarType type) {
  return type == kComplexDouble ? 16
         : type == kDouble || type == kLong || type == kUInt64 ||
                 type == kComplexFloat
             ? 8
         : type == kFloat || type == kInt || type == kUInt32 ||
                 type == kQInt32 || type == kComplexHalf
             ? 4
         : type == kHalf || type == kBFloat16 || type == kShort ||
                 type == kUInt16
             ? 2
             : 1;
}
const char *toString(ScalarType);
std::ostream &operator<<(std::ostream &, ScalarType);
constexpr bool isFloat8Type(ScalarType type) {
  return (type >= kFloat8_e5m2 && type <= kFloat8_e4m3fnuz) ||
         type == kFloat8_e8m0fnu;
}
constexpr bool isReducedFloatingType(ScalarType type) {
  return type == kHalf || type == kBFloat16 || isFloat8Type(type) ||
         type == kFloat4_e2m1fn_x2;
}
constexpr bool isFloatingType(ScalarType type) {
  return type == kFloat || type == kDouble || isReducedFloatingType(type);
}
constexpr bool isIntegralType(ScalarType type, bool alsoBool = false) {
  return type <= kLong || (type >= kUInt16 && type <= kUInt64) ||
         (alsoBool && type == kBool);
}
constexpr bool isComplexType(ScalarType type) {
  return type >= kComplexHalf && type <= kComplexDouble;
}
bool isQIntType(ScalarType), isSignedType(ScalarType),
    canCast(ScalarType, ScalarType);
ScalarType promoteTypes(ScalarType, ScalarType), toRealValueType(ScalarType),
    toComplexType(ScalarType), toUnderlying(ScalarType);
template <class To, class From> constexpr To convert(From value) {
  return static_cast<To>(value);
}

} // namespace c10

namespace at {
template <class T> struct OpMathType {
  using type =
      std::conditional_t<launchlint::small_floats::IsSmall<T>, float, T>;
};
template <class T> using opmath_type = typename OpMathType<T>::type;
template <class T, bool OnGpu> struct AccumulateType {
  using type =
      std::conditional_t<__is_integral(T) && !__is_same(T, bool), int64_t,
                         std::conditional_t<__is_same(T, float) && !OnGpu,
                                            double, opmath_type<T>>>;
};
template <class T, bool OnGpu>
using acc_type = typename AccumulateType<T, OnGpu>::type;
ScalarType toOpMathType(ScalarType), toAccumulateType(ScalarType, bool);

template <class T> struct numeric_limits {
  static LAUNCHLINT_BOTH T lowest(), max(), lower_bound(), upper_bound();
};
} // namespace at

namespace std {
#define LAUNCHLINT_IMPORT(unused, name) using launchlint::complex_numbers::name;
LAUNCHLINT_EACH(LAUNCHLINT_IMPORT, , abs, arg, norm, real, imag, conj, exp, log,
                sqrt, pow, sin, cos, tan, sinh, cosh, tanh)
#undef LAUNCHLINT_IMPORT
} // namespace std

namespace torch {
using Dtype = ScalarType;
constexpr ScalarType kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort,
                     kInt32 = kInt, kInt64 = kLong, kFloat16 = kHalf,
                     kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte,
                     kI8 = kChar, kI16 = kShort, kI32 = kInt, kI64 = kLong,
                     kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;
} // namespace torch
