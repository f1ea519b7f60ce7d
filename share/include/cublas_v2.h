// cuBLAS.
#pragma once
#define CUBLAS_V2_H_
#include "launchlint/blas_types.h"

LAUNCHLINT_ON_HOST(cublasStatus_t, cublasCreate, cublasDestroy, cublasCreate_v2,
                   cublasDestroy_v2, cublasGetVersion, cublasGetProperty,
                   cublasSetStream, cublasGetStream, cublasSetStream_v2,
                   cublasSetWorkspace, cublasSetMathMode, cublasGetMathMode,
                   cublasSetPointerMode, cublasGetPointerMode,
                   cublasSetAtomicsMode, cublasSetVector, cublasGetVector,
                   cublasSetMatrix, cublasGetMatrix, cublasSetVectorAsync,
                   cublasGetVectorAsync, cublasSetMatrixAsync,
                   cublasGetMatrixAsync, cublasGemmEx, cublasGemmBatchedEx,
                   cublasGemmStridedBatchedEx, cublasGemmGroupedBatchedEx,
                   cublasSgemmEx, cublasHgemm, cublasHgemmBatched,
                   cublasHgemmStridedBatched)
LAUNCHLINT_ON_HOST(cublasStatus_t, cublasAxpyEx, cublasDotEx, cublasNrm2Ex,
                   cublasScalEx, cublasIsamax, cublasIdamax, cublasIcamax,
                   cublasIzamax, cublasIsamin, cublasIdamin, cublasSasum,
                   cublasDasum, cublasScasum, cublasDzasum, cublasSdot,
                   cublasDdot, cublasCdotc, cublasCdotu, cublasZdotc,
                   cublasZdotu, cublasSnrm2, cublasDnrm2, cublasScnrm2,
                   cublasDznrm2, cublasSger, cublasDger, cublasCsscal,
                   cublasZdscal, cublasCherk, cublasZherk)

// One routine for each element type.
#define LAUNCHLINT_ROUTINE(Result, name)                                       \
  LAUNCHLINT_FUNCTION(Result, cublasS##name)                                   \
  LAUNCHLINT_FUNCTION(Result, cublasD##name)                                   \
  LAUNCHLINT_FUNCTION(Result, cublasC##name)                                   \
  LAUNCHLINT_FUNCTION(Result, cublasZ##name)
LAUNCHLINT_EACH(LAUNCHLINT_ROUTINE, cublasStatus_t, axpy, copy, scal, swap, rot,
                gemv, gemvBatched, gemvStridedBatched, symv, trmv, trsv, gemm,
                gemm_v2, gemmBatched, gemmStridedBatched, symm, syrk, trmm,
                trsm, trsmBatched, geam, dgmm, getrfBatched, getriBatched,
                getrsBatched, geqrfBatched, gelsBatched, matinvBatched)
#undef LAUNCHLINT_ROUTINE
