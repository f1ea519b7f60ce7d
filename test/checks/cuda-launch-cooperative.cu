// RUN: %check %s
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ void meet() { cg::sync(cg::this_grid()); }
__global__ void waits() { cg::this_grid().sync(); }
__global__ void waitsInHelper() { meet(); }
__global__ void waitsIf(bool twoPhases) { if (twoPhases) meet(); }
__global__ void onlyCounts(int *p) { p[cg::this_grid().thread_rank()] = 0; }
__global__ void waitsForBlock() { cg::this_thread_block().sync(); }

void plain() {
  waits<<<4, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: 'waits' waits for the whole grid, and the launch is not cooperative; the kernel will abort [cuda-launch-cooperative]
  // CHECK-NEXT: :6:{{[0-9]+}}: note: it waits here
  waitsInHelper<<<4, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: 'waitsInHelper' waits for the whole grid
  cudaLaunchKernel((void *)waits, 4, 32, nullptr);
  // CHECK: :[[@LINE-1]]:3: warning: 'waits' waits for the whole grid
  waitsIf<<<4, 32>>>(true);
  // CHECK: :[[@LINE-1]]:3: warning: 'waitsIf' waits for the whole grid
}

void fine(int *p) {
  cudaLaunchCooperativeKernel((void *)waits, 4, 32, nullptr);
  waitsIf<<<4, 32>>>(false);
  onlyCounts<<<4, 32>>>(p);
  waitsForBlock<<<4, 32>>>();
}

void byAttribute() {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeCooperative;
  attribute.val.cooperative = 1;
  cudaLaunchConfig_t config = {4, 32, 0, nullptr, &attribute, 1};
  cudaLaunchKernelEx(&config, waits);
}
