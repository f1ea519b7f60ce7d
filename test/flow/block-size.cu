// RUN: %check %s --host-only
// __block_size__ takes the place of the launch's block.
__block_size__((256, 1, 1)) __global__ void fixed(float *v) {
  __shared__ float row[128];
  row[threadIdx.x] = v[0];
  v[1] = row[0];
}

void run(float *v) {
  fixed<<<64>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: in a block of 256 threads, 'fixed' indexes past the 512 bytes
}
