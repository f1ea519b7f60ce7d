// RUN: %check %s
// Each quiet launch has a twin that shows what keeps it quiet.
#define NDEBUG
#include <cassert>
#include <cstdlib>
#include <cstring>
#define BLOCK 256
void require(bool holds);
void configure(const void *kernel, int bytes);

__global__ void scale(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] *= 2;
}
struct Plan { int rows; };

void asserted(float *v, int n, const Plan *plan) {
  assert(n > 0 && n % BLOCK == 0);
  scale<<<n / BLOCK, BLOCK>>>(v, n);
  assert(!(plan->rows & 127) && "whole blocks");
  scale<<<plan->rows / 128, 128>>>(v, plan->rows);
}
void assertedOtherwise(float *v, int n) {
  assert(n > 0);
  scale<<<n / BLOCK, BLOCK>>>(v, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 'n' divided by 256 and rounded down
}
void required(float *v, int n) {
  require(n % 512 == 0);
  scale<<<n / 256, 256>>>(v, n);
}
void tailOnTheHost(float *v, int n) {
  const int blocks = n / 256;
  scale<<<blocks, 256>>>(v, n);
  for (int i = blocks * 256; i < n; i++) v[i] *= 2;
}
void roundedUpElsewhere(float *v, int n) {
  scale<<<n / 256 + (n % 256 != 0), 256>>>(v, n);
  scale<<<n / 256, 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is 'n' divided by 256 and rounded down
}
__global__ void withTail(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] *= 2;
  if (i < n % blockDim.x) v[n - 1 - i] *= 2;
}
void tailInTheKernel(float *v, int n) { withTail<<<n / 256, 256>>>(v, n); }

__global__ void fill(float *v) { v[threadIdx.x] = 0; }
void probes(float *v) {
  for (int threads = 4096; threads > 32; threads /= 2) {
    fill<<<1, threads>>>(v);
    if (cudaGetLastError() == cudaSuccess) break;
  }
  for (int threads = 8192; threads > 1024; threads /= 2) {
    fill<<<1, threads>>>(v);
    // CHECK: :[[@LINE-1]]:5: warning: block of 2048 threads
    if (cudaGetLastError() == cudaSuccess) break;
  }
}
void asksForOccupancy(float *v) {
  int blocks, threads;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, fill, 2048, 0);
  if (blocks > 0) fill<<<1, 2048>>>(v);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, fill, 0, 8);
  fill<<<1, dim3(threads, 128)>>>(v);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, fill);
  fill<<<1, dim3(threads, 128)>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: block of at least 4096 threads
}
void axesThroughAPointer(float *v) {
  dim3 block(0, 0, 0);
  for (int axis = 0; axis < 3; axis++) (&block.x)[axis] = 16;
  fill<<<1, block>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: block of 4096 threads (16 x 16 x 16)
}

template <int> __global__ void staged(float *v) { v[0] = 0; }
void optsIn(float *v) {
  configure((const void *)staged<0>, 65536);
  staged<0><<<1, 32, 65536>>>(v);
  cudaFunction_t handle;
  cudaGetFuncBySymbol(&handle, (const void *)staged<1>);
  cudaFuncSetAttribute(staged<2>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20);
  staged<2><<<1, 32, 65536>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: 65536 bytes of shared memory are over the sm_90 limit of 49152 with no opt-in
}

float table[32];
void registers() { cudaHostRegister(table, sizeof table, 0); }
void hostMemory(const char *mode) {
  fill<<<1, 32>>>(table);
  float local[32], other[32];
  cudaPointerAttributes kind;
  cudaPointerGetAttributes(&kind, local);
  if (kind.devicePointer) fill<<<1, 32>>>(local);
  float *chosen = other;
  if (!strcmp(mode, "gpu")) cudaMalloc(&chosen, sizeof other);
  if (!strcmp(mode, "gpu")) fill<<<1, 32>>>(chosen);
  if (!strcmp(mode, "both")) fill<<<1, 32>>>(chosen);
  // CHECK: :[[@LINE-1]]:30: warning: 'fill' dereferences 'v', which points to the host's stack
}

__global__ void exits(float *v) {
  __shared__ float row[32];
  if (threadIdx.x >= 32) asm volatile("exit;");
  row[threadIdx.x] = v[0];
  v[1] = row[0];
}
void surplusThreadsExit(float *v) { exits<<<1, 64>>>(v); }
