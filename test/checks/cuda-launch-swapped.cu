// RUN: %check %s
__global__ void k() {}

void namesAndDivision(int n) {
  const int threads = 256, blocks = (n + threads - 1) / threads;
  k<<<threads, blocks>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid and block are swapped: the block is a count divided by the grid, and each is named like the other; a large input will be rejected [cuda-launch-swapped]
  // FIXED: k<<<blocks, threads>>>();
}

void namesAndLimit() {
  const dim3 grid(100, 100), block(16, 16);
  k<<<block, grid>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid and block are swapped: a block of 10000 threads (100 x 100) is over
  // FIXED: k<<<grid, block>>>();
}

void namesAloneAreNotEnough() {
  const int threads = 64, blocks = 128;
  k<<<threads, blocks>>>();
}

void gridSizedFromTheBlocksAxis(int n) {
  const dim3 dimBlock(256), dimGrid((n + dimBlock.x - 1) / dimBlock.x);
  k<<<dimBlock, dimGrid>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid and block are swapped
}
