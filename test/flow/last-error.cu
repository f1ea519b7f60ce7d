// RUN: %check %s --checks=cuda-launch-unchecked-error --host-only
// Who takes the last error before the program can read it, and where a path ends.
#include <cstdlib>
#include <cub/cub.cuh>
#include <cuda.h>
#include <memory>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>
#define MUST(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)
__global__ void k() {}

void sortThrows(thrust::device_vector<int> &keys) {
  k<<<1, 32>>>();
  thrust::sort(keys.begin(), keys.end());
}

void sortOnTheHost(thrust::host_vector<int> &keys) {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read
  thrust::sort(keys.begin(), keys.end());
}

void copyDrops(thrust::device_vector<int> &keys) {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read
  thrust::host_vector<int> back = keys;
  // CHECK: :[[@LINE-1]]:{{.*}} note: this clears the error, and nothing reports it
  MUST(cudaGetLastError());
}

void cubReturns(void *room, size_t bytes, int *in, int *out) {
  k<<<1, 32>>>();
  MUST(cub::DeviceReduce::Sum(room, bytes, in, out, 9));
}

void cubIsIgnored(void *room, size_t bytes, int *in, int *out) {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read
  cub::DeviceReduce::Sum(room, bytes, in, out, 9);
  MUST(cudaGetLastError());
}

struct Checker { void operator()(int *) const { MUST(cudaGetLastError()); } };
void inADeleter(int *data) {
  std::unique_ptr<int, Checker> guard(data);
  k<<<1, 32>>>();
}

void failsAnyway() {
  k<<<1, 32>>>();
  exit(EXIT_FAILURE);
}

void endsWell() {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read
  exit(EXIT_SUCCESS);
  // CHECK: :[[@LINE-1]]:3: note: the program ends with success here
}

struct Reader {
  int done, count;
  virtual void advance();
  void run();
};
void Reader::run() {
  for (; done < count; advance())
    k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:5: warning: launch error is never read
}

void resultInDeadCode(bool flag) {
  if (flag && !flag)
    if (cuLaunchKernel(0, 1, 1, 1, 32, 1, 1, 0, 0, 0, 0) != CUDA_SUCCESS)
      std::abort();
}
