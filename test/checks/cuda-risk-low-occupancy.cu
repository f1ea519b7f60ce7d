// RUN: %check %s --checks=cuda-risk-low-occupancy
__global__ void k() {}

void run(int n) {
  k<<<n, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 32 threads fills at most 50% of the resident threads on sm_90; that may leave the GPU waiting on memory, though higher occupancy is not always faster [cuda-risk-low-occupancy]
  // CHECK-NEXT: note: a block of 64 threads would keep more resident
  k<<<n, 128, 40000>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 128 threads with 40000 bytes of shared memory fills at most 31%
  k<<<n, 256>>>();
  k<<<4, 32>>>();
}
