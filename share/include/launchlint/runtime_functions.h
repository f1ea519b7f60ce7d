// The runtime's functions. Those that the analysis models have exact types; the
// rest take any arguments, which is all that a lint needs.
#pragma once
#include "declare.h"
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
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *, const void *);
template <class Kernel> cudaError_t cudaGetKernel(cudaKernel_t *, Kernel *) {
  __builtin_trap();
}
cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t, cudaFuncAttribute,
                                            int, int);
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
LAUNCHLINT_API cudaConfigureCall(dim3, dim3 = 1, size_t = 0, cudaStream_t = 0);
__host__ __device__ unsigned
    __cudaPushCallConfiguration(dim3, dim3 = 1, size_t = 0, cudaStream_t = 0);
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

cudaChannelFormatDesc cudaCreateChannelDescHalf();

LAUNCHLINT_ON_BOTH(cudaError_t, cudaArrayGetInfo, cudaChooseDevice,
                   cudaCreateSurfaceObject, cudaCreateTextureObject,
                   cudaCtxResetPersistingL2Cache, cudaDestroySurfaceObject,
                   cudaDestroyTextureObject, cudaDeviceCanAccessPeer,
                   cudaDeviceDisablePeerAccess, cudaDeviceEnablePeerAccess,
                   cudaDeviceGetByPCIBusId, cudaDeviceGetCacheConfig,
                   cudaDeviceGetDefaultMemPool, cudaDeviceGetLimit,
                   cudaDeviceGetMemPool, cudaDeviceGetP2PAttribute,
                   cudaDeviceGetPCIBusId, cudaDeviceGetSharedMemConfig,
                   cudaDeviceGetStreamPriorityRange, cudaDeviceReset,
                   cudaDeviceSetCacheConfig, cudaDeviceSetLimit,
                   cudaDeviceSetMemPool, cudaDeviceSetSharedMemConfig,
                   cudaDriverGetVersion, cudaEventCreate,
                   cudaEventCreateWithFlags, cudaEventDestroy,
                   cudaEventElapsedTime, cudaEventQuery, cudaEventRecord)
LAUNCHLINT_ON_BOTH(cudaError_t, cudaEventRecordWithFlags, cudaEventSynchronize,
                   cudaFree, cudaFreeArray, cudaFreeAsync, cudaFreeHost,
                   cudaFreeMipmappedArray, cudaFuncSetCacheConfig,
                   cudaFuncSetSharedMemConfig, cudaGetChannelDesc,
                   cudaGetDevice, cudaGetDeviceCount, cudaGetDeviceFlags,
                   cudaGetDriverEntryPoint, cudaGetDriverEntryPointByVersion,
                   cudaGetMipmappedArrayLevel, cudaGetSymbolAddress,
                   cudaGetSymbolSize, cudaGraphAddChildGraphNode,
                   cudaGraphAddDependencies, cudaGraphAddEmptyNode,
                   cudaGraphAddHostNode, cudaGraphAddKernelNode,
                   cudaGraphAddMemcpyNode, cudaGraphAddMemcpyNode1D,
                   cudaGraphAddMemsetNode, cudaGraphClone, cudaGraphCreate,
                   cudaGraphDebugDotPrint, cudaGraphDestroy,
                   cudaGraphExecDestroy)
LAUNCHLINT_ON_BOTH(
    cudaError_t, cudaGraphExecKernelNodeSetParams, cudaGraphExecUpdate,
    cudaGraphGetNodes, cudaGraphInstantiate, cudaGraphInstantiateWithFlags,
    cudaGraphKernelNodeGetParams, cudaGraphKernelNodeSetParams, cudaGraphLaunch,
    cudaGraphNodeGetType, cudaGraphUpload, cudaGraphicsGLRegisterBuffer,
    cudaGraphicsGLRegisterImage, cudaGraphicsMapResources,
    cudaGraphicsResourceGetMappedPointer, cudaGraphicsResourceSetMapFlags,
    cudaGraphicsSubResourceGetMappedArray, cudaGraphicsUnmapResources,
    cudaGraphicsUnregisterResource, cudaHostAlloc, cudaHostGetDevicePointer,
    cudaHostRegister, cudaHostUnregister, cudaIpcCloseMemHandle,
    cudaIpcGetEventHandle, cudaIpcGetMemHandle, cudaIpcOpenEventHandle,
    cudaIpcOpenMemHandle, cudaLaunchHostFunc, cudaMalloc, cudaMalloc3D,
    cudaMalloc3DArray)
LAUNCHLINT_ON_BOTH(cudaError_t, cudaMallocArray, cudaMallocAsync,
                   cudaMallocFromPoolAsync, cudaMallocHost, cudaMallocManaged,
                   cudaMallocMipmappedArray, cudaMallocPitch, cudaMemAdvise,
                   cudaMemGetInfo, cudaMemPoolCreate, cudaMemPoolDestroy,
                   cudaMemPoolGetAttribute, cudaMemPoolSetAccess,
                   cudaMemPoolSetAttribute, cudaMemPoolTrimTo,
                   cudaMemPrefetchAsync, cudaMemcpy2DFromArray,
                   cudaMemcpy2DFromArrayAsync, cudaMemcpy2DToArray,
                   cudaMemcpy2DToArrayAsync, cudaMemcpy3D, cudaMemcpy3DAsync,
                   cudaMemcpyFromArray, cudaMemcpyFromSymbol,
                   cudaMemcpyFromSymbolAsync, cudaMemcpyPeer,
                   cudaMemcpyPeerAsync, cudaMemcpyToArray, cudaMemset,
                   cudaMemset2D, cudaMemset2DAsync)
LAUNCHLINT_ON_BOTH(
    cudaError_t, cudaMemset3D, cudaMemset3DAsync, cudaMemsetAsync,
    cudaOccupancyAvailableDynamicSMemPerBlock, cudaOccupancyMaxActiveClusters,
    cudaOccupancyMaxPotentialBlockSizeWithFlags,
    cudaOccupancyMaxPotentialClusterSize, cudaProfilerStart, cudaProfilerStop,
    cudaRuntimeGetVersion, cudaSetDevice, cudaSetDeviceFlags,
    cudaStreamAddCallback, cudaStreamAttachMemAsync, cudaStreamBeginCapture,
    cudaStreamCreate, cudaStreamCreateWithFlags, cudaStreamCreateWithPriority,
    cudaStreamDestroy, cudaStreamEndCapture, cudaStreamGetCaptureInfo,
    cudaStreamGetFlags, cudaStreamGetPriority, cudaStreamIsCapturing,
    cudaStreamQuery, cudaStreamSetAttribute, cudaStreamWaitEvent,
    cudaThreadExchangeStreamCaptureMode)
#undef LAUNCHLINT_API
