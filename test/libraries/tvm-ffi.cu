// RUN: %parses %s
// An operator that takes its tensors through tvm-ffi.
#include <tvm/ffi/container/tensor.h>
#include <tvm/ffi/error.h>
#include <tvm/ffi/function.h>

__global__ void scale(float *values, int64_t columns) { values[blockIdx.x * columns + threadIdx.x] *= 2; }

void run(tvm::ffi::TensorView values) {
  TVM_FFI_ICHECK_EQ(values.ndim(), 2) << "a matrix is needed";
  TVM_FFI_ICHECK(values.device().device_type == kDLCUDA);
  if (values.size(1) > 1024)
    TVM_FFI_THROW(ValueError) << "too wide: " << values.size(1);
  scale<<<values.size(0), values.size(1)>>>(static_cast<float *>(values.data_ptr()), values.size(1));
  TVM_FFI_ICHECK(cudaGetLastError() == cudaSuccess);
}

TVM_FFI_DLL_EXPORT_TYPED_FUNC(scale, run);
