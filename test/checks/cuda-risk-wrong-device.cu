// RUN: %check %s --checks=cuda-risk-wrong-device --without-nvcc
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>
__global__ void k(float *) {}

void bare(torch::Tensor input) {
  // FIXED: const at::cuda::OptionalCUDAGuard deviceGuard(at::device_of(input));
  k<<<1, 32>>>(input.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:3: warning: the kernel gets a tensor's data, and nothing makes that tensor's GPU the current one; with several GPUs it may run on another [cuda-risk-wrong-device]
  // CHECK-NEXT: :[[@LINE-4]]:6: note: 'bare' takes the tensor and has no device guard
}

void guardHasEnded(torch::Tensor input) {
  { const c10::cuda::CUDAGuard guard(input.device()); }
  k<<<1, 32>>>(input.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:3: warning: the kernel gets a tensor's data
}

void fixedDevice(torch::Tensor input) {
  cudaSetDevice(0);
  k<<<1, 32>>>(input.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:3: warning: the kernel gets a tensor's data
}

static void helper(float *p) { k<<<1, 32>>>(p); }
void guarded(torch::Tensor input, torch::Tensor output) {
  const at::cuda::OptionalCUDAGuard guard(device_of(input));
  helper(output.data_ptr<float>());
}

void setsDevice(torch::Tensor input) {
  cudaSetDevice(input.get_device());
  k<<<1, 32>>>(input.data_ptr<float>());
}

void noTensor(float *p) { k<<<1, 32>>>(p); }
