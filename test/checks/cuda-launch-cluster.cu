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
