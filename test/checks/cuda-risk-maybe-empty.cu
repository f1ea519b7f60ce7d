// RUN: %check %s --checks=cuda-risk-maybe-empty
#include <algorithm>
__global__ void k() {}

void emptyInput(int n) {
  const int blocks = (n + 255) / 256;
  k<<<blocks, 256>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 0 when 'n' is 0, and nothing guards the launch; the GPU will reject it [cuda-risk-maybe-empty]
  // FIXED: if (blocks > 0)
}
void unsignedZero(unsigned n) {
  k<<<1 + (n - 1) / 256, 256>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x wraps to 16777216 when 'n' is 0
}

void returnsEarly(int n) { if (n <= 0) return; k<<<(n + 255) / 256, 256>>>(); }
void tested(size_t n) { if (n > 0) k<<<(n + 255) / 256, 256>>>(); }
void floorOfOne(int n) { k<<<std::max(1, n / 256), 256>>>(); }
