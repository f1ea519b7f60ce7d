// GLM's operators and functions. Only the types of their results are exact.
#pragma once
#include "types.h"
#include <limits>

namespace launchlint {

template <class T, bool = __is_arithmetic(T)> struct ScalarOf {
  typedef T Type;
};
template <class T> struct ScalarOf<T, false> {
  typedef typename T::value_type Type;
};

/// An operator gives the type of its first operand that is no number.
template <class A, class B>
using GlmResult =
    typename std::conditional<__is_arithmetic(A), B, A>::type::Shape;

} // namespace launchlint

namespace glm {

// None is constexpr: the analysis would follow it and take its result for true.
#define LAUNCHLINT_ARITHMETIC(unused, op)                                      \
  template <class A, class B>                                                  \
  LAUNCHLINT_BOTH launchlint::GlmResult<A, B> operator op(const A &,           \
                                                          const B &) {         \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class A, class B>                                                  \
  LAUNCHLINT_BOTH typename A::Shape &operator op## = (A &, const B &) {        \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_ARITHMETIC, , +, -, *, /, %, &, |, ^)
#undef LAUNCHLINT_ARITHMETIC
template <class A>
LAUNCHLINT_BOTH bool operator==(const A &, const typename A::Shape &) {
  __builtin_trap();
}
template <class A>
LAUNCHLINT_BOTH bool operator!=(const A &, const typename A::Shape &) {
  __builtin_trap();
}

template <length_t C, length_t R, length_t D, class T>
LAUNCHLINT_BOTH mat<D, R, T> operator*(const mat<C, R, T> &,
                                       const mat<D, C, T> &) {
  __builtin_trap();
}
template <length_t C, length_t R, class T>
LAUNCHLINT_BOTH vec<R, T> operator*(const mat<C, R, T> &, const vec<C, T> &) {
  __builtin_trap();
}
template <length_t C, length_t R, class T>
LAUNCHLINT_BOTH vec<C, T> operator*(const vec<R, T> &, const mat<C, R, T> &) {
  __builtin_trap();
}
template <length_t N, class T>
LAUNCHLINT_BOTH vec<N, T> operator*(const qua<T> &, const vec<N, T> &) {
  __builtin_trap();
}
template <length_t C, length_t R, class T>
LAUNCHLINT_BOTH mat<R, C, T> transpose(const mat<C, R, T> &) {
  __builtin_trap();
}
template <length_t C, length_t R, class T>
LAUNCHLINT_BOTH mat<C, R, T> outerProduct(const vec<R, T> &,
                                          const vec<C, T> &) {
  __builtin_trap();
}
template <length_t N, class T>
LAUNCHLINT_BOTH vec<N, T> rotate(const qua<T> &, const vec<N, T> &) {
  __builtin_trap();
}

LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, abs, sign, floor, ceil, round, trunc,
                     fract, mod, min, max, clamp, mix, lerp, slerp, fma, pow,
                     exp, exp2, log, log2, sqrt, inversesqrt, sin, cos, tan,
                     asin, acos, atan, tanh, radians, degrees)
LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, normalize, cross, reflect, refract,
                     faceforward, inverse, inverseTranspose, conjugate,
                     matrixCompMult, translate, rotate, scale)
LAUNCHLINT_ON_BOTH(bool, any, all)
LAUNCHLINT_ON_BOTH(mat4, perspective, ortho, lookAt)

// The result is made from T, the scalar type of the first argument, an A.
#define LAUNCHLINT_FROM_SCALAR(Result, name)                                   \
  template <class A, class... Rest,                                            \
            class T = typename launchlint::ScalarOf<A>::Type>                  \
  LAUNCHLINT_BOTH Result name(const A &, const Rest &...) {                    \
    __builtin_trap();                                                          \
  }
template <class T> using Three = vec<3, T>;
template <class T> using Square3 = mat<3, 3, T>;
template <class T> using Square4 = mat<4, 4, T>;
template <class A> using Mask = vec<A::length(), bool>;
LAUNCHLINT_EACH(LAUNCHLINT_FROM_SCALAR, T, dot, length, length2, distance,
                distance2, determinant, angle, compMin, compMax, compAdd,
                compMul)
LAUNCHLINT_EACH(LAUNCHLINT_FROM_SCALAR, Mask<A>, lessThan, lessThanEqual,
                greaterThan, greaterThanEqual, equal, notEqual)
LAUNCHLINT_EACH(LAUNCHLINT_FROM_SCALAR, Three<T>, axis, eulerAngles)
LAUNCHLINT_EACH(LAUNCHLINT_FROM_SCALAR, Square3<T>, mat3_cast, toMat3,
                diagonal3x3)
LAUNCHLINT_EACH(LAUNCHLINT_FROM_SCALAR, Square4<T>, mat4_cast, toMat4,
                diagonal4x4)
LAUNCHLINT_EACH(LAUNCHLINT_FROM_SCALAR, qua<T>, quat_cast, toQuat, angleAxis)
LAUNCHLINT_FROM_SCALAR(T *, value_ptr)
#undef LAUNCHLINT_FROM_SCALAR

#define LAUNCHLINT_MAKE(name, ...)                                             \
  template <class T> LAUNCHLINT_BOTH __VA_ARGS__ name(const T *) {             \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_MAKE(make_vec2, vec<2, T>)
LAUNCHLINT_MAKE(make_vec3, vec<3, T>)
LAUNCHLINT_MAKE(make_vec4, vec<4, T>)
LAUNCHLINT_MAKE(make_mat2, mat<2, 2, T>)
LAUNCHLINT_MAKE(make_mat3, mat<3, 3, T>)
LAUNCHLINT_MAKE(make_mat4, mat<4, 4, T>)
LAUNCHLINT_MAKE(make_quat, qua<T>)
#undef LAUNCHLINT_MAKE

template <class T> constexpr T pi() { return T(3.141592653589793); }
template <class T> constexpr T two_pi() { return 2 * pi<T>(); }
template <class T> constexpr T half_pi() { return pi<T>() / 2; }
template <class T> constexpr T epsilon() {
  return std::numeric_limits<T>::epsilon();
}
template <class T> LAUNCHLINT_BOTH T identity() { __builtin_trap(); }

} // namespace glm
