// RUN: %check %s --checks=cuda-launch-unchecked-error
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <tuple>
#define TRY(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)
#define CHECK_BY_NAME_ONLY(call) (void)(call)
__global__ void k() {}

void checked() { k<<<1, 32>>>(); TRY(cudaGetLastError()); }
void peeked() { k<<<1, 32>>>(); TRY(cudaPeekAtLastError()); }
cudaError_t returned() { k<<<1, 32>>>(); return cudaGetLastError(); }
void handedOut(cudaError_t *status) { k<<<1, 32>>>(); *status = cudaGetLastError(); }
void oneCheckForBoth() { k<<<1, 32>>>(); k<<<2, 32>>>(); TRY(cudaGetLastError()); }
void sameCondition(int n) { if (n) k<<<n, 32>>>(); if (n) TRY(cudaGetLastError()); }
void throwsInstead(bool bad) { k<<<1, 32>>>(); if (bad) throw std::runtime_error("bad"); TRY(cudaGetLastError()); }

static void verify() { TRY(cudaGetLastError()); }
void inHelper() { k<<<1, 32>>>(); verify(); }

struct Guard { ~Guard() { verify(); } };
void inDestructor() { Guard guard; k<<<1, 32>>>(); }

static void leftToCallers() { k<<<1, 32>>>(); }
void firstCaller() { leftToCallers(); verify(); }
void secondCaller() { leftToCallers(); verify(); }

void never() {
  k<<<3, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read; if the GPU rejects the launch, the program goes on with stale data [cuda-launch-unchecked-error]
  // FIXED: k<<<3, 32>>>();
  // FIXED-NEXT: TRY(cudaGetLastError());
}

void syncIsNoCheck() {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read; the checked cudaDeviceSynchronize() after it does not see a rejected launch
  TRY(cudaDeviceSynchronize());
}

void discarded() {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read
  // CHECK-NEXT: :[[@LINE+1]]:{{[0-9]+}}: note: this clears the error
  CHECK_BY_NAME_ONLY(cudaGetLastError());
  TRY(cudaGetLastError());
}

void earlyReturn(bool quick) {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is not read on every path
  if (quick) return;
  verify();
}

void needsBraces(bool wide) {
  if (wide)
    k<<<4, 32>>>();
  // CHECK: :[[@LINE-1]]:5: warning: launch error is never read
  // FIXED: if (wide) {
  // FIXED-NEXT: k<<<4, 32>>>();
  // FIXED-NEXT: TRY(cudaGetLastError());
  // FIXED-NEXT: }
}

static void oneCallerForgets() {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is
}
void remembers() { oneCallerForgets(); verify(); }
void forgets() { oneCallerForgets(); }
// CHECK-NEXT: :[[@LINE-1]]:18: note: 'forgets' does not check after this call

void lastRoundIsNotRead() {
  for (int round = 0; round < 1000; ++round) {
    const cudaError_t earlier = cudaGetLastError();
    TRY(earlier);
    k<<<1, 32>>>();
    // CHECK: :[[@LINE-1]]:5: warning: launch error is
  }
}

void ignored() {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch error is never read
  std::ignore = cudaGetLastError();
}

struct AtExit { std::function<void()> action; ~AtExit() { action(); } };
void inScopeGuard() { AtExit guard{[] { verify(); }}; k<<<1, 32>>>(); }
