// RUN: %check %s
__global__ void guarded(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
}
__global__ void strided(float *p, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) p[i] = 0;
}

void roundedDown(float *p, int n) {
  guarded<<<n / 256, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 'n' divided by 256 and rounded down; unless that is exact, the last elements get no thread [cuda-launch-truncated-grid]
  // FIXED: guarded<<<(n + 256 - 1) / 256, 256>>>(p, n);
}

void knownRest(float *p) {
  const int n = 1000;
  guarded<<<n / 256, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} the last 232 elements get no thread
}

void roundedUp(float *p, int n) { guarded<<<(n + 255) / 256, 256>>>(p, n); }
void strides(float *p, int n) { strided<<<n / 256, 256>>>(p, n); }
void multiple(float *p, int rows) { guarded<<<rows * 512 / 256, 256>>>(p, rows * 512); }
void tested(float *p, int n) { if (n % 256 == 0) guarded<<<n / 256, 256>>>(p, n); }
