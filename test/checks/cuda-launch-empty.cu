// RUN: %check %s
__global__ void k() {}

void roundedToZero() {
  const int n = 100;
  k<<<n / 256, 256>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 0, and each axis must be at least 1; the kernel will not run [cuda-launch-empty]
}

void unusedAxis() {
  k<<<1, dim3(32, 1, 0)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block.z is 0
}

void negative() {
  int blocks = -1;
  k<<<blocks, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is -1
}

void guarded(bool some) {
  const int blocks = some ? 4 : 0;
  if (blocks > 0) k<<<blocks, 32>>>();
}

struct Tensor { int rows; };
void nullFallback(const Tensor *t) { k<<<t ? t->rows : 0, 32>>>(); }
void runTimeValue(int n) { k<<<n / 256, 256>>>(); }
