// TensorFlow's helpers for launches and kernels.
#pragma once
#include "kernels.h"
#include <cuda_runtime.h>

#ifndef EIGEN_DEVICE_FUNC
#define EIGEN_DEVICE_FUNC LAUNCHLINT_BOTH
#define EIGEN_ALWAYS_INLINE inline
#define EIGEN_STRONG_INLINE inline
#endif
#define GPU_1D_KERNEL_LOOP(i, count)                                           \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (count);             \
       i += blockDim.x * gridDim.x)
#define CUDA_1D_KERNEL_LOOP GPU_1D_KERNEL_LOOP

typedef cudaStream_t gpuStream_t;

namespace launchlint {
int threadsThatFit(), blocksThatFit();
}

namespace tensorflow {

struct GpuLaunchConfig {
  int virtual_thread_count, thread_per_block, block_count;
};
struct Gpu2DLaunchConfig {
  dim3 virtual_thread_count, thread_per_block, block_count;
};
typedef GpuLaunchConfig CudaLaunchConfig;
typedef Gpu2DLaunchConfig Gpu3DLaunchConfig, Cuda2DLaunchConfig,
    Cuda3DLaunchConfig;

// TensorFlow asks the device for these, so they are legal whatever the count.
constexpr GpuLaunchConfig configFor(int count) {
  return {count, launchlint::threadsThatFit(), launchlint::blocksThatFit()};
}
constexpr Gpu2DLaunchConfig configFor(int width, int height) {
  return {dim3(width, height), launchlint::threadsThatFit(),
          launchlint::blocksThatFit()};
}
#define LAUNCHLINT_CONFIGS(unused, Kind)                                       \
  template <class... Rest>                                                     \
  constexpr GpuLaunchConfig Get##Kind##LaunchConfig(int count,                 \
                                                    const Rest &...) {         \
    return configFor(count);                                                   \
  }                                                                            \
  template <class... Rest>                                                     \
  constexpr GpuLaunchConfig Get##Kind##LaunchConfigFixedBlockSize(             \
      int count, const Rest &...) {                                            \
    return configFor(count);                                                   \
  }                                                                            \
  template <class... Rest>                                                     \
  constexpr Gpu2DLaunchConfig Get##Kind##2DLaunchConfig(int width, int height, \
                                                        const Rest &...) {     \
    return configFor(width, height);                                           \
  }                                                                            \
  template <class... Rest>                                                     \
  constexpr Gpu2DLaunchConfig Get##Kind##3DLaunchConfig(int width, int height, \
                                                        const Rest &...) {     \
    return configFor(width, height);                                           \
  }
LAUNCHLINT_EACH(LAUNCHLINT_CONFIGS, , Gpu, Cuda)
#undef LAUNCHLINT_CONFIGS
#define LAUNCHLINT_LAUNCHER(unused, name)                                      \
  template <class... Parameters, class... Arguments>                           \
  Status name(void (*)(Parameters...), dim3, dim3, size_t, cudaStream_t,       \
              Arguments...) {                                                  \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_LAUNCHER, , GpuLaunchKernel, CudaLaunchKernel)
#undef LAUNCHLINT_LAUNCHER
const cudaStream_t &GetGpuStream(OpKernelContext *);
template <class... None> constexpr int DivUp(int count, int divisor, None...) {
  return (count + divisor - 1) / divisor;
}

#define LAUNCHLINT_ON_ELEMENT(unused, name)                                    \
  template <class T, class... Operands>                                        \
  LAUNCHLINT_DEVICE T name(const T *, Operands...) {                           \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_ON_ELEMENT, , ldg, GpuAtomicAdd, GpuAtomicSub,
                GpuAtomicMax, GpuAtomicMin, CudaAtomicAdd, CudaAtomicSub,
                CudaAtomicMax, CudaAtomicMin)
#undef LAUNCHLINT_ON_ELEMENT
#ifdef __CUDA__
template <class T> __global__ void SetZero(int, T *) {}
#endif

} // namespace tensorflow
