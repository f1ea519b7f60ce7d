// Half precision.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#define __CUDA_ALIGN__(bytes) __align__(bytes)

#ifdef __cplusplus
extern "C++" {
#include "launchlint/small_floats.h"

LAUNCHLINT_SMALL_FLOAT(__half, __half2)
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
LAUNCHLINT_CONVERTS(half, half)
LAUNCHLINT_ON_BOTH(float, __half2float)
LAUNCHLINT_ON_BOTH(float2, __half22float2)
LAUNCHLINT_ON_BOTH(half, __float2half, __double2half, __low2half, __high2half,
                   __short_as_half, __ushort_as_half)
LAUNCHLINT_ON_BOTH(half2, make_half2, __half2half2, __halves2half2,
                   __float2half2_rn, __floats2half2_rn, __float22half2_rn,
                   __low2half2, __high2half2, __lows2half2, __highs2half2)
LAUNCHLINT_ON_BOTH(short, __half_as_short)
LAUNCHLINT_ON_BOTH(unsigned short, __half_as_ushort)
}
#endif
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
