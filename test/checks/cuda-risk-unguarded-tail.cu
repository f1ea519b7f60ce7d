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

__global__ void oneTooMany(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  p[i] = 0;
}
__global__ void guardsOnlyItsReads(float *to, const float *from, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = 2 * i + 1 < width ? from[2 * i + 1] : 0;
}
__global__ void pads(float *to, const float *from, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = i < n ? from[i] : 0;
}
void partlyGuarded(float *to, float *from, int n, int width) {
  oneTooMany<<<(n + 255) / 256, 256>>>(to, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is rounded up from 'n' and 'oneTooMany' lets the count itself through
  guardsOnlyItsReads<<<(n + 255) / 256, 256>>>(to, from, width);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is rounded up from 'n' and 'guardsOnlyItsReads' never tests its index
  pads<<<(n + 255) / 256, 256>>>(to, from, n);
}

__global__ void onlyDeclared(float *p, int n);
template <bool Twice> __global__ void onlyDeclaredTemplate(float *p, int n);
void nothingIsSaidOfAnUnreadBody(float *p, int n) {
  onlyDeclared<<<(n + 255) / 256, 256>>>(p, n);
  onlyDeclaredTemplate<true><<<(n + 255) / 256, 256>>>(p, n);
}
