// RUN: %check %s
#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <vector>
__global__ void k() {}

static std::tuple<dim3, dim3> plan() { return {dim3(4), dim3(64, 64)}; }
void tuples() {
  const auto [grid, block] = plan();
  k<<<grid, block>>>(); // CHECK: :[[@LINE]]:3: warning: block of 4096
  int blocks = 0, threads = 2048;
  std::tie(blocks, threads) = std::make_tuple(4, 256);
  k<<<blocks, threads>>>();
  threads = 2048;
  std::tie(blocks, threads) = std::make_pair(4, 256);
  k<<<blocks, threads>>>();
}

void containers() {
  const std::array<int, 2> fixed{256, 2048};
  k<<<1, fixed[1]>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
  std::vector<int> sizes{256, 4096};
  for (int threads : sizes)
    k<<<1, threads>>>(); // CHECK: :[[@LINE]]:5: warning: block of 4096
}

void arithmetic(int n) {
  k<<<1, std::clamp(n, 32, 1024)>>>();
  k<<<1, std::min({4096, 2048, 8192})>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
  const int side = std::sqrt(2048.0);
  k<<<1, dim3(side, side)>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2025
  k<<<1, int(pow(2, 11))>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
  k<<<1, dim3(make_uint3(64, 32, 1))>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}

void writtenThroughTheLibrary(std::vector<int *> &slots) {
  int threads = 2048, other = 32;
  auto tied = std::tie(threads), second = std::tie(other);
  tied.swap(second);
  k<<<1, threads>>>();
  slots.push_back(&threads);
  threads = 2048;
  *slots.back() = 32;
  k<<<1, threads>>>();
}

void localAndUnnamedTypes(int n) {
  enum { most = 2048 };
  struct Item { int key; } *items;
  cudaMalloc(&items, sizeof(Item));
  k<<<1, min(n, most)>>>(); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
