// What the 16-bit floating-point types share. They convert through float here.
#pragma once
#include "../cuda_runtime.h"
#include "declare.h"
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

namespace launchlint {
template <class T> struct SmallFloat {};
} // namespace launchlint

// The operators are templates, so that they lose to a project's own.
#define LAUNCHLINT_SAME(Result, op)                                            \
  template <class T, class = typename launchlint::SmallFloat<T>::Type>         \
  __host__ __device__ Result operator op(T, T) {                               \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_SAME, T, +, -, *, /)
LAUNCHLINT_EACH(LAUNCHLINT_SAME, bool, ==, !=, <, <=, >, >=)
#undef LAUNCHLINT_SAME
#define LAUNCHLINT_UPDATE(unused, op)                                          \
  template <class T, class = typename launchlint::SmallFloat<T>::Type>         \
  __host__ __device__ T &operator op(                                          \
      T &, const typename launchlint::SmallFloat<T>::Type &) {                 \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_UPDATE, , +=, -=, *=, /=)
#undef LAUNCHLINT_UPDATE
template <class T>
__host__ __device__ typename launchlint::SmallFloat<T>::Type operator-(T) {
  __builtin_trap();
}

#define LAUNCHLINT_SMALL_FLOAT(One, Two)                                       \
  struct One##_raw {                                                           \
    unsigned short x;                                                          \
  };                                                                           \
  struct __align__(4) Two##_raw {                                              \
    unsigned short x, y;                                                       \
  };                                                                           \
  struct One {                                                                 \
    One() = default;                                                           \
    constexpr One(const One##_raw &raw) : __x(raw.x) {}                        \
    template <class T, class = decltype(float(T()))>                           \
    __host__ __device__ One(T) {                                               \
      __builtin_trap();                                                        \
    }                                                                          \
    template <class = void> __host__ __device__ void operator=(One) volatile { \
      __builtin_trap();                                                        \
    }                                                                          \
    __host__ __device__ operator float() const volatile;                       \
    __host__ __device__ operator One##_raw() const volatile;                   \
    unsigned short __x;                                                        \
  };                                                                           \
  struct __align__(4) Two {                                                    \
    Two() = default;                                                           \
    constexpr Two(const One &low, const One &high) : x(low), y(high) {}        \
    __host__ __device__ Two(const Two##_raw &);                                \
    __host__ __device__ operator Two##_raw() const;                            \
    One x, y;                                                                  \
  };                                                                           \
  template <> struct launchlint::SmallFloat<One> {                             \
    typedef One Type;                                                          \
  };                                                                           \
  template <> struct launchlint::SmallFloat<Two> {                             \
    typedef Two Type;                                                          \
  };

// Conversions to and from integers, one for each way to round.
#define LAUNCHLINT_ROUNDINGS(Result, name)                                     \
  LAUNCHLINT_FUNCTION(LAUNCHLINT_BOTH Result, name##_rn)                       \
  LAUNCHLINT_FUNCTION(LAUNCHLINT_BOTH Result, name##_rz)                       \
  LAUNCHLINT_FUNCTION(LAUNCHLINT_BOTH Result, name##_ru)                       \
  LAUNCHLINT_FUNCTION(LAUNCHLINT_BOTH Result, name##_rd)
#define LAUNCHLINT_CONVERTS(One, name)                                         \
  LAUNCHLINT_EACH(LAUNCHLINT_ROUNDINGS, One, __float2##name, __int2##name,     \
                  __uint2##name, __short2##name, __ushort2##name, __ll2##name, \
                  __ull2##name)                                                \
  LAUNCHLINT_ROUNDINGS(int, __##name##2int)                                    \
  LAUNCHLINT_ROUNDINGS(unsigned, __##name##2uint)                              \
  LAUNCHLINT_ROUNDINGS(short, __##name##2short)                                \
  LAUNCHLINT_ROUNDINGS(unsigned short, __##name##2ushort)                      \
  LAUNCHLINT_ROUNDINGS(long long, __##name##2ll)

LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, __hadd, __hsub, __hmul, __hdiv, __hfma,
                     __hneg, __habs, __hmax, __hmin, __hadd_rn, __hsub_rn,
                     __hmul_rn, __hadd_sat, __hsub_sat, __hmul_sat, __hfma_sat,
                     __hfma_relu, __hmax_nan, __hmin_nan, __hadd2, __hsub2,
                     __hmul2, __h2div, __hfma2, __hneg2, __habs2, __hmax2)
LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, __hmin2, __hadd2_rn, __hsub2_rn,
                     __hmul2_rn, __hadd2_sat, __hsub2_sat, __hmul2_sat,
                     __hfma2_sat, __hfma2_relu, __hmax2_nan, __hmin2_nan,
                     __hcmadd, __heq2, __hne2, __hlt2, __hle2, __hgt2, __hge2,
                     __hisnan2, __lowhigh2highlow, hexp, hexp2, hexp10, hlog,
                     hlog2, hlog10, hsqrt)
LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, hrsqrt, hrcp, hsin, hcos, htanh, hfloor,
                     hceil, hrint, htrunc, h2exp, h2exp2, h2exp10, h2log,
                     h2log2, h2log10, h2sqrt, h2rsqrt, h2rcp, h2sin, h2cos,
                     h2tanh, h2floor, h2ceil, h2rint, h2trunc)
LAUNCHLINT_ON_BOTH(bool, __heq, __hne, __hlt, __hle, __hgt, __hge, __hequ,
                   __hneu, __hltu, __hleu, __hgtu, __hgeu, __hbeq2, __hbne2,
                   __hblt2, __hble2, __hbgt2, __hbge2, __hisnan)
LAUNCHLINT_ON_BOTH(unsigned, __heq2_mask, __hne2_mask, __hlt2_mask, __hle2_mask,
                   __hgt2_mask, __hge2_mask, __hequ2_mask, __hneu2_mask,
                   __hltu2_mask, __hleu2_mask, __hgtu2_mask, __hgeu2_mask)
LAUNCHLINT_ON_BOTH(int, __hisinf)
LAUNCHLINT_ON_BOTH(float, __low2float, __high2float)
