// RUN: %check %s --checks=cuda-risk-strided-tensor --without-nvcc
#include <torch/extension.h>
__global__ void dense(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
__global__ void strided(float *v, int64_t row, int64_t column) { v[blockIdx.x * row + threadIdx.x * column] = 0; }
__global__ void accessed(torch::PackedTensorAccessor32<float, 2> m) { m[blockIdx.x][threadIdx.x] = 0; }
__global__ void first(float *v) { *v = 0; }

void unchecked(torch::Tensor x) {
  // FIXED: TORCH_CHECK(x.is_contiguous(), "the kernel needs x.is_contiguous()");
  dense<<<x.size(0), x.size(1)>>>(x.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:3: warning: 'dense' indexes 'x' as dense, and nothing makes or checks that so; for a view the kernel will access the wrong elements [cuda-risk-strided-tensor]
}

void checked(torch::Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  dense<<<x.size(0), x.size(1)>>>(x.data_ptr<float>());
}
void made(torch::Tensor x) {
  x = x.contiguous();
  dense<<<x.size(0), x.size(1)>>>(x.data_ptr<float>());
}
void givenItsStrides(torch::Tensor x) {
  strided<<<x.size(0), x.size(1)>>>(x.data_ptr<float>(), x.stride(0), x.stride(1));
  accessed<<<x.size(0), x.size(1)>>>(x.packed_accessor32<float, 2>());
}
void oneElement(torch::Tensor x) { first<<<1, 1>>>(x.data_ptr<float>()); }
