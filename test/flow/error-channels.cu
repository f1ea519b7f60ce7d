// RUN: %check %s --checks=cuda-launch-unchecked-error
#include <cstdlib>
#include <cuda.h>
#include <functional>
#include <memory>
#include <thread>
#include <vector>
#define TRY(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)
__global__ void k() {}

static void byTheDriver(CUfunction kernel) {
  cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, 0, 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read; only the result of cuLaunchKernel() tells
  // FIXED: if (CUresult launchError = cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, 0, 0, 0)) {
  TRY(cudaGetLastError());
}
void callsTheDriver(CUfunction kernel) { byTheDriver(kernel); TRY(cudaGetLastError()); }
CUresult returnsIt(CUfunction kernel) { return cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, 0, 0, 0); }

void inThreads() {
  std::vector<std::thread> workers;
  k<<<1, 32>>>();
  workers.emplace_back([] { k<<<2, 32>>>(); });
  // CHECK: :[[@LINE-1]]:29: warning: launch error is never read; it belongs to the thread that launches
  workers.emplace_back([] { k<<<3, 32>>>(); TRY(cudaGetLastError()); });
  TRY(cudaGetLastError());
}
void checkedByAnotherThread() {
  k<<<4, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read
  std::thread([] { TRY(cudaGetLastError()); }).join();
}

void queued() {
  std::vector<std::function<void()>> steps;
  steps.push_back([] { k<<<5, 32>>>(); });
  for (auto &step : steps) { step(); TRY(cudaGetLastError()); }
}

static void check(int *) { TRY(cudaGetLastError()); }
void cleanedUp() {
  int scope __attribute__((cleanup(check))) = 0;
  k<<<6, 32>>>();
}

struct Checked { explicit Checked(int blocks) { k<<<blocks, 32>>>(); } };
struct Forgotten { explicit Forgotten(int blocks) { k<<<blocks, 32>>>(); } };
// CHECK: :[[@LINE-1]]:53: warning: launch error is never read
void made() {
  auto first = std::make_unique<Checked>(7);
  TRY(cudaGetLastError());
  auto second = std::make_shared<Forgotten>(8);
}
