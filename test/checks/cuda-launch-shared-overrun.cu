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
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 writes stage[0], past the 0 bytes of dynamic shared memory that the launch gives; the kernel will access memory out of bounds [cuda-launch-shared-overrun]
  staged<<<1, 256, 256>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 64 of block 0 writes stage[64], past the 256 bytes of dynamic shared memory
  tiled<<<1, 256>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 128 of block 0 writes tile[128], past the 512 bytes of the __shared__ variable
  // CHECK-NEXT: :8:{{[0-9]+}}: note: the kernel accesses it here
}

void elementsForBytes(float *p, int threads) {
  staged<<<1, threads, threads>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: thread 8 of block 0 writes stage[8], past the 32 bytes of dynamic shared memory that the launch gives, when 'threads' is 32
}

__global__ void square(float *p) { __shared__ float tile[16][16]; tile[threadIdx.y][threadIdx.x] = *p; }
__global__ void flattened(float *p) { __shared__ float tile[16][16]; tile[0][threadIdx.x] = *p; }
void rows(float *p) {
  square<<<1, dim3(16, 16)>>>(p);
  flattened<<<1, 256>>>(p);
  square<<<1, dim3(32, 8)>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} at column 16 of a row of 16; threads will share elements
}

__global__ void modes(float *p, int mode) {
  __shared__ float boxes[64 * 5];
  if (mode == 1) boxes[threadIdx.x * 6] = *p;
  else boxes[threadIdx.x * 5] = *p;
}
void inOneMode(float *p, int mode) {
  modes<<<1, 64>>>(p, mode);
  // CHECK: :[[@LINE-1]]:3: warning: thread 54 of block 0 writes boxes[324], {{.*}} when 'mode' is 1
}
void inTheOther(float *p, int mode) { if (mode != 1) modes<<<1, 64>>>(p, mode); }
