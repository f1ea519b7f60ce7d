// RUN: %check %s --checks=cuda-risk-default-stream,cuda-risk-unbounded --without-nvcc
#include <torch/extension.h>
// FIXED: #include <ATen/cuda/CUDAContext.h>
__global__ void k(float *) {}

void leavesOutTheStream(torch::Tensor input) {
  k<<<1, 32>>>(input.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:3: warning: launch leaves out PyTorch's current stream
  // FIXED: k<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>
}

void batchInY(torch::Tensor input) {
  const dim3 grid(1, input.size(0));
  k<<<grid, 32, 0, 0>>>(input.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:3: warning: nothing keeps grid.y within the sm_90 limit of 65535; the launch fails when 'input.size(0)' is over 65535
  // FIXED: TORCH_CHECK(grid.y <= 65535, "too large for this launch: input.size(0) is ",
}
