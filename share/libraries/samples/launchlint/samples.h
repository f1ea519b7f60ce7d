// launchlint's own declarations of the CUDA samples' helpers, which stand for
// helper_cuda.h, helper_functions.h, helper_string.h and helper_timer.h.
#pragma once
#pragma clang system_header

// Programs rely on the helpers to include these.
#include <algorithm>
#include <assert.h>
#include <cuda_runtime.h>
#include <fstream>
#include <iostream>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>
#include <vector>

#include "../../on_demand.h"

// It takes the status of any library, for each of which 0 is success.
#ifndef checkCudaErrors
#define checkCudaErrors(...) ((__VA_ARGS__) ? ::launchlint::fail() : void())
#endif
#define getLastCudaError(message)                                              \
  (cudaGetLastError() != cudaSuccess ? ::launchlint::fail() : void())
#define printLastCudaError(message)                                            \
  ((void)puts(cudaGetErrorString(cudaGetLastError())))

#define EXIT_WAIVED 2
#define DEVICE_RESET cudaDeviceReset();
#define STRCASECMP strcasecmp
#define STRNCASECMP strncasecmp
#define SPRINTF sprintf
#define SSCANF sscanf
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif

LAUNCHLINT_ON_HOST(int, findCudaDevice, findCudaDeviceDRV, findIntegratedGPU,
                   gpuDeviceInit, gpuGetMaxGflopsDeviceId, _ConvertSMVer2Cores,
                   ftoi)
LAUNCHLINT_ON_HOST(const char *, _cudaGetErrorEnum, _ConvertSMVer2ArchName)
LAUNCHLINT_ON_HOST(bool, checkCudaCapabilities)

LAUNCHLINT_ON_HOST(bool, checkCmdLineFlag, getCmdLineArgumentString,
                   getCmdLineArgumentValue)
LAUNCHLINT_ON_HOST(int, getCmdLineArgumentInt, stringRemoveDelimiter,
                   getFileExtension)
LAUNCHLINT_ON_HOST(float, getCmdLineArgumentFloat)
LAUNCHLINT_ON_HOST(char *, sdkFindFilePath)

struct StopWatchInterface {
  void start(), stop(), reset();
  float getTime(), getAverageTime();
};
LAUNCHLINT_ON_HOST(bool, sdkCreateTimer, sdkDeleteTimer, sdkStartTimer,
                   sdkStopTimer, sdkResetTimer)
LAUNCHLINT_ON_HOST(float, sdkGetTimerValue, sdkGetAverageTimerValue)

// These are often given the element type by name.
#define LAUNCHLINT_ON_DATA(Result, name)                                       \
  template <class... Types, class... Arguments> Result name(Arguments...) {    \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_ON_DATA, bool, sdkLoadPGM, sdkLoadPPM4, sdkLoadPPMub,
                sdkLoadPPM4ub, sdkSavePGM, sdkSavePPM4ub, sdkReadFile,
                sdkReadFileBlocks, sdkWriteFile, sdkDumpBin, sdkComparePGM,
                sdkComparePPM, sdkCompareL2fe, sdkCompareBin2BinFloat,
                sdkCompareBin2BinUint, compareData, compareDataAsFloatThreshold)
#undef LAUNCHLINT_ON_DATA
