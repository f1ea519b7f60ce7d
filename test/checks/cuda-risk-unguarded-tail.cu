// RUN: %check %s --checks=cuda-risk-unguarded-tail
__global__ void bare(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
__global__ void guarded(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  p[i] = 0;
}

void roundedUp(float *p, int n) {
  guarded<<<(n + 255) / 256, 256>>>(p, n);
  bare<<<(n + 255) / 256, 256>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is rounded up from 'n' and 'bare' never tests its index; unless 'n' is a multiple of 256, the last block goes past the data [cuda-risk-unguarded-tail]
}

void wholeBlocks(float *p, int n) { if (n % 256 == 0) bare<<<(n + 255) / 256, 256>>>(p); }
