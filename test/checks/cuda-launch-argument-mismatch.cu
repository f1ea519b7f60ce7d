// RUN: %check %s
#include <vector>
__global__ void scale(float *p, float factor, size_t n) {}

void right(float *p, float factor, size_t n) {
  void *arguments[] = {&p, &factor, &n};
  cudaLaunchKernel((void *)scale, 1, 32, arguments, 0, 0);
}

void tooFew(float *p, float factor) {
  void *arguments[] = {&p, &factor};
  cudaLaunchKernel((void *)scale, 1, 32, arguments, 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: the argument array has 2 of the 3 entries that 'scale' takes; the kernel will get a wrong value [cuda-launch-argument-mismatch]
}

void otherSize(float *p, float factor, int n) {
  void *arguments[] = {&p, &factor, &n};
  cudaLaunchKernel((void *)scale, 1, 32, arguments, 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: entry 2 of the argument array points to 'n' of type 'int'
}

void otherKind(float *p, int factor, size_t n) {
  void *arguments[] = {&p, &factor, &n};
  cudaLaunchKernel((void *)scale, 1, 32, arguments, 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: entry 1 of the argument array points to 'factor' of type 'int'
}

void unknownArray(void **arguments) { cudaLaunchKernel((void *)scale, 1, 32, arguments, 0, 0); }

void otherHolders(float *p, float factor, int n) {
  void *lone = &p, *unfilled[3] = {&p, &factor};
  cudaLaunchKernel((void *)scale, 1, 32, &lone, 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: the argument array has 1 of the 3 entries
  cudaLaunchKernel((void *)scale, 1, 32, unfilled, 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: the argument array has 2 of the 3 entries
  std::vector<void *> listed{&p, &factor, &n};
  cudaLaunchKernel((void *)scale, 1, 32, listed.data(), 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: entry 2 of the argument array
}
