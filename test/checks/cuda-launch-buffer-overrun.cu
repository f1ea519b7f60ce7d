// RUN: %check %s --without-nvcc
#include <cstdlib>
#include <thrust/device_vector.h>
#include <torch/extension.h>
__global__ void fill(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
__device__ float before(const float *v, int i) { return v[i - 1]; }
__global__ void differences(float *v, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) v[i] -= before(v, i);
}
__global__ void unguarded(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
__global__ void gather(float *v, const int *at) { v[at[threadIdx.x]] = 0; }
__global__ void rows(torch::PackedTensorAccessor32<float, 2> m) { m[blockIdx.x][threadIdx.x] = 0; }
__global__ void guardedRows(torch::PackedTensorAccessor32<float, 2> m) {
  if (threadIdx.x < m.size(1)) m[blockIdx.x][threadIdx.x] = 0;
}

void elementsForBytes() {
  float *v;
  cudaMalloc(&v, 1000);
  // FIXED: cudaMalloc(&v, 1000 * sizeof(*v));
  fill<<<4, 256>>>(v, 1000);
  // CHECK: :[[@LINE-1]]:3: warning: thread 250 of block 0 writes v[250], past the 1000 bytes allocated at cuda-launch-buffer-overrun.cu:22; the kernel will access memory out of bounds [cuda-launch-buffer-overrun]
}
void inAHelper(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  differences<<<1, 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 reads v[-1], before the 1024 bytes allocated at cuda-launch-buffer-overrun.cu:29, when 'n' is 256; the kernel will access memory out of bounds [cuda-launch-buffer-overrun]
}
void pastAVector(int n) {
  thrust::device_vector<float> v(n);
  unguarded<<<(n + 255) / 256, 256>>>(thrust::raw_pointer_cast(v.data()));
  // CHECK: :[[@LINE-1]]:3: warning: thread 128 of block 1 writes v[384], past the 1536 bytes allocated at cuda-launch-buffer-overrun.cu:34, when 'n' is 384; the kernel will access memory out of bounds [cuda-launch-buffer-overrun]
}
void null() {
  fill<<<1, 32>>>(nullptr, 32);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 writes v[0], and that pointer is null; the kernel will access memory out of bounds [cuda-launch-buffer-overrun]
}
void pastAnAccessor() {
  torch::Tensor m = torch::zeros({8, 20});
  rows<<<8, 32>>>(m.packed_accessor32<float, 2>());
  // CHECK: :[[@LINE-1]]:3: warning: thread 20 of block 7 writes m[160], past the 640 bytes of its tensor; the kernel will access memory out of bounds [cuda-launch-buffer-overrun]
  guardedRows<<<8, 32>>>(m.packed_accessor32<float, 2>());
}

void enough(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  fill<<<(n + 255) / 256, 256>>>(v, n);
}
void callerSizesIt(int bytes, int n) {
  float *v;
  cudaMalloc(&v, bytes);
  fill<<<(n + 255) / 256, 256>>>(v, n);
}
void dataIsNoFault(const int *at) {
  float *v;
  cudaMalloc(&v, 4);
  gather<<<1, 32>>>(v, at);
}
static int option(const char *text) { return text ? atoi(text) : 0; }
void fallbackIsNoSize(const char *text) {
  float *v;
  cudaMalloc(&v, option(text) * sizeof(float));
  fill<<<1, 32>>>(v, 1);
}
__global__ void pitched(float *v, int width, int pitch) {
  const int x = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (x < width) v[blockIdx.y * pitch + x] = 0;
}
void callerSuitsThePitch(int width, int pitch, int height) {
  float *v;
  cudaMalloc(&v, pitch * height * sizeof(float));
  pitched<<<dim3((width / 4 - 1) / 64u + 1, height), 64>>>(v, width, pitch);
}
