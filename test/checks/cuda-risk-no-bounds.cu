// RUN: %check %s --checks=cuda-risk-no-bounds
#define REVERSE(p)                                          \
  float held[64];                                           \
  for (int i = 0; i < 64; ++i) held[i] = p[threadIdx.x + i]; \
  for (int i = 0; i < 64; ++i) p[threadIdx.x + i] = held[63 - i]

__global__ void large(float *p) { REVERSE(p); }
// FIXED: __global__ void __launch_bounds__(1024) large(float *p)
__global__ void __launch_bounds__(1024) bounded(float *p) { REVERSE(p); }
__global__ void small(float *p) { p[threadIdx.x] = 0; }

void run(float *p) {
  large<<<1, 1024>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'large' has no __launch_bounds__ and runs in a block of 1024 threads; the GPU will reject it if the compiler gives a thread too many registers [cuda-risk-no-bounds]
  large<<<1, 512>>>(p);
  bounded<<<1, 1024>>>(p);
  small<<<1, 1024>>>(p);
}

void inARange(float *p, int n) {
  if (n > 600 && n <= 1024) large<<<1, n>>>(p);
  // CHECK: :[[@LINE-1]]:29: warning: 'large' has no __launch_bounds__ and runs in a block of at least 601 threads
}
