// RUN: %check %s
__global__ void k() {}

void atTheLimit() {
  k<<<1, 1024>>>();
  k<<<1, dim3(32, 32)>>>();
  k<<<1, dim3(1, 1, 64)>>>();
}

void literal() {
  k<<<1, 1025>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 1025 threads is over the sm_90 limit of 1024; the kernel will not run [cuda-launch-block-limit]
  // FIXED: k<<<1, 1024>>>();
}

void product() {
  dim3 block(64, 32);
  k<<<1, block>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 2048 threads (64 x 32) is over
  // CHECK-NEXT: :[[@LINE-3]]:8: note: 'block' is set here
  // FIXED: dim3 block(64, 16);
}

void zAxis() {
  k<<<1, dim3(1, 1, 128)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block.z of 128 is over the sm_90 limit of 64
  // FIXED: k<<<1, dim3(1, 1, 64)>>>();
}

void productThatWrapsToZero() {
  k<<<1, dim3(65536, 65536)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 4294967296 threads (65536 x 65536)
}

void oneAxisIsEnough(int rows) {
  k<<<1, dim3(2048, rows)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of at least 2048 threads
}

void clampThatIsTooHigh(int n) {
  k<<<1, min(n, 2048)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 2048 threads
}

void unknownIsNoFault(int n, volatile int *given) {
  k<<<1, n>>>();
  k<<<1, *given>>>();
  k<<<1, min(n, 1024)>>>();
}

void silenced() {
  k<<<1, 4096>>>(); // NOLINT(cuda-launch-block-limit)
}
