// What cuBLAS's first interface adds to the second.
#pragma once
#include "cublas_v2.h"

typedef cublasStatus_t cublasStatus;
LAUNCHLINT_ON_HOST(cublasStatus_t, cublasInit, cublasShutdown, cublasGetError,
                   cublasAlloc, cublasFree, cublasSetKernelStream)
