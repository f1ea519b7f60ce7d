// RUN: %check %s
__global__ void wide(float *v) { reinterpret_cast<float4 *>(v)[threadIdx.x] = make_float4(0, 0, 0, 0); }
__global__ void carved(double *out, int flags) {
  extern __shared__ char stage[];
  double *sums = reinterpret_cast<double *>(stage + flags);
  sums[threadIdx.x] = 0;
}

void offset() {
  float *v;
  cudaMalloc(&v, 4096);
  wide<<<1, 32>>>(v + 4);
  wide<<<1, 32>>>(v + 1);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 writes v[0], as a type that needs an address divisible by 16, and that one leaves 4; the kernel will fail with a misaligned address [cuda-launch-misaligned]
}
void sections(double *out) {
  carved<<<1, 32, 1024>>>(out, 16);
  carved<<<1, 32, 1024>>>(out, 12);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 writes 8 bytes at offset 12 of 'stage', as a type that needs an address divisible by 8, and that one leaves 4; the kernel will fail with a misaligned address [cuda-launch-misaligned]
}

void inputsSuit(float *v, int skipped) { wide<<<1, 32>>>(v + skipped); }
