// RUN: %check %s
#include <algorithm>
__global__ void k() {}
void unknownCode(int *);
void unknownCode();

void fieldWrites() {
  dim3 block;
  block.x = 64;
  dim3 copy = block;
  copy.y = 32;
  k<<<1, block>>>();
  k<<<1, copy>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048 threads (64 x 32)
}
void overwritten() { int threads = 2048; threads /= 4; k<<<1, threads>>>(); }
void correlated(bool wide) {
  int x = 32, y = 8;
  if (wide) { x = 8; y = 64; }
  k<<<1, dim3(x, y)>>>();
}
void oneBranch(bool wide) {
  k<<<1, wide ? 2048 : 256>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
void excludedByTheCondition(int mode) {
  const int threads = mode > 2 ? 2048 : 256;
  if (mode < 2) k<<<1, threads>>>();
}
void fallThrough(int mode) {
  int threads = 512;
  switch (mode) {
  case 0: threads *= 2;
  case 1: threads *= 2;
  }
  k<<<1, threads>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
void sweep() {
  for (int threads = 32; threads <= 1024; threads *= 2) k<<<1, threads>>>();
  for (int threads = 32; threads <= 2048; threads *= 2)
    k<<<1, threads>>>(); // CHECK: :[[@LINE]]:5: warning: block of 2048
}
void table() {
  const int sizes[] = {256, 4096};
  for (int threads : sizes)
    k<<<1, threads>>>(); // CHECK: :[[@LINE]]:5: warning: block of 4096
}
void narrowed() { k<<<1, (unsigned char)(2048 + 64)>>>(); }
void escaped() { int threads = 2048; unknownCode(&threads); k<<<1, threads>>>(); }
void throughAReference() { int threads = 2048; int &same = threads; same = 64; k<<<1, threads>>>(); }
int setting = 2048;
void writableGlobal() { unknownCode(); k<<<1, setting>>>(); }
void deadCode() { if (sizeof(int) == 1) k<<<1, 2048>>>(); }
void deviceLimit() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  k<<<1, std::min(4096, device.maxThreadsPerBlock)>>>();
}
void timingLoopLeavesBudgetForTheSweep() {
  const int sizes[] = {32, 64, 128, 256, 512, 1024, 32, 64, 128, 256, 512, 2048};
  for (int threads : sizes)
    for (int repeat = 0; repeat < 1000; ++repeat)
      k<<<1, threads>>>(); // CHECK: :[[@LINE]]:7: warning: block of 2048
}
void countedLoopThatChangesTheSize() {
  int threads = 0;
  for (int repeat = 0; repeat < 33; ++repeat) threads += 32;
  k<<<1, threads>>>(); // CHECK: :[[@LINE]]:3: warning: block of 1056
}
void doubledUpToABound(int n) {
  int fits = 32, tooMany = 32;
  while (fits < n && fits < 1024) fits *= 2;
  k<<<1, fits>>>();
  while (tooMany < n && tooMany <= 1024) tooMany *= 2;
  k<<<1, tooMany>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
