// Asynchronous copies into shared memory.
#pragma once
#include "launchlint/declare.h"
#include <cuda_runtime.h>

LAUNCHLINT_ON_DEVICE(void, __pipeline_memcpy_async, __pipeline_commit,
                     __pipeline_wait_prior, __pipeline_arrive_on)
