// Compilation at run time.
#pragma once
#include "launchlint/declare.h"

LAUNCHLINT_HANDLES(nvrtcProgram)
typedef enum {
  NVRTC_SUCCESS,
  NVRTC_ERROR_OUT_OF_MEMORY,
  NVRTC_ERROR_PROGRAM_CREATION_FAILURE,
  NVRTC_ERROR_INVALID_INPUT,
  NVRTC_ERROR_INVALID_PROGRAM,
  NVRTC_ERROR_INVALID_OPTION,
  NVRTC_ERROR_COMPILATION
} nvrtcResult;

const char *nvrtcGetErrorString(nvrtcResult);
LAUNCHLINT_ON_HOST(nvrtcResult, nvrtcVersion, nvrtcCreateProgram,
                   nvrtcDestroyProgram, nvrtcCompileProgram, nvrtcGetPTX,
                   nvrtcGetPTXSize, nvrtcGetCUBIN, nvrtcGetCUBINSize,
                   nvrtcGetProgramLog, nvrtcGetProgramLogSize,
                   nvrtcAddNameExpression, nvrtcGetLoweredName)
