// RUN: %check %s
__global__ void k() {}

void inAnInitialiser() {
  dim3 block = (16, 16);
  k<<<1, block>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the comma operator keeps only its last operand, so the block is 16 x 1; the kernel will run with too few threads [cuda-launch-comma-dim]
  // FIXED: dim3 block = dim3(16, 16);
}

void inTheLaunch() {
  k<<<(4, 4), 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} the grid is 4 x 1
  // FIXED: k<<<dim3(4, 4), 32>>>();
}

void onPurpose(int &launches) { k<<<(++launches, 4), 32>>>(); }
void constructed() { k<<<dim3(4, 4), dim3{16, 16}>>>(); }
