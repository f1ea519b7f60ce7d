// cuSPARSE's generic interface.
#pragma once
#include "launchlint/declare.h"
#include <cuComplex.h>
#include <library_types.h>

#define CUSPARSE_VERSION 12500

typedef struct cusparseContext *cusparseHandle_t;
LAUNCHLINT_HANDLES(cusparseMatDescr_t, cusparseSpMatDescr_t,
                   cusparseSpVecDescr_t, cusparseDnMatDescr_t,
                   cusparseDnVecDescr_t, cusparseSpSVDescr_t,
                   cusparseSpSMDescr_t, cusparseSpGEMMDescr_t)
typedef enum {
  CUSPARSE_STATUS_SUCCESS,
  CUSPARSE_STATUS_NOT_INITIALIZED,
  CUSPARSE_STATUS_ALLOC_FAILED,
  CUSPARSE_STATUS_INVALID_VALUE,
  CUSPARSE_STATUS_ARCH_MISMATCH,
  CUSPARSE_STATUS_MAPPING_ERROR,
  CUSPARSE_STATUS_EXECUTION_FAILED,
  CUSPARSE_STATUS_INTERNAL_ERROR,
  CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
  CUSPARSE_STATUS_ZERO_PIVOT,
  CUSPARSE_STATUS_NOT_SUPPORTED,
  CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
} cusparseStatus_t;
typedef enum {
  CUSPARSE_OPERATION_NON_TRANSPOSE,
  CUSPARSE_OPERATION_TRANSPOSE,
  CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum {
  CUSPARSE_INDEX_BASE_ZERO,
  CUSPARSE_INDEX_BASE_ONE
} cusparseIndexBase_t;
typedef enum {
  CUSPARSE_INDEX_16U = 1,
  CUSPARSE_INDEX_32I,
  CUSPARSE_INDEX_64I
} cusparseIndexType_t;
typedef enum {
  CUSPARSE_MATRIX_TYPE_GENERAL,
  CUSPARSE_MATRIX_TYPE_SYMMETRIC,
  CUSPARSE_MATRIX_TYPE_HERMITIAN,
  CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;
typedef enum {
  CUSPARSE_FILL_MODE_LOWER,
  CUSPARSE_FILL_MODE_UPPER
} cusparseFillMode_t;
typedef enum {
  CUSPARSE_DIAG_TYPE_NON_UNIT,
  CUSPARSE_DIAG_TYPE_UNIT
} cusparseDiagType_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum {
  CUSPARSE_DIRECTION_ROW,
  CUSPARSE_DIRECTION_COLUMN
} cusparseDirection_t;
typedef enum {
  CUSPARSE_ACTION_SYMBOLIC,
  CUSPARSE_ACTION_NUMERIC
} cusparseAction_t;
typedef enum {
  CUSPARSE_POINTER_MODE_HOST,
  CUSPARSE_POINTER_MODE_DEVICE
} cusparsePointerMode_t;
typedef enum {
  CUSPARSE_SPMAT_FILL_MODE,
  CUSPARSE_SPMAT_DIAG_TYPE
} cusparseSpMatAttribute_t;
typedef enum { CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum {
  CUSPARSE_SPMV_ALG_DEFAULT,
  CUSPARSE_SPMV_COO_ALG1,
  CUSPARSE_SPMV_CSR_ALG1,
  CUSPARSE_SPMV_CSR_ALG2
} cusparseSpMVAlg_t;
typedef enum {
  CUSPARSE_SPMM_ALG_DEFAULT,
  CUSPARSE_SPMM_COO_ALG1,
  CUSPARSE_SPMM_CSR_ALG1 = 4,
  CUSPARSE_SPMM_CSR_ALG2 = 6
} cusparseSpMMAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPGEMM_DEFAULT } cusparseSpGEMMAlg_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;

LAUNCHLINT_ON_HOST(const char *, cusparseGetErrorName, cusparseGetErrorString)
LAUNCHLINT_ON_HOST(cusparseStatus_t, cusparseCreate, cusparseDestroy,
                   cusparseSetStream, cusparseSetPointerMode,
                   cusparseCreateMatDescr, cusparseDestroyMatDescr,
                   cusparseSetMatType, cusparseSetMatIndexBase,
                   cusparseSetMatFillMode, cusparseSetMatDiagType,
                   cusparseCreateCoo, cusparseCreateCsr, cusparseCreateCsc,
                   cusparseCreateDnMat, cusparseCreateDnVec,
                   cusparseCreateSpVec, cusparseDestroySpMat,
                   cusparseDestroySpVec, cusparseDestroyDnMat,
                   cusparseDestroyDnVec, cusparseCsrSetPointers,
                   cusparseSpMatGetSize)
LAUNCHLINT_ON_HOST(cusparseStatus_t, cusparseSpMatSetAttribute, cusparseSpMV,
                   cusparseSpMV_bufferSize, cusparseSpMM,
                   cusparseSpMM_bufferSize, cusparseSpMM_preprocess,
                   cusparseSDDMM, cusparseSDDMM_bufferSize,
                   cusparseSpSV_createDescr, cusparseSpSV_destroyDescr,
                   cusparseSpSV_bufferSize, cusparseSpSV_analysis,
                   cusparseSpSV_solve, cusparseSpGEMM_createDescr,
                   cusparseSpGEMM_destroyDescr, cusparseSpGEMM_workEstimation,
                   cusparseSpGEMM_compute, cusparseSpGEMM_copy,
                   cusparseCsr2cscEx2, cusparseCsr2cscEx2_bufferSize,
                   cusparseXcoo2csr, cusparseXcsr2coo)
