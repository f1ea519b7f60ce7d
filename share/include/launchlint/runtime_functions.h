// The runtime's functions. Those that the analysis models have exact types; the
// rest take any arguments, which is all that a lint needs.
#pragma once
#include "runtime_types.h"

#define LAUNCHLINT_API __host__ __device__ cudaError_t

LAUNCHLINT_API cudaGetLastError();
LAUNCHLINT_API cudaPeekAtLastError();
LAUNCHLINT_API cudaDeviceSynchronize();
LAUNCHLINT_API cudaStreamSynchronize(cudaStream_t);
__host__ __device__ const char *cudaGetErrorString(cudaError_t);
__host__ __device__ const char *cudaGetErrorName(cudaError_t);

LAUNCHLINT_API cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind);
LAUNCHLINT_API cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind,
                               cudaStream_t = 0);
LAUNCHLINT_API cudaMemcpy2D(void *, size_t, const void *, size_t, size_t,
                            size_t, cudaMemcpyKind);
LAUNCHLINT_API cudaMemcpy2DAsync(void *, size_t, const void *, size_t, size_t,
                                 size_t, cudaMemcpyKind, cudaStream_t = 0);
template <class T, class... Rest>
cudaError_t cudaMemcpyToSymbol(const T &, const void *, size_t, Rest...) {
  __builtin_trap();
}
template <class T, class... Rest>
cudaError_t cudaMemcpyToSymbolAsync(const T &, const void *, size_t, Rest...) {
  __builtin_trap();
}
LAUNCHLINT_API cudaPointerGetAttributes(cudaPointerAttributes *, const void *);
LAUNCHLINT_API cudaGetDeviceProperties(cudaDeviceProp *, int);
LAUNCHLINT_API cudaDeviceGetAttribute(int *, cudaDeviceAttr, int);

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *, Kernel *) {
  __builtin_trap();
}
template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel *, cudaFuncAttribute, int) {
  __builtin_trap();
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *, int *, Kernel, size_t = 0,
                                               int = 0) {
  __builtin_trap();
}
template <class Kernel, class Bytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *, int *, Kernel,
                                                           Bytes, int = 0) {
  __builtin_trap();
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, Kernel, int,
                                                          size_t) {
  __builtin_trap();
}
template <class Kernel>
cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *, Kernel, int,
                                                       size_t, unsigned) {
  __builtin_trap();
}

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel *, dim3, dim3, void **, size_t = 0,
                             cudaStream_t = 0) {
  __builtin_trap();
}
template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel *, dim3, dim3, void **,
                                        size_t = 0, cudaStream_t = 0) {
  __builtin_trap();
}
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *,
                               void (*)(Parameters...), Arguments &&...) {
  __builtin_trap();
}
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *,
                                void **);

// Clang turns <<<...>>> into a call of one of these.
extern "C" {
LAUNCHLINT_API cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
__host__ __device__ unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                                         cudaStream_t = 0);
__device__ void *cudaGetParameterBuffer(size_t, size_t);
__device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned,
                                        cudaStream_t);
}

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
  __builtin_trap();
}
cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int,
                                            cudaChannelFormatKind);
cudaExtent make_cudaExtent(size_t, size_t, size_t);
cudaPos make_cudaPos(size_t, size_t, size_t);
cudaPitchedPtr make_cudaPitchedPtr(void *, size_t, size_t, size_t);

#define LAUNCHLINT_ANY(name)                                                   \
  template <class... Arguments> LAUNCHLINT_API name(Arguments...) {            \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_ANY(cudaArrayGetInfo)
LAUNCHLINT_ANY(cudaCreateSurfaceObject)
LAUNCHLINT_ANY(cudaCreateTextureObject)
LAUNCHLINT_ANY(cudaCtxResetPersistingL2Cache)
LAUNCHLINT_ANY(cudaDestroySurfaceObject)
LAUNCHLINT_ANY(cudaDestroyTextureObject)
LAUNCHLINT_ANY(cudaDeviceCanAccessPeer)
LAUNCHLINT_ANY(cudaDeviceDisablePeerAccess)
LAUNCHLINT_ANY(cudaDeviceEnablePeerAccess)
LAUNCHLINT_ANY(cudaDeviceGetDefaultMemPool)
LAUNCHLINT_ANY(cudaDeviceGetLimit)
LAUNCHLINT_ANY(cudaDeviceGetPCIBusId)
LAUNCHLINT_ANY(cudaDeviceGetStreamPriorityRange)
LAUNCHLINT_ANY(cudaDeviceReset)
LAUNCHLINT_ANY(cudaDeviceSetCacheConfig)
LAUNCHLINT_ANY(cudaDeviceSetLimit)
LAUNCHLINT_ANY(cudaDriverGetVersion)
LAUNCHLINT_ANY(cudaEventCreate)
LAUNCHLINT_ANY(cudaEventCreateWithFlags)
LAUNCHLINT_ANY(cudaEventDestroy)
LAUNCHLINT_ANY(cudaEventElapsedTime)
LAUNCHLINT_ANY(cudaEventQuery)
LAUNCHLINT_ANY(cudaEventRecord)
LAUNCHLINT_ANY(cudaEventRecordWithFlags)
LAUNCHLINT_ANY(cudaEventSynchronize)
LAUNCHLINT_ANY(cudaFree)
LAUNCHLINT_ANY(cudaFreeArray)
LAUNCHLINT_ANY(cudaFreeAsync)
LAUNCHLINT_ANY(cudaFreeHost)
LAUNCHLINT_ANY(cudaFuncSetCacheConfig)
LAUNCHLINT_ANY(cudaGetDevice)
LAUNCHLINT_ANY(cudaGetDeviceCount)
LAUNCHLINT_ANY(cudaGetDeviceFlags)
LAUNCHLINT_ANY(cudaGetSymbolAddress)
LAUNCHLINT_ANY(cudaGetSymbolSize)
LAUNCHLINT_ANY(cudaGraphCreate)
LAUNCHLINT_ANY(cudaGraphDestroy)
LAUNCHLINT_ANY(cudaGraphExecDestroy)
LAUNCHLINT_ANY(cudaGraphExecUpdate)
LAUNCHLINT_ANY(cudaGraphGetNodes)
LAUNCHLINT_ANY(cudaGraphInstantiate)
LAUNCHLINT_ANY(cudaGraphInstantiateWithFlags)
LAUNCHLINT_ANY(cudaGraphLaunch)
LAUNCHLINT_ANY(cudaGraphicsMapResources)
LAUNCHLINT_ANY(cudaGraphicsResourceGetMappedPointer)
LAUNCHLINT_ANY(cudaGraphicsUnmapResources)
LAUNCHLINT_ANY(cudaGraphicsUnregisterResource)
LAUNCHLINT_ANY(cudaHostAlloc)
LAUNCHLINT_ANY(cudaHostGetDevicePointer)
LAUNCHLINT_ANY(cudaHostRegister)
LAUNCHLINT_ANY(cudaHostUnregister)
LAUNCHLINT_ANY(cudaLaunchHostFunc)
LAUNCHLINT_ANY(cudaMalloc)
LAUNCHLINT_ANY(cudaMalloc3D)
LAUNCHLINT_ANY(cudaMalloc3DArray)
LAUNCHLINT_ANY(cudaMallocArray)
LAUNCHLINT_ANY(cudaMallocAsync)
LAUNCHLINT_ANY(cudaMallocFromPoolAsync)
LAUNCHLINT_ANY(cudaMallocHost)
LAUNCHLINT_ANY(cudaMallocManaged)
LAUNCHLINT_ANY(cudaMallocPitch)
LAUNCHLINT_ANY(cudaMemAdvise)
LAUNCHLINT_ANY(cudaMemGetInfo)
LAUNCHLINT_ANY(cudaMemPrefetchAsync)
LAUNCHLINT_ANY(cudaMemcpy2DFromArray)
LAUNCHLINT_ANY(cudaMemcpy2DToArray)
LAUNCHLINT_ANY(cudaMemcpy3D)
LAUNCHLINT_ANY(cudaMemcpy3DAsync)
LAUNCHLINT_ANY(cudaMemcpyFromSymbol)
LAUNCHLINT_ANY(cudaMemcpyFromSymbolAsync)
LAUNCHLINT_ANY(cudaMemcpyPeer)
LAUNCHLINT_ANY(cudaMemcpyPeerAsync)
LAUNCHLINT_ANY(cudaMemcpyToArray)
LAUNCHLINT_ANY(cudaMemset)
LAUNCHLINT_ANY(cudaMemset2D)
LAUNCHLINT_ANY(cudaMemset2DAsync)
LAUNCHLINT_ANY(cudaMemset3D)
LAUNCHLINT_ANY(cudaMemsetAsync)
LAUNCHLINT_ANY(cudaOccupancyAvailableDynamicSMemPerBlock)
LAUNCHLINT_ANY(cudaOccupancyMaxActiveClusters)
LAUNCHLINT_ANY(cudaOccupancyMaxPotentialClusterSize)
LAUNCHLINT_ANY(cudaProfilerStart)
LAUNCHLINT_ANY(cudaProfilerStop)
LAUNCHLINT_ANY(cudaRuntimeGetVersion)
LAUNCHLINT_ANY(cudaSetDevice)
LAUNCHLINT_ANY(cudaSetDeviceFlags)
LAUNCHLINT_ANY(cudaStreamAddCallback)
LAUNCHLINT_ANY(cudaStreamAttachMemAsync)
LAUNCHLINT_ANY(cudaStreamBeginCapture)
LAUNCHLINT_ANY(cudaStreamCreate)
LAUNCHLINT_ANY(cudaStreamCreateWithFlags)
LAUNCHLINT_ANY(cudaStreamCreateWithPriority)
LAUNCHLINT_ANY(cudaStreamDestroy)
LAUNCHLINT_ANY(cudaStreamEndCapture)
LAUNCHLINT_ANY(cudaStreamGetFlags)
LAUNCHLINT_ANY(cudaStreamGetPriority)
LAUNCHLINT_ANY(cudaStreamIsCapturing)
LAUNCHLINT_ANY(cudaStreamQuery)
LAUNCHLINT_ANY(cudaStreamWaitEvent)
#undef LAUNCHLINT_ANY
#undef LAUNCHLINT_API
