// RUN: %check %s --host-only
// __block_size__ takes the place of the launch's block.
__block_size__((256, 1, 1)) __global__ void fixed(float *v) {
  __shared__ float row[128];
  row[threadIdx.x] = v[0]; __syncthreads();
  v[1] = row[0];
}

void run(float *v) {
  fixed<<<64>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: thread 128 of block 0 writes row[128], past the 512 bytes
}
