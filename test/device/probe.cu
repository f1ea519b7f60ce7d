#include "Probe.h"

namespace probe {

// Each kernel is given a null pointer, and so does nothing.
__global__ void plain(volatile int *) {}
__global__ void __launch_bounds__(256) bounded(volatile int *) {}

__global__ void withStatic(volatile int *data) {
  __shared__ int tile[4096];
  if (!data) return;
  tile[data[0]] = data[1];
  data[2] = tile[data[3]];
}

__global__ void hungry(volatile int *data) {
  constexpr int count = 100;
  if (!data) return;
  int held[count];
#pragma unroll
  for (int i = 0; i < count; ++i) held[i] = data[i];
#pragma unroll
  for (int i = 0; i < count; ++i) data[i] = held[count - 1 - i];
}

static auto functionOf(Kernel which) {
  return std::array{plain, bounded, withStatic, hungry}[static_cast<size_t>(which)];
}

Device device() {
  cudaDeviceProp p;
  if (cudaGetDeviceProperties(&p, 0) != cudaSuccess) return {};
  return {unsigned(10 * p.major + p.minor), p.sharedMemPerMultiprocessor, unsigned(p.regsPerMultiprocessor),
          unsigned(p.regsPerBlock), unsigned(p.maxThreadsPerMultiProcessor), unsigned(p.maxBlocksPerMultiProcessor)};
}

Use useOf(Kernel which) {
  cudaFuncAttributes attributes{};
  cudaFuncGetAttributes(&attributes, functionOf(which));
  return {unsigned(attributes.numRegs), attributes.sharedSizeBytes};
}

bool optIn(Kernel which, uint64_t bytes) {
  cudaFuncSetAttribute(functionOf(which), cudaFuncAttributeMaxDynamicSharedMemorySize, int(bytes));
  return cudaGetLastError() == cudaSuccess;
}

bool allowLargeClusters(Kernel which) {
  return cudaFuncSetAttribute(functionOf(which), cudaFuncAttributeNonPortableClusterSizeAllowed, 1) == cudaSuccess;
}

bool runs(Kernel which, Sizes grid, Sizes block, uint64_t sharedBytes, unsigned clusterX) {
  cudaLaunchAttribute cluster{cudaLaunchAttributeClusterDimension};
  cluster.val.clusterDim = {clusterX, 1, 1};
  const cudaLaunchConfig_t config{dim3(grid[0], grid[1], grid[2]), dim3(block[0], block[1], block[2]), sharedBytes,
                                  nullptr, &cluster, clusterX > 1};
  cudaLaunchKernelEx(&config, functionOf(which), nullptr);
  return cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
}

unsigned residentBlocks(Kernel which, uint64_t threads, uint64_t sharedBytes) {
  int blocks = -1;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, functionOf(which), int(threads), sharedBytes);
  return blocks;
}

bool syncHidesRejection() {
  plain<<<1, 4096>>>(nullptr); // NOLINT(cuda-launch-block-limit)
  const bool synced = cudaDeviceSynchronize() == cudaSuccess;
  return cudaGetLastError() != cudaSuccess && synced;
}

} // namespace probe
