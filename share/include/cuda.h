// The part of the driver's interface that leads up to a launch.
#pragma once
#include <stddef.h>

#define CUDA_VERSION 12080
#define CUDAAPI

typedef enum cudaError_enum {
  CUDA_SUCCESS,
  CUDA_ERROR_INVALID_VALUE,
  CUDA_ERROR_OUT_OF_MEMORY,
  CUDA_ERROR_NOT_INITIALIZED,
  CUDA_ERROR_NO_DEVICE = 100,
  CUDA_ERROR_NOT_FOUND = 500,
  CUDA_ERROR_NOT_READY = 600,
  CUDA_ERROR_UNKNOWN = 999
} CUresult;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef enum CUdevice_attribute_enum {
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z,
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK,
  CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
  CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR
} CUdevice_attribute;
typedef enum CUlaunchAttributeID_enum {
  CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
  CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4
} CUlaunchAttributeID;
typedef struct CUlaunchAttribute_st {
  CUlaunchAttributeID id;
  union {
    struct {
      unsigned x, y, z;
    } clusterDim;
    int cooperative;
  } value;
} CUlaunchAttribute;
typedef struct CUlaunchConfig_st {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ,
      sharedMemBytes;
  CUstream hStream;
  CUlaunchAttribute *attrs;
  unsigned numAttrs;
} CUlaunchConfig;

CUresult cuDeviceGetAttribute(int *, CUdevice_attribute, CUdevice);
CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned,
                        unsigned, unsigned, unsigned, CUstream, void **,
                        void **);
CUresult cuLaunchCooperativeKernel(CUfunction, unsigned, unsigned, unsigned,
                                   unsigned, unsigned, unsigned, unsigned,
                                   CUstream, void **);
CUresult cuLaunchKernelEx(const CUlaunchConfig *, CUfunction, void **, void **);

#ifdef __cplusplus
extern "C++" {
#define LAUNCHLINT_ANY(name)                                                   \
  template <class... Arguments> CUresult name(Arguments...) {                  \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_ANY(cuInit)
LAUNCHLINT_ANY(cuDeviceGet)
LAUNCHLINT_ANY(cuDeviceGetCount)
LAUNCHLINT_ANY(cuDeviceGetName)
LAUNCHLINT_ANY(cuCtxCreate)
LAUNCHLINT_ANY(cuCtxDestroy)
LAUNCHLINT_ANY(cuCtxSynchronize)
LAUNCHLINT_ANY(cuCtxSetCurrent)
LAUNCHLINT_ANY(cuModuleLoad)
LAUNCHLINT_ANY(cuModuleLoadData)
LAUNCHLINT_ANY(cuModuleGetFunction)
LAUNCHLINT_ANY(cuModuleUnload)
LAUNCHLINT_ANY(cuMemAlloc)
LAUNCHLINT_ANY(cuMemFree)
LAUNCHLINT_ANY(cuMemcpyHtoD)
LAUNCHLINT_ANY(cuMemcpyDtoH)
LAUNCHLINT_ANY(cuStreamCreate)
LAUNCHLINT_ANY(cuStreamDestroy)
LAUNCHLINT_ANY(cuStreamSynchronize)
LAUNCHLINT_ANY(cuGetErrorString)
LAUNCHLINT_ANY(cuGetErrorName)
#undef LAUNCHLINT_ANY
}
#endif
