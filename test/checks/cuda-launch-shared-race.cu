// RUN: %check %s
#include <cooperative_groups.h>
#include <cub/cub.cuh>
namespace cg = cooperative_groups;

__global__ void reversed(int *p) {
  __shared__ int s[128];
  s[threadIdx.x] = p[threadIdx.x]; // stays with its line
  // FIXED: s[threadIdx.x] = p[threadIdx.x]; // stays with its line
  // FIXED-NEXT: __syncthreads();
  p[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
__global__ void refilled(int *p, int n) {
  __shared__ int tile[2][64];
  for (int first = 0; first < n; first += 128) {
    tile[threadIdx.y][threadIdx.x] = p[first];
    cg::this_thread_block().sync();
    p[first] = tile[1 - threadIdx.y][threadIdx.x];
  }
}
__device__ void fold(int *terms, int half) {
  if (threadIdx.x < half) terms[threadIdx.x] += terms[threadIdx.x + half];
}
__global__ void carved(int *p) {
  extern __shared__ char stage[];
  for (int half = blockDim.x / 2; half > 0; half /= 2) fold(reinterpret_cast<int *>(stage + 16), half);
}
__global__ void counted(int *p) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  if (p[threadIdx.x] > 0) atomicAdd(&count, 1);
}
template <bool Waits> __global__ void reused(int *p) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  const int first = Reduce(storage).Sum(p[threadIdx.x]);
  if (Waits) __syncthreads();
  p[threadIdx.x] = Reduce(storage).Sum(first);
}
__global__ void onlySome(int *p, int n) {
  __shared__ int s[128];
  if (threadIdx.x < n) {
    s[threadIdx.x] = 1;
    p[threadIdx.x] = s[n - 1 - threadIdx.x];
    // FIXED: s[threadIdx.x] = 1;
    // FIXED-NEXT: p[threadIdx.x] = s[n - 1 - threadIdx.x];
  }
}

void races(int *p, int n) {
  reversed<<<1, 128>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 127 writes s[127] and thread 0 reads it, with no barrier between; the result depends on which warp is faster [cuda-launch-shared-race]
  // CHECK: :[[@LINE+1]]:3: note: this launch reaches it too
  reversed<<<1, 64>>>(p);
  refilled<<<1, dim3(64, 2)>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: thread (0, 1) reads tile[0][0] in round 1 and thread (0, 0) writes it in round 2, with no barrier between, when 'n' is 512; the result depends on which warp is faster [cuda-launch-shared-race]
  carved<<<1, 256, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 64 writes byte 272 of 'stage' and thread 0 reads it, with no barrier between; the result depends on which warp is faster [cuda-launch-shared-race]
  counted<<<1, 64>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 writes 'count' and thread 32 updates it, with no barrier between; the result depends on which warp is faster [cuda-launch-shared-race]
  reused<false><<<1, 128>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 96 reads the storage 'storage' of a block-wide primitive and thread 0 writes it, with no barrier between; the result depends on which warp is faster [cuda-launch-shared-race]
  onlySome<<<1, 128>>>(p, 100);
  // CHECK: :[[@LINE-1]]:3: warning: thread 99 writes s[99] and thread 0 reads it, with no barrier between; the result depends on which warp is faster [cuda-launch-shared-race]
}

__global__ void agreed(int *p) {
  __shared__ int flag, count, first;
  if (p[threadIdx.x] < 0) flag = 1;
  atomicAdd(&count, 1);
  first = p[blockIdx.x];
  p[threadIdx.x] = first;
}
__global__ void oneFinder(int *p, int key) {
  __shared__ int found;
  if (p[threadIdx.x] == key) found = threadIdx.x;
}
__global__ void namedBarrier(int *p) {
  __shared__ int s[128];
  s[threadIdx.x] = 0;
  asm volatile("bar.sync 1, 128;");
  p[threadIdx.x] = s[127 - threadIdx.x];
}
__device__ void elsewhere();
__global__ void unseenCall(int *p) {
  __shared__ int s[128];
  s[threadIdx.x] = 0;
  elsewhere();
  p[threadIdx.x] = s[127 - threadIdx.x];
}
__global__ void pitched(int *p, int width, int pitch) {
  extern __shared__ int rows[];
  for (int x = threadIdx.x; x < width; x += blockDim.x) rows[threadIdx.y * pitch + x] = threadIdx.y;
}
void fine(int *p, int width, int pitch, int bytes) {
  reversed<<<1, 32>>>(p);
  refilled<<<1, dim3(64, 2)>>>(p, 128);
  reused<true><<<1, 128>>>(p);
  agreed<<<1, 128>>>(p);
  oneFinder<<<1, 128>>>(p, 7);
  namedBarrier<<<1, 128>>>(p);
  unseenCall<<<1, 128>>>(p);
  pitched<<<1, dim3(32, 4), bytes>>>(p, width, pitch);
}
