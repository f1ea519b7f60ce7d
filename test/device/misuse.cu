#include "Misuse.h"

#include <algorithm>
#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cuda.h>
#include <thread>

// NOLINTBEGIN(cuda-*)
namespace probe {

static __global__ void idle() {}

static Heard heard(bool resultFailed) { return {resultFailed, cudaGetLastError() != cudaSuccess}; }

// Looked up at run time, so that the tests link where there is no driver.
template <class Function> static Function *driver(const char *name) {
  void *found = nullptr;
  cudaGetDriverEntryPointByVersion(name, &found, 12000, cudaEnableLegacyStream);
  return reinterpret_cast<Function *>(found);
}

static CUfunction idleHandle() {
  CUfunction handle = nullptr;
  cudaGetFuncBySymbol(&handle, reinterpret_cast<void *>(idle));
  return handle;
}

Heard launchThroughDriver(unsigned threads) {
  const CUfunction kernel = idleHandle();
  return heard(driver<decltype(cuLaunchKernel)>("cuLaunchKernel")(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, nullptr,
                                                                  nullptr) != CUDA_SUCCESS);
}

Heard launchExThroughDriver(unsigned threads) {
  const CUfunction kernel = idleHandle();
  const CUlaunchConfig config{1, 1, 1, threads, 1, 1};
  return heard(driver<decltype(cuLaunchKernelEx)>("cuLaunchKernelEx")(&config, kernel, nullptr, nullptr) != CUDA_SUCCESS);
}

Heard launchInOtherThread(unsigned threads) {
  bool failed = false;
  std::thread([&] { failed = cudaLaunchKernel(idle, 1, threads, nullptr) != cudaSuccess; }).join();
  return heard(failed);
}

static cudaError_t addNode(cudaGraphNode_t &node, unsigned threads) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  const cudaKernelNodeParams params{reinterpret_cast<void *>(idle), 1, threads};
  return cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
}

Heard addGraphNode(unsigned threads) {
  cudaGraphNode_t node;
  return heard(addNode(node, threads) != cudaSuccess);
}

bool setsGraphNode(unsigned gridY) {
  cudaGraphNode_t node;
  addNode(node, 32);
  const cudaKernelNodeParams params{reinterpret_cast<void *>(idle), dim3(1, gridY), 32};
  return !heard(cudaGraphKernelNodeSetParams(node, &params) != cudaSuccess).ByResult;
}

static __global__ void meet() { cooperative_groups::this_grid().sync(); }

bool waitsForGrid(bool cooperatively) {
  if (cooperatively)
    cudaLaunchCooperativeKernel(meet, 4, 32, nullptr);
  else
    meet<<<4, 32>>>();
  return cudaDeviceSynchronize() == cudaSuccess;
}

Capture captureLaunch(bool streamBlocks, bool onDefaultStream) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, streamBlocks ? cudaStreamDefault : cudaStreamNonBlocking);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  idle<<<1, 32, 0, onDefaultStream ? nullptr : stream>>>();
  const bool accepted = cudaGetLastError() == cudaSuccess;
  cudaGraph_t graph;
  const bool finished = cudaStreamEndCapture(stream, &graph) == cudaSuccess;
  size_t nodes = 0;
  if (finished) cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaStreamDestroy(stream);
  cudaGetLastError();
  return {accepted, finished, nodes};
}

__managed__ int outcome;

static __global__ void sum() {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage storage;
  const int total = Reduce(storage).Sum(1);
  if (threadIdx.x == 0) atomicMax(&outcome, total);
}

static __global__ void scan() {
  using Scan = cub::BlockScan<int, 256>;
  __shared__ Scan::TempStorage storage;
  int prefix;
  Scan(storage).InclusiveSum(1, prefix);
  if (threadIdx.x + 1 == blockDim.x && threadIdx.y + 1 == blockDim.y) outcome = prefix;
}

static int outcomeOf(void (*kernel)(), Sizes block) {
  outcome = 0;
  kernel<<<1, dim3(block[0], block[1], block[2])>>>();
  return cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess ? outcome : -1;
}

int sumOfOnes(Sizes block) { return outcomeOf(sum, block); }
int largestPrefixOfOnes(Sizes block) { return outcomeOf(scan, block); }

} // namespace probe
// NOLINTEND(cuda-*)
