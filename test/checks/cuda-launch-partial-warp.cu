// RUN: %check %s
#include <cooperative_groups.h>
__device__ float warpSum(float v) {
  for (int step = 16; step > 0; step /= 2) v += __shfl_down_sync(0xffffffff, v, step);
  return v;
}
__global__ void summed(float *p, int n) {
  if (threadIdx.x >= n) return;
  const float sum = warpSum(p[threadIdx.x]);
  if (threadIdx.x % 32 == 0) atomicAdd(p, sum);
}
template <int Width> __global__ void tiles(float *p) {
  const auto tile = cooperative_groups::tiled_partition<Width>(cooperative_groups::this_thread_block());
  if (tile.shfl_xor(p[threadIdx.x], Width / 2) > 0) p[threadIdx.x] = 0;
}
__global__ void discards(float *p, int n) {
  if (threadIdx.x >= n) return;
  const float next = __shfl_down_sync(__activemask(), p[threadIdx.x], 1);
  p[threadIdx.x] = threadIdx.x + 1 < n ? next : 0;
}
__global__ void segments(float *p) { p[threadIdx.x] = __shfl_xor_sync(0xffff, p[threadIdx.x], 4, 8); }

void partial(float *p) {
  summed<<<1, 48>>>(p, 48);
  // CHECK: :[[@LINE-1]]:3: warning: thread 32 shuffles a value from lane 16, which a block of 48 lacks; the result is undefined [cuda-launch-partial-warp]
  summed<<<1, 64>>>(p, 40);
  // CHECK: :[[@LINE-1]]:3: warning: thread 32 shuffles a value from lane 16, which is not taking part; the result is undefined [cuda-launch-partial-warp]
  tiles<32><<<1, 16>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 shuffles a value from lane 16, which a block of 16 lacks; the result is undefined [cuda-launch-partial-warp]
  summed<<<1, 48>>>(p, 48); // NOLINT(cuda-launch-warp-multiple)
}

void fine(float *p, int n, int threads) {
  summed<<<1, 64>>>(p, 64);
  summed<<<1, threads>>>(p, n);
  discards<<<1, 64>>>(p, 40);
  tiles<16><<<1, 16>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: block of 16 threads is not a multiple of the warp size of 32; 16 lanes of its last warp will idle [cuda-launch-warp-multiple]
  segments<<<1, 16>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: block of 16 threads is not a multiple of the warp size of 32; 16 lanes of its last warp will idle [cuda-launch-warp-multiple]
}
