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
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 4
#define HIP_VERSION 60400000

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
LAUNCHLINT_ON_HOST(cudaError_t, hipInit, hipDeviceGet, hipModuleLoad,
                   hipModuleLoadData, hipModuleUnload, hipModuleGetFunction,
                   hipModuleGetGlobal, hipMemcpyHtoD, hipMemcpyDtoH,
                   hipMemcpyDtoD, hipMemcpyWithStream, hipMemsetD32)

#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...)            \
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
