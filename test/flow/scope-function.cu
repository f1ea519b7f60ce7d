// RUN: %check %s --checks=cuda-launch-unchecked-error --option=ErrorCheckScope=function
// FIXED: #include <{{c?}}stdio
__global__ void k() {}

static void inner() {
  k<<<1, 32>>>(); // CHECK: :[[@LINE]]:3: warning: launch error is not read in this function
  // FIXED: if (cudaError_t launchError = cudaPeekAtLastError())
}
cudaError_t outer() {
  inner();
  k<<<2, 32>>>();
  k<<<3, 32>>>();
  return cudaGetLastError();
}
