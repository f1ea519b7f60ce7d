// RUN: %check %s --without-nvcc --host-only
// PyTorch's dispatch, factories and launch macro mean what the real ones do.
#include <c10/cuda/CUDAException.h>
#include <torch/extension.h>
__global__ void k() {}

void halfIsNarrow(at::Tensor t) {
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(t.scalar_type(), "op", [&] { k<<<1, 4096 / sizeof(scalar_t)>>>(); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: block of 2048 threads
}

void typeIsTheTensors(at::Tensor t) {
  TORCH_CHECK(t.scalar_type() == at::kFloat);
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(t.scalar_type(), "op", [&] { k<<<1, 4096 / sizeof(scalar_t)>>>(); });
}

void unlistedTypeThrows(at::Tensor t) {
  AT_DISPATCH_FLOATING_TYPES(t.scalar_type(), "op", [&] {});
  k<<<1, t.scalar_type() == at::kHalf ? 2048 : 256>>>();
}

void factoryExtents(at::Tensor t) {
  at::Tensor made = at::empty({2048, 64}, t.options());
  k<<<1, made.size(1)>>>();
  k<<<1, torch::zeros_like(made).size(0)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 2048 threads
}

__global__ void asserting(int n, TORCH_DSA_KERNEL_ARGS) {}
void withAssertions() {
  TORCH_DSA_KERNEL_LAUNCH(asserting, 1, 2048, 0, at::cuda::getCurrentCUDAStream(), 1);
  // CHECK: :[[@LINE-1]]:3: warning: block of 2048 threads
}
