// CUDA's qualifiers and vector types.
#pragma once
#include <stddef.h>

#ifdef __CUDA__
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif
#define __forceinline__ inline
#define __inline_hint__
#define __maxnreg__(n)
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define CUDARTAPI
#define CUDART_CB

#define LAUNCHLINT_VECTORS(name, T)                                            \
  typedef struct name##1 { T x; }                                              \
  name##1;                                                                     \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; }                  \
  name##2;                                                                     \
  typedef struct name##3 { T x, y, z; }                                        \
  name##3;                                                                     \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {       \
    T x, y, z, w;                                                              \
  }                                                                            \
  name##4;                                                                     \
  __host__ __device__ name##1 make_##name##1(T);                               \
  __host__ __device__ name##2 make_##name##2(T, T);                            \
  __host__ __device__ name##3 make_##name##3(T, T, T);                         \
  __host__ __device__ name##4 make_##name##4(T, T, T, T);
LAUNCHLINT_VECTORS(char, signed char)
LAUNCHLINT_VECTORS(uchar, unsigned char)
LAUNCHLINT_VECTORS(short, short)
LAUNCHLINT_VECTORS(ushort, unsigned short)
LAUNCHLINT_VECTORS(int, int)
LAUNCHLINT_VECTORS(uint, unsigned)
LAUNCHLINT_VECTORS(long, long)
LAUNCHLINT_VECTORS(ulong, unsigned long)
LAUNCHLINT_VECTORS(longlong, long long)
LAUNCHLINT_VECTORS(ulonglong, unsigned long long)
LAUNCHLINT_VECTORS(float, float)
LAUNCHLINT_VECTORS(double, double)
#undef LAUNCHLINT_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned width = 1, unsigned height = 1,
                                     unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  __host__ __device__ constexpr dim3(uint3 sizes)
      : x(sizes.x), y(sizes.y), z(sizes.z) {}
  __host__ __device__ constexpr operator uint3() const {
    return uint3{x, y, z};
  }
#endif
} dim3;
