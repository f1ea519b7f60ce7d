// RUN: %check %s
__global__ void k() {}

void wholeWarps() {
  k<<<1, 96>>>();
  k<<<1, dim3(8, 4)>>>();
}

void oneThread() { k<<<1, 1>>>(); }

void partialWarp() {
  const int threads = 100;
  k<<<1, threads>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 100 threads is not a multiple of the warp size of 32; 28 lanes of its last warp will idle [cuda-launch-warp-multiple]
  // FIXED: const int threads = 96;
}

void oneLane() {
  k<<<1, 63>>>();
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} 1 lane of its
  // FIXED: k<<<1, 64>>>();
}

void dispatchOnTheCount(int threads) {
  switch (threads) {
  case 32: k<<<1, 32>>>(); break;
  case 16: k<<<1, 16>>>(); break;
  }
}

void roundedUp(int n) { k<<<1, (n + 31) / 32 * 32>>>(); }

void fittedToTheInput(int n) {
  int threads = 1;
  while (threads < n && threads < 256) threads *= 2;
  k<<<1, threads>>>();
}
