// RUN: %check %s --checks=cuda-launch-unchecked-error --option=ErrorCheckScope=statement --option=ErrorCheckMacro=MUST
#include <cstdlib>
#define MUST(call) do { if (call) std::abort(); } while (0)
__global__ void k() {}

void run() {
  k<<<1, 32>>>(); // CHECK: :[[@LINE]]:3: warning: launch error is not read by the next statement
  k<<<2, 32>>>();
  if (cudaGetLastError()) std::abort();
}
// FIXED: k<<<1, 32>>>();
// FIXED-NEXT: MUST(cudaGetLastError());
