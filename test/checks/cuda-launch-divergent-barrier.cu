// RUN: %check %s
__global__ void guarded(int *p, int n) {
  if (threadIdx.x < n) __syncthreads();
  __syncthreads();
}
__global__ void uneven(int *p, int rows, int n) {
  for (int row = 0; row < rows; ++row)
    for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads();
}
__global__ void leaves(int *p, int n) {
  if (threadIdx.x >= n) return;
  __syncthreads();
  __syncthreads();
}
__global__ void byData(int *p) {
  if (p[threadIdx.x]) __syncthreads();
  __syncthreads();
}

void diverge(int *p) {
  guarded<<<1, 128>>>(p, 64);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 waits at a barrier, and thread 64 passes it by and waits at another; the block will hang or get out of step [cuda-launch-divergent-barrier]
  uneven<<<1, 128>>>(p, 2, 10048);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 waits at a barrier in round (1, 79), and thread 64 passes it by and waits at the same one in round (2, 1); the block will hang or get out of step [cuda-launch-divergent-barrier]
}

void fine(int *p, int rows, int n) {
  guarded<<<1, 128>>>(p, 128);
  uneven<<<1, 128>>>(p, 2, 1280);
  uneven<<<1, 128>>>(p, 1, 10048);
  uneven<<<1, 128>>>(p, rows, n);
  leaves<<<1, 128>>>(p, 64);
  byData<<<1, 128>>>(p);
}
