// RUN: %check %s
#include <cuda.h>
__global__ void k(float *p, int n) {}

void add(cudaGraph_t graph, cudaGraphExec_t running, float *p, int n) {
  void *arguments[] = {&p, &n};
  cudaKernelNodeParams params = {};
  params.func = (void *)k;
  params.gridDim = dim3(4);
  params.blockDim = dim3(256);
  params.kernelParams = arguments;
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);

  params.blockDim = dim3(2048);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  // CHECK: :[[@LINE-1]]:3: warning: block of 2048 threads {{.*}} [cuda-launch-block-limit]
  params.blockDim = dim3(256);
  params.gridDim = dim3(1, 65536);
  cudaGraphKernelNodeSetParams(node, &params);
  // CHECK: :[[@LINE-1]]:3: warning: grid.y of 65536 {{.*}} [cuda-launch-grid-limit]
  void *tooFew[] = {&p};
  params.gridDim = dim3(4);
  params.kernelParams = tooFew;
  cudaGraphExecKernelNodeSetParams(running, node, &params);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-launch-argument-mismatch]
}

void driver(CUgraph graph, CUfunction kernel) {
  CUDA_KERNEL_NODE_PARAMS params = {kernel, 4, 1, 1, 64, 64, 1};
  CUgraphNode node;
  cuGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  // CHECK: :[[@LINE-1]]:3: warning: block of 4096 threads (64 x 64)
  CUlaunchConfig config = {4, 0, 1, 256, 1, 1};
  cuLaunchKernelEx(&config, kernel, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:3: warning: grid.y is 0{{.*}} [cuda-launch-empty]
}
