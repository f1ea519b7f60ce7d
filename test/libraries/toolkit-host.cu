// RUN: %parses %s
// What the host uses of the toolkit's libraries.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <curand.h>
#include <cusparse.h>
#include <nvtx3/nvToolsExt.h>

bool run(float *a, float *c, cufftComplex *signal, int n, cudaStream_t stream) {
  nvtxRangePushA("run");
  curandGenerator_t generator;
  if (curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT) != CURAND_STATUS_SUCCESS)
    return false;
  curandGenerateUniform(generator, a, n * n);

  cublasHandle_t blas;
  const float one = 1;
  cublasCreate(&blas);
  cublasSetStream(blas, stream);
  const cublasStatus_t status = cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, n, n, n, &one, a, n, a, n, &one, c, n);
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);

  cufftHandle plan;
  cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  cusparseHandle_t sparse;
  CUdeviceptr memory;
  return status == CUBLAS_STATUS_SUCCESS && cufftExecC2C(plan, signal, signal, CUFFT_FORWARD) == CUFFT_SUCCESS &&
         cusparseCreate(&sparse) == CUSPARSE_STATUS_SUCCESS && cuMemAlloc(&memory, n) == CUDA_SUCCESS;
}
