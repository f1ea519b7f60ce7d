// RUN: %check %s --host-only
__global__ void __cluster_dims__(2, 1, 1) paired() {}
__global__ void plain() {}

void fromTheKernel() {
  paired<<<4, 32>>>();
  paired<<<3, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x of 3 is not a multiple of the cluster size of 2; the kernel will not run [cuda-launch-cluster]
}

cudaError_t fromAnAttribute() {
  cudaLaunchAttribute cluster;
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim.x = 1;
  cluster.val.clusterDim.y = 4;
  cluster.val.clusterDim.z = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(3, 6);
  config.blockDim = 32;
  config.attrs = &cluster;
  config.numAttrs = 1;
  return cudaLaunchKernelEx(&config, plain);
  // CHECK: :[[@LINE-1]]:10: warning: grid.y of 6 is not a multiple of the cluster size of 4
}

__global__ void __cluster_dims__(16) wide() {}
__global__ void __cluster_dims__((4, 4, 1)) optedIn() {}
template <int Width> __global__ void __cluster_dims__(Width) sized() {}
__global__ void required() {}

void large() {
  wide<<<16, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: cluster of 16 blocks is over the limit of 8 with no opt-in
  cudaFuncSetAttribute(optedIn, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  optedIn<<<dim3(4, 4), 32>>>();
  optedIn<<<dim3(4, 5), 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.y of 5 is not a multiple of the cluster size of 4
  sized<4><<<6, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x of 6 is not a multiple of the cluster size of 4
}

void fromTheRuntime() {
  cudaFuncSetAttribute(required, cudaFuncAttributeRequiredClusterWidth, 2);
  required<<<3, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: grid.x of 3 is not a multiple of the cluster size of 2
}

__global__ void __launch_bounds__(128, 1, 2) atMostTwo() {}

template <int Blocks, class Kernel> cudaError_t inClustersOf(Kernel kernel, bool asks = true) {
  cudaLaunchAttribute cluster;
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {Blocks, 1, 1};
  cudaLaunchConfig_t config = {dim3(64), dim3(32)};
  config.attrs = &cluster;
  config.numAttrs = asks ? 1 : 0;
  return cudaLaunchKernelEx(&config, kernel);
  // CHECK: :[[@LINE-1]]:10: warning: cluster of 4 blocks is over the 2 that the __launch_bounds__ of 'atMostTwo' allow
}

void bounded() {
  inClustersOf<2>(atMostTwo);
  inClustersOf<2>(paired);
  inClustersOf<32>(plain, /*asks=*/false);
  inClustersOf<4>(atMostTwo);
}

cudaError_t differs() {
  cudaLaunchAttribute cluster;
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {4, 1, 1};
  cudaLaunchConfig_t config = {dim3(64), dim3(32), 0, nullptr, &cluster, 1};
  return cudaLaunchKernelEx(&config, paired);
  // CHECK: :[[@LINE-1]]:10: warning: the launch asks for a cluster of 4{{.*}}, and 'paired' declares 2
}

__global__ void __cluster_dims__(32) huge() {}
__global__ void __block_size__((32, 1, 1), (2, 1, 1)) countsClusters() {}

void others() {
  cudaFuncSetAttribute(huge, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  huge<<<32, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: cluster of 32 blocks is over the limit of 16, even with an opt-in
  countsClusters<<<3, 1>>>();
}
