// RUN: %check %s
#include <cstdlib>
#include <vector>
__global__ void store(int *p) { *p = 1; }
__global__ void ignore(int *p) {}
int table[4];
__managed__ int everywhere[4];

void onTheHost() {
  int local;
  store<<<1, 1>>>(&local);
  // CHECK: :[[@LINE-1]]:3: warning: 'store' dereferences 'p', which points to the host's stack; the GPU cannot reach that and the kernel will fault [cuda-launch-host-pointer]
  store<<<1, 1>>>(table);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} a host global
  store<<<1, 1>>>((int *)malloc(4));
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} memory from malloc
  store<<<1, 1>>>(new int);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} memory from new
  std::vector<int> numbers(4);
  store<<<1, 1>>>(numbers.data());
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} a std::vector's data
}

void reachable() {
  int local, *device, *registered = (int *)malloc(4);
  ignore<<<1, 1>>>(&local);
  cudaMalloc(&device, 4);
  store<<<1, 1>>>(device);
  store<<<1, 1>>>(everywhere);
  cudaHostRegister(registered, 4, cudaHostRegisterDefault);
  store<<<1, 1>>>(registered);
}

__global__ void byReference(int &result) { result = 1; }
void references(int *device) {
  int local;
  byReference<<<1, 1>>>(*device);
  byReference<<<1, 1>>>(local);
  // CHECK: :[[@LINE-1]]:3: warning: 'byReference' dereferences 'result', which points to the host's stack
}

__global__ void first(const char *text, char *out) { *out = *text; }
void literal(char *out) {
  first<<<1, 1>>>("text", out);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} a literal in host memory
}
