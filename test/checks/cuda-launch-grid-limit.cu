// RUN: %check %s --arch=sm_20,sm_90
__global__ void plain(float *p) { p[blockIdx.x] = 0; }
__global__ void strided(float *p, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) p[i] = 0;
}

void atTheLimit(float *p) { plain<<<dim3(65535, 65535, 65535), 32>>>(p); }

void oldestTargetDecides(float *p) {
  plain<<<65536, 32>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x of 65536 is over the sm_20 limit of 65535; the kernel will not run [cuda-launch-grid-limit]
  // CHECK-NEXT: note: build for sm_30 or later
  // FIXED: plain<<<65536, 32>>>(p);
}

void clampedWhereTheKernelStrides(float *p) {
  const int n = 1 << 26, blocks = (n + 255) / 256;
  strided<<<blocks, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x of 262144 is over
  // FIXED: strided<<<(blocks > 65535 ? 65535 : blocks), 256>>>(p, n);
}

void yAxis(float *p) {
  plain<<<dim3(1, 70000), 32>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: grid.y of 70000 is over
}

void deviceLimitIsNotTheTargets(float *p, int n) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  plain<<<min(n, device.maxGridSize[0]), 32>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is bounded only by the device's maxGridSize[0]
  plain<<<min(n, 65535), 32>>>(p);
}
