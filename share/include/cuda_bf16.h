// The bfloat16 format.
#pragma once
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
#include "cuda_fp16.h"

#ifdef __cplusplus
extern "C++" {
LAUNCHLINT_SMALL_FLOAT(__nv_bfloat16, __nv_bfloat162)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
LAUNCHLINT_CONVERTS(nv_bfloat16, bfloat16)
LAUNCHLINT_ON_BOTH(float, __bfloat162float)
LAUNCHLINT_ON_BOTH(float2, __bfloat1622float2)
LAUNCHLINT_ON_BOTH(nv_bfloat16, __float2bfloat16, __double2bfloat16,
                   __low2bfloat16, __high2bfloat16, __short_as_bfloat16,
                   __ushort_as_bfloat16)
LAUNCHLINT_ON_BOTH(nv_bfloat162, make_bfloat162, __bfloat162bfloat162,
                   __halves2bfloat162, __float2bfloat162_rn,
                   __floats2bfloat162_rn, __float22bfloat162_rn,
                   __low2bfloat162, __high2bfloat162, __lows2bfloat162,
                   __highs2bfloat162)
LAUNCHLINT_ON_BOTH(short, __bfloat16_as_short)
LAUNCHLINT_ON_BOTH(unsigned short, __bfloat16_as_ushort)
}
#endif
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
