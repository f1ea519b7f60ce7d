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
LAUNCHLINT_ON_HOST(GpuLaunchConfig, GetGpuLaunchConfig, GetCudaLaunchConfig,
                   GetGpuLaunchConfigFixedBlockSize)
LAUNCHLINT_ON_HOST(Gpu2DLaunchConfig, GetGpu2DLaunchConfig,
                   GetGpu3DLaunchConfig, GetCuda2DLaunchConfig,
                   GetCuda3DLaunchConfig)
LAUNCHLINT_ON_HOST(Status, GpuLaunchKernel, CudaLaunchKernel)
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
