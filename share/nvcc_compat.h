// What nvcc lets a .cu file take for granted and Clang does not. It is included
// after the CUDA headers, the toolkit's or our own.
#pragma once
#pragma clang system_header
// Templates here and in include/ have a dummy body: without one, Clang refuses
// an argument of a local or unnamed type.

#include <time.h>

// The toolkit's C++ libraries must still see that Clang is the compiler.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#ifndef __NVCC__
#define __NVCC__ 1
#endif
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif
#ifndef __grid_constant__
#define __grid_constant__
#endif

#ifndef __nv_is_extended_device_lambda_closure_type
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#endif

// Clang refuses a cluster of over 8 blocks or in parentheses, and has no
// __block_size__.
#define LAUNCHLINT_OPEN(...) LAUNCHLINT_OPEN __VA_ARGS__
#define LAUNCHLINT_DROP_LAUNCHLINT_OPEN
#define LAUNCHLINT_PASTE(...) LAUNCHLINT_DROP_##__VA_ARGS__
#define LAUNCHLINT_CLOSE(...) LAUNCHLINT_PASTE(__VA_ARGS__)
#define LAUNCHLINT_SHAPE(name, ...)                                            \
  __attribute__((annotate(name __VA_OPT__(, )                                  \
                              LAUNCHLINT_CLOSE(LAUNCHLINT_OPEN __VA_ARGS__))))
#undef __cluster_dims__
#define __cluster_dims__(...) LAUNCHLINT_SHAPE("cluster_dims", __VA_ARGS__)
#undef __block_size__
#define __block_size__(block, ...)                                             \
  LAUNCHLINT_SHAPE("block_size", block)                                        \
  __VA_OPT__(LAUNCHLINT_SHAPE("cluster_dims", __VA_ARGS__))
// On the host's side, Clang drops the third bound, which is the cluster's.
#undef __launch_bounds__
#define __launch_bounds__(...)                                                 \
  __attribute__((launch_bounds(__VA_ARGS__),                                   \
                 annotate("launch_bounds", __VA_ARGS__)))
#if defined(__CLANG_CUDA_RUNTIME_WRAPPER_H__) && CUDA_VERSION >= 9020
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3 = 1, size_t, void *);
#endif

// As templates these lose to any function that the project declares itself,
// and their second parameter makes them lose to std::min too.
template <class A, class B, class = decltype(+A() * 1.0 + +B() * 1.0)>
__host__ __device__ decltype(A() + B()) min(A, B) {
  __builtin_trap();
}
template <class A, class B, class = decltype(+A() * 1.0 + +B() * 1.0)>
__host__ __device__ decltype(A() + B()) max(A, B) {
  __builtin_trap();
}

using std::isfinite;
using std::isinf;
using std::isnan;
using std::signbit;
template <class = void> __host__ float rsqrtf(float) { __builtin_trap(); }
template <class = void> __host__ double rsqrt(double) { __builtin_trap(); }

template <class T, class... None> __device__ T __ldca(const T *, None...) {
  __builtin_trap();
}
template <class T, class... None> __device__ T __ldcg(const T *, None...) {
  __builtin_trap();
}
template <class T, class... None> __device__ T __ldcs(const T *, None...) {
  __builtin_trap();
}
template <class T, class... None> __device__ T __ldcv(const T *, None...) {
  __builtin_trap();
}
template <class T, class... None> __device__ T __ldlu(const T *, None...) {
  __builtin_trap();
}
template <class T, class U> __device__ void __stcg(T *, U) { __builtin_trap(); }
template <class T, class U> __device__ void __stcs(T *, U) { __builtin_trap(); }
template <class T, class U> __device__ void __stwb(T *, U) { __builtin_trap(); }
template <class T, class U> __device__ void __stwt(T *, U) { __builtin_trap(); }

// Newer toolkits have removed these.
template <class = void> cudaError_t cudaThreadSynchronize() {
  __builtin_trap();
}
template <class = void> cudaError_t cudaThreadExit() { __builtin_trap(); }
template <class... Arguments> cudaError_t cudaBindTexture(Arguments...) {
  __builtin_trap();
}
template <class... Arguments> cudaError_t cudaUnbindTexture(Arguments...) {
  __builtin_trap();
}

// And CUDA 13's Thrust and CUB have removed these. A qualified name is looked
// for here only if the library lacks it.
#if CUDART_VERSION >= 13000
namespace launchlint::removed_from_cub {
#define LAUNCHLINT_FUNCTOR(Result, Name)                                       \
  struct Name {                                                                \
    template <class A, class B>                                                \
    __host__ __device__ Result operator()(A, B) const {                        \
      __builtin_trap();                                                        \
    }                                                                          \
  };
LAUNCHLINT_FUNCTOR(A, Sum)
LAUNCHLINT_FUNCTOR(A, Max)
LAUNCHLINT_FUNCTOR(A, Min)
LAUNCHLINT_FUNCTOR(bool, Equality)
LAUNCHLINT_FUNCTOR(bool, Inequality)
#undef LAUNCHLINT_FUNCTOR
} // namespace launchlint::removed_from_cub
namespace launchlint::removed_from_thrust {
template <class A, class Result> struct unary_function {};
template <class A, class B, class Result> struct binary_function {};
} // namespace launchlint::removed_from_thrust
namespace cub {
using namespace launchlint::removed_from_cub;
}
namespace thrust {
using namespace launchlint::removed_from_thrust;
}
#endif
