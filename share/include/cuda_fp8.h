// The 8-bit floating-point formats.
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
extern "C++" {
#define LAUNCHLINT_TINY_FLOAT(Storage, Name)                                   \
  struct Name {                                                                \
    Storage __x;                                                               \
    Name() = default;                                                          \
    template <class... Values> __host__ __device__ explicit Name(Values...) {  \
      __builtin_trap();                                                        \
    }                                                                          \
    template <class T> __host__ __device__ explicit operator T() const {       \
      __builtin_trap();                                                        \
    }                                                                          \
    __host__ __device__ explicit operator float() const;                       \
  };
LAUNCHLINT_EACH(LAUNCHLINT_TINY_FLOAT, __nv_fp8_storage_t, __nv_fp8_e4m3,
                __nv_fp8_e5m2, __nv_fp8_e8m0)
LAUNCHLINT_EACH(LAUNCHLINT_TINY_FLOAT, __nv_fp8x2_storage_t, __nv_fp8x2_e4m3,
                __nv_fp8x2_e5m2, __nv_fp8x2_e8m0)
LAUNCHLINT_EACH(LAUNCHLINT_TINY_FLOAT, __nv_fp8x4_storage_t, __nv_fp8x4_e4m3,
                __nv_fp8x4_e5m2, __nv_fp8x4_e8m0)
LAUNCHLINT_ON_BOTH(__nv_fp8_storage_t, __nv_cvt_float_to_fp8,
                   __nv_cvt_double_to_fp8, __nv_cvt_halfraw_to_fp8,
                   __nv_cvt_bfloat16raw_to_fp8, __nv_cvt_float_to_e8m0)
LAUNCHLINT_ON_BOTH(__nv_fp8x2_storage_t, __nv_cvt_float2_to_fp8x2,
                   __nv_cvt_double2_to_fp8x2, __nv_cvt_halfraw2_to_fp8x2,
                   __nv_cvt_bfloat16raw2_to_fp8x2)
LAUNCHLINT_ON_BOTH(__half_raw, __nv_cvt_fp8_to_halfraw)
LAUNCHLINT_ON_BOTH(__half2_raw, __nv_cvt_fp8x2_to_halfraw2)
LAUNCHLINT_ON_BOTH(__nv_bfloat16_raw, __nv_cvt_e8m0_to_bf16raw)
}
#endif
