#pragma once
#include "cuda_fp16.h"

LAUNCHLINT_SMALL_FLOAT(__nv_bfloat16, __nv_bfloat162)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
LAUNCHLINT_GIVES(float, __bfloat162float)
LAUNCHLINT_GIVES(float2, __bfloat1622float2)
LAUNCHLINT_GIVES(nv_bfloat16, __float2bfloat16)
LAUNCHLINT_GIVES(nv_bfloat16, __float2bfloat16_rn)
LAUNCHLINT_GIVES(nv_bfloat162, __floats2bfloat162_rn)
LAUNCHLINT_GIVES(nv_bfloat162, __float22bfloat162_rn)
LAUNCHLINT_GIVES(nv_bfloat162, __halves2bfloat162)
