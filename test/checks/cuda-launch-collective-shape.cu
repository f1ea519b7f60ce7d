// RUN: %check %s --host-only
#include <cub/cub.cuh>

template <int X, int Y = 1> __global__ void sum(int *p) {
  using Reduce = cub::BlockReduce<int, X, cub::BLOCK_REDUCE_WARP_REDUCTIONS, Y>;
  __shared__ typename Reduce::TempStorage storage;
  *p = Reduce(storage).Sum(1);
}
__global__ void scan(int *p) {
  using Scan = cub::BlockScan<int, 256>;
  __shared__ Scan::TempStorage storage;
  Scan(storage).InclusiveSum(1, *p);
}
__global__ void sumOfSome(int *p) {
  using Reduce = cub::BlockReduce<int, 1024>;
  __shared__ Reduce::TempStorage storage;
  *p = Reduce(storage).Sum(1, blockDim.x);
}
__global__ void sumOfEachRow(int *p) {
  using Reduce = cub::BlockReduce<int, 32>;
  __shared__ Reduce::TempStorage storage[4];
  p[threadIdx.y] = Reduce(storage[threadIdx.y]).Sum(1);
}

void wrong(int *p) {
  sum<256><<<1, 512>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'sum<256, 1>' uses a cub::BlockReduce for 256 threads in a block of 512 threads; its results are undefined [cuda-launch-collective-shape]
  // CHECK: :7:{{[0-9]+}}: note: the primitive is used here
  scan<<<1, dim3(16, 16)>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'scan' uses a cub::BlockScan for 256 threads in a block of 256 threads (16 x 16)
}

void fine(int *p, int threads) {
  sum<256><<<1, 256>>>(p);
  sum<16, 16><<<1, dim3(16, 16)>>>(p);
  sum<256><<<1, threads>>>(p);
  sumOfSome<<<1, 128>>>(p);
  sumOfEachRow<<<1, dim3(32, 4)>>>(p);
}
