// The functions that device code may call.
#pragma once
#include "declare.h"
#include "runtime_types.h"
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
#include <climits>
#include <ctype.h>
#include <new>
#include <utility>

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

LAUNCHLINT_ON_DEVICE(float, __expf, __exp10f, __logf, __log2f, __log10f, __sinf,
                     __cosf, __tanf, __tanhf, __powf, __saturatef, __fdividef,
                     fdividef, norm3df, rnorm3df, rhypotf, __int_as_float,
                     __uint_as_float, norm4df, rnorm4df, normf, rnormf,
                     cyl_bessel_i0f, cyl_bessel_i1f)
LAUNCHLINT_ON_DEVICE(double, __longlong_as_double, __hiloint2double, norm3d,
                     rnorm3d, norm4d, rnorm4d, rhypot, cyl_bessel_i0,
                     cyl_bessel_i1)
LAUNCHLINT_ON_DEVICE(int, __syncthreads_count, __syncthreads_and,
                     __syncthreads_or, __all_sync, __any_sync, __all, __any,
                     __popc, __popcll, __clz, __clzll, __ffs, __ffsll, __mul24,
                     __mulhi, __sad, __dp4a, __dp2a_lo, __dp2a_hi,
                     __float_as_int, __double2hiint, __double2loint, __rhadd,
                     __uni_sync)
LAUNCHLINT_ON_DEVICE(unsigned, __activemask, __ballot_sync, __ballot,
                     __match_any_sync, __match_all_sync, __brev, __byte_perm,
                     __umul24, __umulhi, __usad, __funnelshift_l,
                     __funnelshift_r, __float_as_uint, __fns, __isGlobal,
                     __isShared, __funnelshift_lc, __funnelshift_rc, __uhadd,
                     __urhadd, __isConstant, __isLocal)
LAUNCHLINT_ON_DEVICE(long long, clock64, __mul64hi, __double_as_longlong)
LAUNCHLINT_ON_DEVICE(size_t, __cvta_generic_to_shared, __cvta_generic_to_global,
                     __umul64hi, __brevll, __cvta_generic_to_constant,
                     __cvta_generic_to_local)
LAUNCHLINT_ON_DEVICE(void, __syncwarp, __threadfence, __threadfence_block,
                     __threadfence_system, __nanosleep, __brkpt, __sincosf,
                     cudaGridDependencySynchronize,
                     cudaTriggerProgrammaticLaunchCompletion, surf1Dwrite,
                     surf2Dwrite, surf3Dwrite, surf2Dread, surf3Dread,
                     surf1Dread, surf1DLayeredwrite, surf2DLayeredwrite,
                     surf2DLayeredread, surfCubemapwrite, __prof_trigger,
                     __threadfence_cluster)
LAUNCHLINT_ON_DEVICE(void *, __cvta_shared_to_generic, __cvta_global_to_generic)
// nvcc offers these to the host as well.
LAUNCHLINT_ON_BOTH(float, rcbrtf, sinpif, cospif, erfinvf, erfcinvf, normcdff,
                   normcdfinvf, erfcxf)
LAUNCHLINT_ON_BOTH(double, rcbrt, sinpi, cospi, erfinv, erfcinv, normcdf,
                   normcdfinv, erfcx)
LAUNCHLINT_ON_BOTH(unsigned, umin, umax)
LAUNCHLINT_ON_BOTH(long long, llmin, llmax)
LAUNCHLINT_ON_BOTH(size_t, ullmin, ullmax)
LAUNCHLINT_ON_BOTH(void, sincospif, sincospi)

// One function for each way to round.
#define LAUNCHLINT_ROUNDED(Result, name)                                       \
  LAUNCHLINT_FUNCTION(__device__ Result, name##_rn)                            \
  LAUNCHLINT_FUNCTION(__device__ Result, name##_rz)                            \
  LAUNCHLINT_FUNCTION(__device__ Result, name##_ru)                            \
  LAUNCHLINT_FUNCTION(__device__ Result, name##_rd)
LAUNCHLINT_EACH(LAUNCHLINT_ROUNDED, float, __fadd, __fsub, __fmul, __fdiv,
                __fmaf, __fmaf_ieee, __frcp, __frsqrt, __fsqrt, __int2float,
                __uint2float, __ll2float, __ull2float, __double2float)
LAUNCHLINT_EACH(LAUNCHLINT_ROUNDED, double, __dadd, __dsub, __dmul, __ddiv,
                __fma, __drcp, __dsqrt, __int2double, __uint2double,
                __ll2double, __ull2double)
LAUNCHLINT_EACH(LAUNCHLINT_ROUNDED, int, __float2int, __double2int)
LAUNCHLINT_EACH(LAUNCHLINT_ROUNDED, unsigned, __float2uint, __double2uint)
LAUNCHLINT_EACH(LAUNCHLINT_ROUNDED, long long, __float2ll, __double2ll)
LAUNCHLINT_EACH(LAUNCHLINT_ROUNDED, unsigned long long, __float2ull,
                __double2ull)
#undef LAUNCHLINT_ROUNDED

// Arithmetic on the two or four parts of a word.
#define LAUNCHLINT_PACKED(Result, name)                                        \
  LAUNCHLINT_FUNCTION(__device__ Result, name##2)                              \
  LAUNCHLINT_FUNCTION(__device__ Result, name##4)
LAUNCHLINT_EACH(LAUNCHLINT_PACKED, unsigned, __vabs, __vabsdiffs, __vabsdiffu,
                __vabsss, __vadd, __vaddss, __vaddus, __vavgs, __vavgu,
                __vcmpeq, __vcmpges, __vcmpgeu, __vcmpgts, __vcmpgtu, __vcmples,
                __vcmpleu, __vcmplts, __vcmpltu, __vcmpne, __vhaddu, __vmaxs)
LAUNCHLINT_EACH(LAUNCHLINT_PACKED, unsigned, __vmaxu, __vmins, __vminu, __vneg,
                __vnegss, __vsads, __vsadu, __vseteq, __vsetges, __vsetgeu,
                __vsetgts, __vsetgtu, __vsetles, __vsetleu, __vsetlts,
                __vsetltu, __vsetne, __vsub, __vsubss, __vsubus)
#undef LAUNCHLINT_PACKED

#define LAUNCHLINT_ATOMIC(unused, name)                                        \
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
LAUNCHLINT_EACH(LAUNCHLINT_ATOMIC, , atomicAdd, atomicSub, atomicExch,
                atomicMin, atomicMax, atomicInc, atomicDec, atomicCAS,
                atomicAnd, atomicOr, atomicXor)
#undef LAUNCHLINT_ATOMIC

#define LAUNCHLINT_EXCHANGE(unused, name)                                      \
  template <class T, class... Rest> __device__ T name(T, Rest...) {            \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class T, class... Rest>                                            \
  __device__ T name##_sync(unsigned, T, Rest...) {                             \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_EXCHANGE, , __shfl, __shfl_up, __shfl_down,
                __shfl_xor, __reduce_add, __reduce_min, __reduce_max,
                __reduce_and, __reduce_or, __reduce_xor)
#undef LAUNCHLINT_EXCHANGE

#define LAUNCHLINT_FETCH(unused, name)                                         \
  template <class T, class... Place>                                           \
  __device__ T name(unsigned long long, Place...) {                            \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_FETCH, , tex1D, tex1Dfetch, tex2D, tex3D,
                tex2DLayered, tex2DLod, texCubemap, tex1DLayered, tex1DLod,
                tex2Dgather, tex2DGrad, tex3DLod)
#undef LAUNCHLINT_FETCH

// The forms that give the value, where those above take a place to put it.
#define LAUNCHLINT_READ(unused, name)                                          \
  template <class T, class... Place>                                           \
  __device__ T name(cudaSurfaceObject_t, int, Place...) {                      \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_READ, , surf1Dread, surf2Dread, surf3Dread,
                surf2DLayeredread)
#undef LAUNCHLINT_READ
