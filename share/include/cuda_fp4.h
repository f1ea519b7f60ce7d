// The 4-bit floating-point format.
#pragma once
#include "cuda_fp8.h"

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;
typedef enum { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
extern "C++" {
LAUNCHLINT_TINY_FLOAT(__nv_fp4_storage_t, __nv_fp4_e2m1)
LAUNCHLINT_TINY_FLOAT(__nv_fp4x2_storage_t, __nv_fp4x2_e2m1)
LAUNCHLINT_TINY_FLOAT(__nv_fp4x4_storage_t, __nv_fp4x4_e2m1)
LAUNCHLINT_ON_BOTH(__nv_fp4_storage_t, __nv_cvt_float_to_fp4,
                   __nv_cvt_float2_to_fp4x2)
LAUNCHLINT_ON_BOTH(__half_raw, __nv_cvt_fp4_to_halfraw)
LAUNCHLINT_ON_BOTH(__half2_raw, __nv_cvt_fp4x2_to_halfraw2)
}
#endif
