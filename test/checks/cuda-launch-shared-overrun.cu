// RUN: %check %s
__global__ void staged(float *p) {
  extern __shared__ float stage[];
  stage[threadIdx.x] = p[threadIdx.x];
}
__global__ void tiled(float *p) {
  __shared__ float tile[128];
  tile[threadIdx.x] = p[threadIdx.x];
}
__global__ void guarded(float *p) {
  __shared__ float tile[128];
  if (threadIdx.x < 128) tile[threadIdx.x] = p[threadIdx.x];
}

void enough(float *p) {
  staged<<<1, 256, 256 * sizeof(float)>>>(p);
  tiled<<<1, 128>>>(p);
  guarded<<<1, 256>>>(p);
}

void tooLittle(float *p) {
  staged<<<1, 256>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'staged' uses extern __shared__ memory and the launch gives it 0 bytes; it will access memory out of bounds [cuda-launch-shared-overrun]
  staged<<<1, 256, 256>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 256 bytes of dynamic shared memory are too few for 'staged' in a block of 256 threads
  tiled<<<1, 256>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: in a block of 256 threads, 'tiled' indexes past the 512 bytes of __shared__ 'tile'
  // CHECK-NEXT: :8:{{[0-9]+}}: note: the kernel accesses it here
}

void elementsForBytes(float *p, int threads) {
  staged<<<1, threads, threads>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: the launch gives 32 bytes of dynamic shared memory when 'threads' is 32, and 'staged' uses at least 128
}

__global__ void square(float *p) { __shared__ float tile[16][16]; tile[threadIdx.y][threadIdx.x] = *p; }
__global__ void flattened(float *p) { __shared__ float tile[16][16]; tile[0][threadIdx.x] = *p; }
void rows(float *p) {
  square<<<1, dim3(16, 16)>>>(p);
  flattened<<<1, 256>>>(p);
  square<<<1, dim3(32, 8)>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} indexes past the end of a row of __shared__ 'tile'
}
