// What PyTorch offers to kernels.
#pragma once
#include "streams.h"

#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads)                                           \
  __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads))
#define C10_LAUNCH_BOUNDS_2(threads, blocks)                                   \
  __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads), blocks)
#define C10_MAX_THREADS_PER_BLOCK(threads) ((threads) <= 1024 ? (threads) : 256)

#define CUDA_KERNEL_LOOP_TYPE(i, count, Index)                                 \
  for (Index i = blockIdx.x * blockDim.x + threadIdx.x; i < (count);           \
       i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, count) CUDA_KERNEL_LOOP_TYPE(i, count, int)
// A launch whose kernel can report a failed assertion.
namespace c10::cuda {
struct DeviceAssertionsData;
}
#define TORCH_DSA_KERNEL_ARGS                                                  \
  ::c10::cuda::DeviceAssertionsData *const assertions_data,                    \
      uint32_t assertion_caller_id
#define TORCH_DSA_KERNEL_ARGS_PASS assertions_data, assertion_caller_id
#define TORCH_DSA_KERNEL_LAUNCH(kernel, grid, block, bytes, stream, ...)       \
  do {                                                                         \
    kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__, nullptr, 0);           \
    C10_CUDA_KERNEL_LAUNCH_CHECK();                                            \
  } while (false)
#define GPU_LAMBDA __host__ __device__

// The trailing packs make these lose to a project's own of the same name.
#define LAUNCHLINT_UPDATES(unused, name)                                       \
  template <class T, class... Operands> __device__ T name(T *, Operands...) {  \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_UPDATES, , gpuAtomicAdd, gpuAtomicAddNoReturn,
                gpuAtomicMul, gpuAtomicMax, gpuAtomicMin)
LAUNCHLINT_KEEP_TYPE(__device__, WARP_SHFL, WARP_SHFL_UP, WARP_SHFL_DOWN,
                     WARP_SHFL_XOR)
LAUNCHLINT_ON_DEVICE(unsigned, WARP_BALLOT, ACTIVE_MASK)

// PyTorch extends atomicAdd to the element types that CUDA leaves out.
template <
    class T, class Value, class... None,
    launchlint::If<
        launchlint::small_floats::IsSmall<T> || c10::is_complex<T>::value ||
        (__is_integral(T) && (sizeof(T) < 4 || __is_same(T, int64_t)))> = 0>
__device__ T atomicAdd(T *, Value, None...) {
  __builtin_trap();
}

// And it lets a warp exchange its 16-bit floats, and load them through the
// cache.
template <class = void> __device__ c10::Half __ldg(const c10::Half *) {
  __builtin_trap();
}
template <class = void> __device__ c10::BFloat16 __ldg(const c10::BFloat16 *) {
  __builtin_trap();
}
#define LAUNCHLINT_EXCHANGE(unused, name)                                      \
  template <class T, launchlint::If<launchlint::small_floats::IsSmall<T>> = 0> \
  __device__ T name(unsigned, T, int, int = 32) {                              \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_EXCHANGE, , __shfl_sync, __shfl_up_sync,
                __shfl_down_sync, __shfl_xor_sync)
#undef LAUNCHLINT_EXCHANGE

namespace at::native {
LAUNCHLINT_EACH(LAUNCHLINT_UPDATES, , fastAtomicAdd, fastSpecializedAtomicAdd)
namespace cuda_utils {
constexpr int kCUDABlockReduceNumThreads = 512;
LAUNCHLINT_KEEP_TYPE(__device__, WarpReduceSum, WarpReduceMax, WarpReduce,
                     BlockReduceSum, BlockReduceMax, BlockReduce)
} // namespace cuda_utils
namespace memory {
template <class T, int N> struct alignas(sizeof(T) * N) aligned_vector {
  T val[N];
};
} // namespace memory
using memory::aligned_vector;
} // namespace at::native
#undef LAUNCHLINT_UPDATES

namespace at::cuda::philox {
LAUNCHLINT_BOTH std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState);
}
namespace c10::cuda::compat {
LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, abs, ceil, copysign, exp, floor, log,
                     log1p, max, min, normcdf, pow, rsqrt, sqrt, tan, tanh)
LAUNCHLINT_ON_BOTH(void, sincos)
} // namespace c10::cuda::compat
namespace at {
LAUNCHLINT_ON_BOTH(bool, _isnan, _isinf)
}
