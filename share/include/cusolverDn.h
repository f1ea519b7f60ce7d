// cuSOLVER's dense routines.
#pragma once
#include "launchlint/declare.h"
#include <cublas_v2.h>

typedef struct cusolverDnContext *cusolverDnHandle_t;
LAUNCHLINT_HANDLES(cusolverDnParams_t, syevjInfo_t, gesvdjInfo_t)
typedef enum {
  CUSOLVER_STATUS_SUCCESS,
  CUSOLVER_STATUS_NOT_INITIALIZED,
  CUSOLVER_STATUS_ALLOC_FAILED,
  CUSOLVER_STATUS_INVALID_VALUE,
  CUSOLVER_STATUS_ARCH_MISMATCH,
  CUSOLVER_STATUS_MAPPING_ERROR,
  CUSOLVER_STATUS_EXECUTION_FAILED,
  CUSOLVER_STATUS_INTERNAL_ERROR,
  CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
  CUSOLVER_STATUS_NOT_SUPPORTED,
  CUSOLVER_STATUS_ZERO_PIVOT,
  CUSOLVER_STATUS_INVALID_LICENSE
} cusolverStatus_t;
typedef enum {
  CUSOLVER_EIG_MODE_NOVECTOR,
  CUSOLVER_EIG_MODE_VECTOR
} cusolverEigMode_t;

LAUNCHLINT_ON_HOST(cusolverStatus_t, cusolverDnCreate, cusolverDnDestroy,
                   cusolverDnSetStream, cusolverDnCreateParams,
                   cusolverDnDestroyParams, cusolverDnCreateSyevjInfo,
                   cusolverDnDestroySyevjInfo, cusolverDnCreateGesvdjInfo,
                   cusolverDnDestroyGesvdjInfo)

// One routine for each element type, and one that sizes its workspace.
#define LAUNCHLINT_SIZED(name)                                                 \
  LAUNCHLINT_FUNCTION(cusolverStatus_t, name)                                  \
  LAUNCHLINT_FUNCTION(cusolverStatus_t, name##_bufferSize)
#define LAUNCHLINT_ROUTINE(unused, name)                                       \
  LAUNCHLINT_SIZED(cusolverDnS##name)                                          \
  LAUNCHLINT_SIZED(cusolverDnD##name)                                          \
  LAUNCHLINT_SIZED(cusolverDnC##name)                                          \
  LAUNCHLINT_SIZED(cusolverDnZ##name)
LAUNCHLINT_EACH(LAUNCHLINT_ROUTINE, , potrf, potrs, potri, potrfBatched,
                potrsBatched, getrf, getrs, geqrf, orgqr, ormqr, gesvd, gesvdj,
                gesvdjBatched, syevd, syevj, syevjBatched, heevd)
#undef LAUNCHLINT_ROUTINE
#undef LAUNCHLINT_SIZED
