// RUN: %check %s --broken --checks=cuda-launch-*,cuda-risk-unguarded-tail
#include <absent/tensor.h>
__global__ void k(float *p) {}

void argumentDoesNotParse(absent::Tensor t) {
  k<<<1, 2048>>>(t.data<float>()); // CHECK: :[[@LINE]]:3: warning: block of 2048
  ABSENT_LAUNCH_CHECK();
}
void gridDoesNotParse(float *p) {
  k<<<ABSENT_BLOCKS, 2048>>>(p); // CHECK: :[[@LINE]]:3: warning: block of 2048
  ABSENT_LAUNCH_CHECK();
}
void blockDoesNotParse(float *p) {
  int threads = 2048;
  threads = absent::limit(threads);
  k<<<1, threads>>>(p);
  ABSENT_LAUNCH_CHECK();
}
cudaError_t spacedChevrons(float *p) {
  k << <1, 2048 >> >(p); // CHECK: :[[@LINE]]:3: warning: block of 2048
  cudaThreadSynchronize();
  return cudaGetLastError();
}
__global__ void whole(float *p) { __shared__ float tile[32]; tile[threadIdx.x] = static_cast<float>(*p); }
__global__ void partial(float *p) { __shared__ float tile[32]; ABSENT_GUARD(32); tile[threadIdx.x] = *p; }
cudaError_t onlyWholeKernelsAreTrusted(float *p) {
  partial<<<1, 64>>>(p);
  whole<<<1, 64>>>(p); // CHECK: :[[@LINE]]:3: warning: thread 32 of block 0 writes {{.*}}, past
  return cudaGetLastError();
}
__global__ void brokenIndex(float *p) { p[blockIdx.x ** blockDim.x + threadIdx.x] = 0; }
cudaError_t coordinatesHaveNoSize(float *p, int n) {
  brokenIndex<<<(n + 31) / 32, 32>>>(p);
  return cudaGetLastError();
}

__global__ void guardsThenBreaks(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  p[i] = 0;
  for (int k = 0; k < FROM_THE_BUILD; ++k) p[i] += k;
}
__global__ void mayHandleTheTail(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  p[i] = 0;
  for (int k = i; k < n; k += FROM_THE_BUILD) p[k] = 0;
}
cudaError_t truncates(float *p, int n) {
  guardsThenBreaks<<<n / 256, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 'n' divided by 256 and rounded down
  mayHandleTheTail<<<n / 256, 256>>>(p, n);
  return cudaGetLastError();
}

enum Widths { Lanes = ABSENT_LANES(0), Slots = Lanes + 8 };
__global__ void misnumbered(int *p) {
  __shared__ int slots[Slots];
  slots[threadIdx.x + Lanes] = 0;
}
void enumeratorThatDidNotParse(int *p) { misnumbered<<<1, 32>>>(p); if (cudaGetLastError()) __builtin_trap(); }
