// RUN: %check %s
__global__ void each(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
}
__global__ void blockForEach(float *p, int n) {
  if (blockIdx.x < n) p[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
__global__ void alsoMarksBlocks(float *p, int *marks, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
  marks[blockIdx.x] = 1;
}

void wrong(float *p, int n) {
  each<<<n, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x has a block for each of the 'n' elements, and the kernel needs one for each 256; the other blocks do nothing [cuda-launch-oversized-grid]
  // FIXED: each<<<(n + 255) / 256, 256>>>(p, n);
  const int globalSize = (n + 255) / 256 * 256;
  each<<<globalSize, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x has a block for each of the 'n' elements
  each<<<4096, 64>>>(p, 4096);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x has a block for each of the 4096 elements
}

void fine(float *p, int *marks, int n, int rows) {
  each<<<(n + 255) / 256, 256>>>(p, n);
  each<<<n, 1>>>(p, n);
  each<<<rows, 256>>>(p, rows * 256);
  blockForEach<<<n, 256>>>(p, n);
  alsoMarksBlocks<<<n, 256>>>(p, marks, n);
}

// A test of a part of the position has no count of threads.
__global__ void segments(float *p, unsigned each) {
  const unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at % 128 < each) p[at] = 0;
}
void byChance(float *p) { segments<<<64, 256>>>(p, 64); }
