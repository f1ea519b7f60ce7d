// RUN: %check %s
#include <thrust/device_vector.h>
__global__ void fill(float *v) { v[threadIdx.x] = 0; }
__global__ void ignores(float *v) {}

void freed() {
  float *v;
  cudaMalloc(&v, 128);
  cudaFree(v);
  ignores<<<1, 32>>>(v);
  fill<<<1, 32>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: 'fill' dereferences 'v', whose memory has been freed; the kernel will access memory that it does not own [cuda-launch-dangling-buffer]
}
void ownerHasDied() {
  float *v;
  {
    thrust::device_vector<float> owner(32);
    v = thrust::raw_pointer_cast(owner.data());
  }
  fill<<<1, 32>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: 'fill' dereferences 'v', whose memory has been freed; the kernel will access memory that it does not own [cuda-launch-dangling-buffer]
}

void freedAfterwards() {
  float *v;
  for (int round = 0; round < 3; ++round) {
    cudaMalloc(&v, 128);
    fill<<<1, 32>>>(v);
    cudaFree(v);
  }
}
