// RUN: %check %s --host-only
#include <cuda.h>
__global__ void k() {}

void runtime() {
  cudaLaunchKernel((void *)k, 1, 2048, nullptr, 0, 0); // CHECK: :[[@LINE]]:3: warning: block of 2048
  cudaLaunchCooperativeKernel((void *)k, 1, 2049, nullptr, 0, 0); // CHECK: :[[@LINE]]:3: warning: block of 2049
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 256;
  cudaLaunchKernelEx(&config, k);
  config.blockDim.y = 5;
  cudaLaunchKernelExC(&config, (void *)k, nullptr); // CHECK: :[[@LINE]]:3: warning: block of 1280
}

void driver(CUfunction function) {
  cuLaunchKernel(function, 1, 70000, 1, 32, 1, 1, 0, 0, nullptr, nullptr); // CHECK: :[[@LINE]]:3: warning: grid.y of 70000
}

void pointer(void (*kernel)()) {
  kernel<<<1, 2048>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}

__global__ void parent() {
  k<<<1, 2048>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
