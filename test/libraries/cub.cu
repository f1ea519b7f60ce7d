// RUN: %parses %s
// A block's collectives, and an algorithm that sizes its own workspace.
#include <cub/cub.cuh>

template <int Threads> __global__ void largest(const float *values, float *result) {
  using Load = cub::BlockLoad<float, Threads, 4, cub::BLOCK_LOAD_TRANSPOSE>;
  using Reduce = cub::BlockReduce<float, Threads>;
  __shared__ union {
    typename Load::TempStorage load;
    typename Reduce::TempStorage reduce;
  } storage;
  float mine[4];
  Load(storage.load).Load(values, mine);
  result[blockIdx.x] = Reduce(storage.reduce).Reduce(mine, cub::Max());
}

void run(float *values, float *spare, int count) {
  cub::DoubleBuffer<float> keys(values, spare);
  size_t bytes = 0;
  CubDebugExit(cub::DeviceRadixSort::SortKeys(nullptr, bytes, keys, count));
  largest<128><<<1, 128>>>(keys.Current(), keys.Alternate());
}
