// cuFFT.
#pragma once
#include "launchlint/declare.h"
#include <cuComplex.h>

#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
typedef enum cufftResult_t {
  CUFFT_SUCCESS,
  CUFFT_INVALID_PLAN,
  CUFFT_ALLOC_FAILED,
  CUFFT_INVALID_TYPE,
  CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR,
  CUFFT_EXEC_FAILED,
  CUFFT_SETUP_FAILED,
  CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA,
  CUFFT_INCOMPLETE_PARAMETER_LIST,
  CUFFT_INVALID_DEVICE,
  CUFFT_PARSE_ERROR,
  CUFFT_NO_WORKSPACE,
  CUFFT_NOT_IMPLEMENTED,
  CUFFT_LICENSE_ERROR,
  CUFFT_NOT_SUPPORTED
} cufftResult;
typedef enum cufftType_t {
  CUFFT_C2C = 0x29,
  CUFFT_R2C,
  CUFFT_C2R = 0x2c,
  CUFFT_Z2Z = 0x69,
  CUFFT_D2Z,
  CUFFT_Z2D = 0x6c
} cufftType;

LAUNCHLINT_ON_HOST(cufftResult, cufftCreate, cufftDestroy, cufftPlan1d,
                   cufftPlan2d, cufftPlan3d, cufftPlanMany, cufftMakePlan1d,
                   cufftMakePlan2d, cufftMakePlan3d, cufftMakePlanMany,
                   cufftMakePlanMany64, cufftGetSize, cufftGetVersion,
                   cufftSetStream, cufftSetWorkArea, cufftSetAutoAllocation,
                   cufftExecC2C, cufftExecR2C, cufftExecC2R, cufftExecZ2Z,
                   cufftExecD2Z, cufftExecZ2D, cufftXtMakePlanMany, cufftXtExec)
