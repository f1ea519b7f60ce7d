// RUN: %check %s
__global__ void sum(float *p) {
  __shared__ float terms[1024];
  terms[threadIdx.x] = p[threadIdx.x];
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) terms[threadIdx.x] += terms[threadIdx.x + half];
  }
  if (threadIdx.x == 0) *p = terms[0];
}
__global__ void carefulSum(float *p) {
  __shared__ float terms[1024];
  terms[threadIdx.x] = p[threadIdx.x];
  for (unsigned left = blockDim.x; left > 1; left = (left + 1) / 2) {
    __syncthreads();
    const unsigned half = (left + 1) / 2;
    if (threadIdx.x + half < left) terms[threadIdx.x] += terms[threadIdx.x + half];
  }
  if (threadIdx.x == 0) *p = terms[0];
}

void run(float *p) {
  sum<<<1, 256>>>(p);
  carefulSum<<<1, 192>>>(p);
  sum<<<1, 192>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'sum' folds shared memory by halving, and a block of 192 threads is no power of two; the result will be wrong [cuda-launch-reduction-shape]
  // CHECK-NEXT: :7:{{[0-9]+}}: note: here 3 terms are left, and 2 are folded
}

__global__ void warpFinishes(float *p) {
  __shared__ float terms[1024];
  terms[threadIdx.x] = p[threadIdx.x];
  for (unsigned half = blockDim.x / 2; half > 32; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) terms[threadIdx.x] += terms[threadIdx.x + half];
  }
  __syncthreads();
  if (threadIdx.x < 32) atomicAdd(p, terms[threadIdx.x] + terms[threadIdx.x + 32]);
}

void runWithWarp(float *p) {
  warpFinishes<<<1, 512>>>(p);
  warpFinishes<<<1, 384>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'warpFinishes' folds shared memory by halving
  // CHECK-NEXT: note: here 48 terms are left, and 64 are folded
}
