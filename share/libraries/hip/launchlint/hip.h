// launchlint's own declarations of HIP. A HIP file is parsed as CUDA, and most
// of HIP's names stand for their twins in our declarations of CUDA.
#pragma once
#pragma clang system_header
#include <cuda_runtime.h>
#include <launchlint/declare.h>

// Programs rely on HIP's header to include these.
#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#undef __NVCC__
#undef __CUDACC__
#undef __CUDACC_VER_MAJOR__
#undef __CUDA_ARCH_LIST__
#define __HIP__ 1
#define __HIPCC__ 1
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
// The build's own ROCm, if it is installed, has been asked for its version.
#ifndef HIP_VERSION_MAJOR
#define HIP_VERSION_MAJOR 7
#define HIP_VERSION_MINOR 0
#define HIP_VERSION 70000000
#endif
// The lanes in a wavefront of the widest target.
#ifdef __LAUNCHLINT_WAVEFRONT__
#undef LAUNCHLINT_LANES
#define LAUNCHLINT_LANES __LAUNCHLINT_WAVEFRONT__
#elif !defined(LAUNCHLINT_LANES)
#define LAUNCHLINT_LANES 32
#endif

// These are no macros, as a macro around the last error is taken for a check.
cudaError_t hipGetLastError(), hipExtGetLastError(), hipPeekAtLastError();

typedef cudaDeviceProp hipDeviceProp_t;
typedef CUfunction hipFunction_t;
typedef CUmodule hipModule_t;
typedef void *hipDeviceptr_t;
cudaError_t hipModuleLaunchKernel(hipFunction_t, unsigned, unsigned, unsigned,
                                  unsigned, unsigned, unsigned, unsigned,
                                  cudaStream_t, void **, void **);
cudaError_t hipModuleLaunchCooperativeKernel(hipFunction_t, unsigned, unsigned,
                                             unsigned, unsigned, unsigned,
                                             unsigned, unsigned, cudaStream_t,
                                             void **);
cudaError_t hipExtLaunchKernel(const void *, dim3, dim3, void **, size_t,
                               cudaStream_t, cudaEvent_t, cudaEvent_t, int);
#define LAUNCHLINT_MODULE_LAUNCH(unused, name)                                 \
  cudaError_t name(hipFunction_t, unsigned, unsigned, unsigned, unsigned,      \
                   unsigned, unsigned, size_t, cudaStream_t, void **, void **, \
                   cudaEvent_t = nullptr, cudaEvent_t = nullptr,               \
                   unsigned = 0);
LAUNCHLINT_EACH(LAUNCHLINT_MODULE_LAUNCH, , hipExtModuleLaunchKernel,
                hipHccModuleLaunchKernel)
#undef LAUNCHLINT_MODULE_LAUNCH
typedef CUlaunchConfig HIP_LAUNCH_CONFIG;
cudaError_t hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG *, hipFunction_t,
                                 void **, void **);
LAUNCHLINT_ON_HOST(cudaError_t, hipInit, hipDeviceGet, hipModuleLoad,
                   hipModuleLoadData, hipModuleUnload, hipModuleGetFunction,
                   hipModuleGetGlobal, hipMemcpyHtoD, hipMemcpyDtoH,
                   hipMemcpyDtoD, hipMemcpyWithStream, hipMemsetD32)

#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...)            \
  kernel<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__)
#define hipExtLaunchKernelGGL(kernel, grid, block, bytes, stream, start, stop, \
                              flags, ...)                                      \
  kernel<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(Type, name) extern __shared__ Type name[];

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

// The twins whose names differ by more than the prefix.
#define hipHostMalloc cudaMallocHost
#define hipHostFree cudaFreeHost
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocPortable cudaHostAllocPortable
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipDeviceAttribute_t cudaDeviceAttr
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define __hip_bfloat16 __nv_bfloat16
#define __hip_bfloat162 __nv_bfloat162
#define hip_bfloat16 __nv_bfloat16
#include "hip_twins.h"
