// NCCL.
#pragma once
#include "launchlint/declare.h"
#include <cuda_bf16.h>
#include <cuda_runtime.h>

#define NCCL_MAJOR 2
#define NCCL_MINOR 21
#define NCCL_PATCH 0
#define NCCL_VERSION(major, minor, patch)                                      \
  ((major) * 10000 + (minor) * 100 + (patch))
#define NCCL_VERSION_CODE NCCL_VERSION(NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH)
#define NCCL_UNIQUE_ID_BYTES 128

typedef struct ncclComm *ncclComm_t;
typedef struct {
  char internal[NCCL_UNIQUE_ID_BYTES];
} ncclUniqueId;
typedef enum {
  ncclSuccess,
  ncclUnhandledCudaError,
  ncclSystemError,
  ncclInternalError,
  ncclInvalidArgument,
  ncclInvalidUsage,
  ncclRemoteError,
  ncclInProgress
} ncclResult_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg } ncclRedOp_t;
typedef enum {
  ncclInt8,
  ncclChar = 0,
  ncclUint8,
  ncclInt32,
  ncclInt = 2,
  ncclUint32,
  ncclInt64,
  ncclUint64,
  ncclFloat16,
  ncclHalf = 6,
  ncclFloat32,
  ncclFloat = 7,
  ncclFloat64,
  ncclDouble = 8,
  ncclBfloat16
} ncclDataType_t;

LAUNCHLINT_ON_HOST(const char *, ncclGetErrorString, ncclGetLastError)
LAUNCHLINT_ON_HOST(ncclResult_t, ncclGetVersion, ncclGetUniqueId,
                   ncclCommInitRank, ncclCommInitAll, ncclCommSplit,
                   ncclCommFinalize, ncclCommDestroy, ncclCommAbort,
                   ncclCommCount, ncclCommCuDevice, ncclCommUserRank,
                   ncclCommGetAsyncError, ncclGroupStart, ncclGroupEnd,
                   ncclAllReduce, ncclAllGather, ncclReduce, ncclReduceScatter,
                   ncclBroadcast, ncclBcast, ncclSend, ncclRecv, ncclMemAlloc,
                   ncclMemFree)
