// RUN: %check %s --arch=sm_13
__global__ void k() {}

void run() {
  k<<<1, 512>>>();
  k<<<1, dim3(32, 32)>>>(); // CHECK: :[[@LINE]]:3: warning: block of 1024 threads (32 x 32) is over the sm_13 limit of 512
  k<<<dim3(1, 1, 2), 32>>>(); // CHECK: :[[@LINE]]:3: warning: grid.z of 2 is over the sm_13 limit of 1
}
