// launchlint's own declarations for the CUDA samples' helper_math.h. They are
// apart from samples.h because a program may use names such as `length` itself.
#pragma once
#pragma clang system_header
#include "../../on_demand.h"
#include <cuda_runtime.h>
#include <math.h>

typedef unsigned uint;
typedef unsigned short ushort;

namespace launchlint {
template <class T> struct VectorOf {};
#define LAUNCHLINT_VECTOR(Scalar, Name)                                        \
  template <> struct VectorOf<Name> {                                          \
    typedef Name Type;                                                         \
    typedef Scalar Part;                                                       \
  };
LAUNCHLINT_EACH(LAUNCHLINT_VECTOR, float, float2, float3, float4)
LAUNCHLINT_EACH(LAUNCHLINT_VECTOR, int, int2, int3, int4)
LAUNCHLINT_EACH(LAUNCHLINT_VECTOR, uint, uint2, uint3, uint4)
#undef LAUNCHLINT_VECTOR
template <class T> using Vector = typename VectorOf<T>::Type;
template <class T> using PartOf = typename VectorOf<T>::Part;
} // namespace launchlint

// All are templates, so that they lose to a project's own.
#define LAUNCHLINT_ARITHMETIC(unused, op)                                      \
  template <class A, class B>                                                  \
  LAUNCHLINT_BOTH launchlint::Vector<                                          \
      typename std::conditional<__is_arithmetic(A), B, A>::type>               \
  operator op(A, B) {                                                          \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class A, class B, class = launchlint::Vector<A>>                   \
  LAUNCHLINT_BOTH void operator op## = (A &, B) {                              \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_ARITHMETIC, , +, -, *, /)
#undef LAUNCHLINT_ARITHMETIC

#define LAUNCHLINT_ON_VECTOR(Result, name)                                     \
  template <class T, class... Rest>                                            \
  LAUNCHLINT_BOTH launchlint::Result<T> name(T, Rest...) {                     \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_ON_VECTOR, Vector, normalize, cross, reflect, fminf,
                fmaxf, min, max, floorf, fmodf, fabs, abs)
LAUNCHLINT_EACH(LAUNCHLINT_ON_VECTOR, PartOf, dot, length)
#undef LAUNCHLINT_ON_VECTOR
template <class T> LAUNCHLINT_BOTH launchlint::Vector<T> operator-(T) {
  __builtin_trap();
}
LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, clamp, lerp, fracf, smoothstep)

// With one or two arguments these fill or convert; CUDA has the other forms.
#define LAUNCHLINT_MAKE(unused, Name)                                          \
  template <class T> LAUNCHLINT_BOTH Name make_##Name(T) { __builtin_trap(); } \
  template <class T, class = launchlint::Vector<T>>                            \
  LAUNCHLINT_BOTH Name make_##Name(T, launchlint::PartOf<Name>) {              \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_MAKE, , float2, float3, float4, int2, int3, int4,
                uint2, uint3, uint4)
#undef LAUNCHLINT_MAKE
