// RUN: %check %s --checks=cuda-risk-unbounded
#include <algorithm>
#include <cassert>
static __global__ void k() {}

void rowsInY(int rows) {
  k<<<dim3(1, (rows + 15) / 16), dim3(16, 16)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: nothing keeps grid.y within the sm_90 limit of 65535; the launch fails when 'rows' is over 1048560 [cuda-risk-unbounded]
}
void blockFromInput(int n) {
  k<<<1, n>>>();
  // CHECK: :[[@LINE-1]]:3: warning: nothing keeps the block within the sm_90 limit of 1024; the launch fails when 'n' is over 1024
}
void sharedFromInput(int n) {
  k<<<1, 32, n * sizeof(float)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} dynamic shared memory {{.*}} 'n' is over 12288
}
void clampThatIsOneTooHigh(int batch) {
  k<<<dim3(1, std::min(batch, 65536)), 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} 'batch' is over 65535
}

void xIsLargeEnough(int n) { k<<<n, 32>>>(); }
void clamped(int batch) { k<<<dim3(1, std::min(batch, 65535)), 32>>>(); }
void asserted(int batch) { assert(batch <= 65535); k<<<dim3(1, batch), 32>>>(); }
void returnsEarly(int batch) { if (batch > 65535) return; k<<<dim3(1, batch), 32>>>(); }
void inChunks(int batch) {
  for (int done = 0; done < batch; done += 65535) k<<<dim3(1, std::min(batch - done, 65535)), 32>>>();
}
static void guardedByItsCaller(int batch) { k<<<dim3(1, batch), 32>>>(); }
void caller(int batch) { if (batch < 1000) guardedByItsCaller(batch); }
void askedTheDevice(int batch) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  k<<<dim3(1, std::min(batch, device.maxGridSize[1])), device.maxThreadsPerBlock>>>();
}

__global__ void takesAnyShape();
void twoInputsFail(unsigned rows, unsigned width) {
  takesAnyShape<<<dim3(1, rows), width>>>();
  // CHECK: :[[@LINE-1]]:3: warning: nothing keeps the block within {{.*}} when 'width' is over 1024, and by grid.y when 'rows' is over 65535 [
}
