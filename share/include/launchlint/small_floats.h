// The 16-bit floating-point types, which convert through float here.
#pragma once
#include "../cuda_runtime.h"

#define LAUNCHLINT_GIVES(Result, name)                                         \
  template <class... Arguments>                                                \
  __host__ __device__ Result name(Arguments...) {                              \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_SMALL_FLOAT(One, Two)                                       \
  struct One {                                                                 \
    One() = default;                                                           \
    template <class T, class = decltype(float(T()))>                           \
    __host__ __device__ One(T) {                                               \
      __builtin_trap();                                                        \
    }                                                                          \
    __host__ __device__ operator float() const;                                \
    __host__ __device__ One &operator+=(float);                                \
    __host__ __device__ One &operator-=(float);                                \
    __host__ __device__ One &operator*=(float);                                \
    __host__ __device__ One &operator/=(float);                                \
    unsigned short bits;                                                       \
  };                                                                           \
  struct __align__(4) Two {                                                    \
    One x, y;                                                                  \
  };                                                                           \
  __host__ __device__ Two operator+(Two, Two),                                 \
  operator-(Two, Two), operator*(Two, Two), operator/(Two, Two);               \
  __host__ __device__ Two &operator+=(Two &, Two), &operator-=(Two &, Two),    \
      &operator*=(Two &, Two);

#define LAUNCHLINT_KEEPS(name)                                                 \
  template <class T, class... Rest> __host__ __device__ T name(T, Rest...) {   \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_KEEPS(__hadd)
LAUNCHLINT_KEEPS(__hsub)
LAUNCHLINT_KEEPS(__hmul)
LAUNCHLINT_KEEPS(__hdiv)
LAUNCHLINT_KEEPS(__hfma)
LAUNCHLINT_KEEPS(__hneg)
LAUNCHLINT_KEEPS(__habs)
LAUNCHLINT_KEEPS(__hmax)
LAUNCHLINT_KEEPS(__hmin)
LAUNCHLINT_KEEPS(__hadd2)
LAUNCHLINT_KEEPS(__hsub2)
LAUNCHLINT_KEEPS(__hmul2)
LAUNCHLINT_KEEPS(__h2div)
LAUNCHLINT_KEEPS(__hfma2)
LAUNCHLINT_KEEPS(__hmax2)
LAUNCHLINT_KEEPS(__hmin2)
LAUNCHLINT_KEEPS(hexp)
LAUNCHLINT_KEEPS(hlog)
LAUNCHLINT_KEEPS(hsqrt)
LAUNCHLINT_KEEPS(hrsqrt)
LAUNCHLINT_KEEPS(h2exp)
#undef LAUNCHLINT_KEEPS
LAUNCHLINT_GIVES(bool, __heq)
LAUNCHLINT_GIVES(bool, __hne)
LAUNCHLINT_GIVES(bool, __hlt)
LAUNCHLINT_GIVES(bool, __hle)
LAUNCHLINT_GIVES(bool, __hgt)
LAUNCHLINT_GIVES(bool, __hge)
LAUNCHLINT_GIVES(bool, __hisnan)
LAUNCHLINT_GIVES(int, __hisinf)
LAUNCHLINT_GIVES(float, __low2float)
LAUNCHLINT_GIVES(float, __high2float)
