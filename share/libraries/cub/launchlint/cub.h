// launchlint's own declarations of CUB, which stand for every header under
// cub/. Nothing can be built with them.
#pragma once
#pragma clang system_header

// Programs rely on CUB to include these.
#include <cassert>
#include <cfloat>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include "cub/collectives.h"
#include "cub/device_wide.h"

#define CUB_VERSION 200700
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 7
#define CUB_PTX_WARP_THREADS 32
#define CUB_WARP_THREADS(unused) 32
#define CUB_PTX_ARCH 0
#define CUB_RUNTIME_FUNCTION LAUNCHLINT_BOTH
#define CUB_MAX(a, b) ((a) < (b) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CubDebug(...) ::cub::Debug((cudaError_t)(__VA_ARGS__))
#define CubDebugExit(...)                                                      \
  if (CubDebug(__VA_ARGS__)) {                                                 \
    ::launchlint::fail();                                                      \
  }
