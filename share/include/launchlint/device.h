// The functions that device code may call.
#pragma once
#include "vectors.h"
#include <__clang_cuda_builtin_vars.h>

#include <assert.h>
#include <limits.h>
#include <limits>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// All of <cmath> works on both sides; what it includes must not be swept along.
#if __has_include(<bits/stl_algobase.h>)
#include <bits/stl_algobase.h>
#endif
#pragma clang force_cuda_host_device begin
#include <cmath>
#include <math.h>
#pragma clang force_cuda_host_device end

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t), free(void *),
    *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
__device__ __attribute__((noreturn)) void
__assert_fail(const char *, const char *, unsigned, const char *);
}
__device__ int abs(int);
__device__ long clock();
namespace std {
using ::abs, ::printf, ::memcpy, ::memset;
}
#include <new>

#define LAUNCHLINT_CONVERSIONS(Variable)                                       \
  __device__ inline Variable::operator dim3() const { return dim3(x, y, z); }  \
  __device__ inline Variable::operator uint3() const { return uint3{x, y, z}; }
LAUNCHLINT_CONVERSIONS(__cuda_builtin_threadIdx_t)
LAUNCHLINT_CONVERSIONS(__cuda_builtin_blockIdx_t)
LAUNCHLINT_CONVERSIONS(__cuda_builtin_blockDim_t)
LAUNCHLINT_CONVERSIONS(__cuda_builtin_gridDim_t)
#undef LAUNCHLINT_CONVERSIONS

__device__ __attribute__((noreturn)) void __trap();
__device__ float rsqrtf(float);
__device__ double rsqrt(double);
template <class T> __device__ T __ldg(const T *) { __builtin_trap(); }

#define LAUNCHLINT_GIVES(Result, name)                                         \
  template <class... Arguments> __device__ Result name(Arguments...) {         \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_GIVES(float, __expf)
LAUNCHLINT_GIVES(float, __exp10f)
LAUNCHLINT_GIVES(float, __logf)
LAUNCHLINT_GIVES(float, __log2f)
LAUNCHLINT_GIVES(float, __log10f)
LAUNCHLINT_GIVES(float, __sinf)
LAUNCHLINT_GIVES(float, __cosf)
LAUNCHLINT_GIVES(float, __tanf)
LAUNCHLINT_GIVES(float, __tanhf)
LAUNCHLINT_GIVES(float, __powf)
LAUNCHLINT_GIVES(float, __saturatef)
LAUNCHLINT_GIVES(float, __fdividef)
LAUNCHLINT_GIVES(float, fdividef)
LAUNCHLINT_GIVES(float, __frcp_rn)
LAUNCHLINT_GIVES(float, __frsqrt_rn)
LAUNCHLINT_GIVES(float, __fsqrt_rn)
LAUNCHLINT_GIVES(float, __fadd_rn)
LAUNCHLINT_GIVES(float, __fadd_rz)
LAUNCHLINT_GIVES(float, __fsub_rn)
LAUNCHLINT_GIVES(float, __fmul_rn)
LAUNCHLINT_GIVES(float, __fmul_rz)
LAUNCHLINT_GIVES(float, __fdiv_rn)
LAUNCHLINT_GIVES(float, __fmaf_rn)
LAUNCHLINT_GIVES(float, __fmaf_rz)
LAUNCHLINT_GIVES(float, rcbrtf)
LAUNCHLINT_GIVES(float, sinpif)
LAUNCHLINT_GIVES(float, cospif)
LAUNCHLINT_GIVES(float, erfinvf)
LAUNCHLINT_GIVES(float, erfcinvf)
LAUNCHLINT_GIVES(float, normcdff)
LAUNCHLINT_GIVES(float, normcdfinvf)
LAUNCHLINT_GIVES(float, norm3df)
LAUNCHLINT_GIVES(float, rnorm3df)
LAUNCHLINT_GIVES(float, rhypotf)
LAUNCHLINT_GIVES(float, __int_as_float)
LAUNCHLINT_GIVES(float, __uint_as_float)
LAUNCHLINT_GIVES(float, __int2float_rn)
LAUNCHLINT_GIVES(float, __uint2float_rn)
LAUNCHLINT_GIVES(float, __double2float_rn)
LAUNCHLINT_GIVES(float, __ll2float_rn)
LAUNCHLINT_GIVES(double, __dadd_rn)
LAUNCHLINT_GIVES(double, __dsub_rn)
LAUNCHLINT_GIVES(double, __dmul_rn)
LAUNCHLINT_GIVES(double, __ddiv_rn)
LAUNCHLINT_GIVES(double, __fma_rn)
LAUNCHLINT_GIVES(double, __drcp_rn)
LAUNCHLINT_GIVES(double, __dsqrt_rn)
LAUNCHLINT_GIVES(double, rcbrt)
LAUNCHLINT_GIVES(double, sinpi)
LAUNCHLINT_GIVES(double, cospi)
LAUNCHLINT_GIVES(double, erfinv)
LAUNCHLINT_GIVES(double, erfcinv)
LAUNCHLINT_GIVES(double, normcdf)
LAUNCHLINT_GIVES(double, normcdfinv)
LAUNCHLINT_GIVES(double, __longlong_as_double)
LAUNCHLINT_GIVES(double, __hiloint2double)
LAUNCHLINT_GIVES(double, __int2double_rn)
LAUNCHLINT_GIVES(int, __syncthreads_count)
LAUNCHLINT_GIVES(int, __syncthreads_and)
LAUNCHLINT_GIVES(int, __syncthreads_or)
LAUNCHLINT_GIVES(int, __all_sync)
LAUNCHLINT_GIVES(int, __any_sync)
LAUNCHLINT_GIVES(int, __all)
LAUNCHLINT_GIVES(int, __any)
LAUNCHLINT_GIVES(int, __popc)
LAUNCHLINT_GIVES(int, __popcll)
LAUNCHLINT_GIVES(int, __clz)
LAUNCHLINT_GIVES(int, __clzll)
LAUNCHLINT_GIVES(int, __ffs)
LAUNCHLINT_GIVES(int, __ffsll)
LAUNCHLINT_GIVES(int, __mul24)
LAUNCHLINT_GIVES(int, __mulhi)
LAUNCHLINT_GIVES(int, __sad)
LAUNCHLINT_GIVES(int, __dp4a)
LAUNCHLINT_GIVES(int, __dp2a_lo)
LAUNCHLINT_GIVES(int, __dp2a_hi)
LAUNCHLINT_GIVES(int, __float_as_int)
LAUNCHLINT_GIVES(int, __float2int_rn)
LAUNCHLINT_GIVES(int, __float2int_rz)
LAUNCHLINT_GIVES(int, __float2int_rd)
LAUNCHLINT_GIVES(int, __float2int_ru)
LAUNCHLINT_GIVES(int, __double2int_rn)
LAUNCHLINT_GIVES(int, __double2hiint)
LAUNCHLINT_GIVES(int, __double2loint)
LAUNCHLINT_GIVES(unsigned, __activemask)
LAUNCHLINT_GIVES(unsigned, __ballot_sync)
LAUNCHLINT_GIVES(unsigned, __ballot)
LAUNCHLINT_GIVES(unsigned, __match_any_sync)
LAUNCHLINT_GIVES(unsigned, __match_all_sync)
LAUNCHLINT_GIVES(unsigned, __brev)
LAUNCHLINT_GIVES(unsigned, __byte_perm)
LAUNCHLINT_GIVES(unsigned, __umul24)
LAUNCHLINT_GIVES(unsigned, __umulhi)
LAUNCHLINT_GIVES(unsigned, __usad)
LAUNCHLINT_GIVES(unsigned, __funnelshift_l)
LAUNCHLINT_GIVES(unsigned, __funnelshift_r)
LAUNCHLINT_GIVES(unsigned, __float_as_uint)
LAUNCHLINT_GIVES(unsigned, __float2uint_rn)
LAUNCHLINT_GIVES(unsigned, __float2uint_rz)
LAUNCHLINT_GIVES(unsigned, __vadd4)
LAUNCHLINT_GIVES(unsigned, __vsub4)
LAUNCHLINT_GIVES(unsigned, __vsubss4)
LAUNCHLINT_GIVES(unsigned, __vcmpeq4)
LAUNCHLINT_GIVES(unsigned, __vcmpne4)
LAUNCHLINT_GIVES(unsigned, __vabsdiffu4)
LAUNCHLINT_GIVES(unsigned, __fns)
LAUNCHLINT_GIVES(unsigned, __isGlobal)
LAUNCHLINT_GIVES(unsigned, __isShared)
LAUNCHLINT_GIVES(unsigned, umin)
LAUNCHLINT_GIVES(unsigned, umax)
LAUNCHLINT_GIVES(long long, clock64)
LAUNCHLINT_GIVES(long long, __mul64hi)
LAUNCHLINT_GIVES(long long, __double_as_longlong)
LAUNCHLINT_GIVES(long long, __float2ll_rn)
LAUNCHLINT_GIVES(long long, __double2ll_rn)
LAUNCHLINT_GIVES(long long, llmin)
LAUNCHLINT_GIVES(long long, llmax)
LAUNCHLINT_GIVES(size_t, __cvta_generic_to_shared)
LAUNCHLINT_GIVES(size_t, __cvta_generic_to_global)
LAUNCHLINT_GIVES(size_t, __umul64hi)
LAUNCHLINT_GIVES(size_t, __brevll)
LAUNCHLINT_GIVES(size_t, ullmin)
LAUNCHLINT_GIVES(size_t, ullmax)
LAUNCHLINT_GIVES(void, __syncwarp)
LAUNCHLINT_GIVES(void, __threadfence)
LAUNCHLINT_GIVES(void, __threadfence_block)
LAUNCHLINT_GIVES(void, __threadfence_system)
LAUNCHLINT_GIVES(void, __nanosleep)
LAUNCHLINT_GIVES(void, __brkpt)
LAUNCHLINT_GIVES(void, __sincosf)
LAUNCHLINT_GIVES(void, sincospif)
LAUNCHLINT_GIVES(void, sincospi)
LAUNCHLINT_GIVES(void, cudaGridDependencySynchronize)
LAUNCHLINT_GIVES(void, cudaTriggerProgrammaticLaunchCompletion)
LAUNCHLINT_GIVES(void, surf1Dwrite)
LAUNCHLINT_GIVES(void, surf2Dwrite)
LAUNCHLINT_GIVES(void, surf3Dwrite)
LAUNCHLINT_GIVES(void, surf2Dread)
#undef LAUNCHLINT_GIVES

#define LAUNCHLINT_ATOMIC(name)                                                \
  template <class T, class... Operands> __device__ T name(T *, Operands...) {  \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class T, class... Operands>                                        \
  __device__ T name##_block(T *, Operands...) {                                \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class T, class... Operands>                                        \
  __device__ T name##_system(T *, Operands...) {                               \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_ATOMIC(atomicAdd)
LAUNCHLINT_ATOMIC(atomicSub)
LAUNCHLINT_ATOMIC(atomicExch)
LAUNCHLINT_ATOMIC(atomicMin)
LAUNCHLINT_ATOMIC(atomicMax)
LAUNCHLINT_ATOMIC(atomicInc)
LAUNCHLINT_ATOMIC(atomicDec)
LAUNCHLINT_ATOMIC(atomicCAS)
LAUNCHLINT_ATOMIC(atomicAnd)
LAUNCHLINT_ATOMIC(atomicOr)
LAUNCHLINT_ATOMIC(atomicXor)
#undef LAUNCHLINT_ATOMIC

#define LAUNCHLINT_EXCHANGE(name)                                              \
  template <class T, class... Rest> __device__ T name(T, Rest...) {            \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class T, class... Rest>                                            \
  __device__ T name##_sync(unsigned, T, Rest...) {                             \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EXCHANGE(__shfl)
LAUNCHLINT_EXCHANGE(__shfl_up)
LAUNCHLINT_EXCHANGE(__shfl_down)
LAUNCHLINT_EXCHANGE(__shfl_xor)
LAUNCHLINT_EXCHANGE(__reduce_add)
LAUNCHLINT_EXCHANGE(__reduce_min)
LAUNCHLINT_EXCHANGE(__reduce_max)
LAUNCHLINT_EXCHANGE(__reduce_and)
LAUNCHLINT_EXCHANGE(__reduce_or)
LAUNCHLINT_EXCHANGE(__reduce_xor)
#undef LAUNCHLINT_EXCHANGE

#define LAUNCHLINT_FETCH(name)                                                 \
  template <class T, class... Place>                                           \
  __device__ T name(unsigned long long, Place...) {                            \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_FETCH(tex1D)
LAUNCHLINT_FETCH(tex1Dfetch)
LAUNCHLINT_FETCH(tex2D)
LAUNCHLINT_FETCH(tex3D)
LAUNCHLINT_FETCH(tex2DLayered)
LAUNCHLINT_FETCH(tex2DLod)
LAUNCHLINT_FETCH(texCubemap)
#undef LAUNCHLINT_FETCH
