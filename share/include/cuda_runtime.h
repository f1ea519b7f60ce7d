// launchlint's own declarations of CUDA, for machines with no toolkit. They are
// for parsing only: nothing can be built with them.
#pragma once
#pragma clang system_header
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include "launchlint/memory_types.h"
#include "launchlint/runtime_types.h"
#include "library_types.h"
#ifdef __cplusplus
extern "C++" {
#ifdef __CUDA__
#include "cuda.h"
#include "launchlint/device.h"
#endif
#include "launchlint/runtime_functions.h"
}
#endif
