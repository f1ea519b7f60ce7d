// RUN: %check %s --option=Resources=%S/Inputs/ptxas.log
__global__ void hungry(int *p) { *p = 0; }
// FIXED: __global__ void __launch_bounds__(1024) hungry(int *p)
__global__ void modest(int *p) { *p = 0; }
__global__ void unlisted(int *p) { *p = 0; }

void run(int *p) {
  hungry<<<1, 512>>>(p);
  modest<<<1, 1024>>>(p);
  unlisted<<<1, 1024>>>(p);
  hungry<<<1, 1024>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: block of 1024 threads at 104 registers each takes 106496 registers, over the sm_90 limit of 65536; the kernel will not run [cuda-launch-registers]
}
