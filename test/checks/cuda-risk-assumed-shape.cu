// RUN: %check %s --checks=cuda-risk-assumed-shape --without-nvcc
#include <torch/extension.h>
__global__ void tiles(float *v) { v[blockIdx.x * 256 + threadIdx.x] = 0; }
__global__ void table(float *v, int n) {
  __shared__ float stage[64];
  for (int i = threadIdx.x; i < n; i += blockDim.x) stage[i] = v[i];
}
__global__ void copy(float *to, const float *from, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i];
}
template <int Width> __global__ void step(float *p);

void multiple(float *v, int n) {
  // FIXED: TORCH_CHECK(n % 256 == 0, "the kernel needs n % 256 == 0; n is ", n);
  tiles<<<n / 256, 256>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: 'tiles' takes 'n' in whole tiles of 256, and leaves out the rest; no guard says that n % 256 == 0 [cuda-risk-assumed-shape]
}
void bounded(float *v, int n) {
  // FIXED: TORCH_CHECK(n <= 64, "the kernel needs n <= 64; n is ", n);
  table<<<1, 32>>>(v, n);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 writes stage[64], past the 256 bytes of the __shared__ variable, when 'n' is 65; no guard says that n <= 64 [cuda-risk-assumed-shape]
}
void agreeing(torch::Tensor to, torch::Tensor from) {
  // FIXED: to.numel() >= from.numel(),
  // FIXED: from.numel() is ", from.numel());
  copy<<<(from.numel() + 255) / 256, 256>>>(to.data_ptr<float>(), from.data_ptr<float>(), from.numel());
  // CHECK: :[[@LINE-1]]:3: warning: thread 1 of block 0 writes to[1], past the 4 bytes of its tensor, when 'from.numel()' is 2 and 'to.numel()' is 1; no guard says that to.numel() >= from.numel() [cuda-risk-assumed-shape]
}
void present(torch::Tensor to, std::optional<torch::Tensor> from) {
  copy<<<1, 32>>>(to.data_ptr<float>(), from.has_value() ? from->data_ptr<float>() : nullptr, to.numel() > 0);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 reads from[0], and that pointer is null, when 'to.numel()' is 1; no guard says that from.has_value() [cuda-risk-assumed-shape]
}
void known(float *p, int width) {
  if (width == 64) step<64><<<1, 64>>>(p);
  // CHECK: :[[@LINE-1]]:20: warning: a kernel is launched for 64, 128, and none for 1, which 'width' may be; the work is left undone in silence [cuda-risk-assumed-shape]
  else if (width == 128) step<128><<<1, 128>>>(p);
}

void stated(torch::Tensor to, torch::Tensor from, float *v, int n) {
  TORCH_CHECK(to.sizes() == from.sizes() && n % 256 == 0);
  copy<<<(from.numel() + 255) / 256, 256>>>(to.data_ptr<float>(), from.data_ptr<float>(), from.numel());
  tiles<<<n / 256, 256>>>(v);
}

__global__ void shuffled(float *v) { v[threadIdx.x] = __shfl_xor_sync(0xffffffff, v[threadIdx.x], 16); }
void wholeWarps(float *v, int width) {
  shuffled<<<1, width / 8>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} shuffles a value from lane {{.*}}; no guard asks for whole warps
}
