// RUN: %check %s
__global__ void guarded(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
}
__global__ void pairs(float *p, int n) {
  const int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  for (int j = i; j < i + 2; ++j)
    if (j < n) p[j] = 0;
}
__global__ void strided(float *p, int n, int step) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step) p[i] = 0;
}
__global__ void part(float *p, int first, int n) {
  const int i = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
}

void smallerBlock(float *p, int n) {
  guarded<<<(n + 255) / 256, 128>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: no thread writes p[128], though 'guarded' lets its index go up to 255, when 'n' is 256; the launch has too few threads [cuda-launch-short-grid]
}
void capped(float *p, int n) {
  guarded<<<min((n + 255) / 256, 1024), 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: no thread writes p[262144], though 'guarded' lets its index go up to 524287, when 'n' is 524288; the launch has too few threads [cuda-launch-short-grid]
}
void wideStride(float *p) {
  strided<<<4, 256>>>(p, 1 << 20, 8 * 256);
  // CHECK: :[[@LINE-1]]:3: warning: no thread writes p[1024], though 'strided' lets its index go up to 1048575; the launch has too few threads [cuda-launch-short-grid]
}

void twoEach(float *p, int n) { pairs<<<(n + 255) / 256, 128>>>(p, n); }
void fittingStride(float *p) { strided<<<4, 256>>>(p, 1 << 20, 4 * 256); }
void callersGrid(float *p, int n, int blocks) { guarded<<<blocks, 256>>>(p, n); }
void inHalves(float *p) {
  part<<<2, 256>>>(p, 0, 1024);
  part<<<2, 256>>>(p, 512, 1024);
}
