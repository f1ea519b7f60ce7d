// The groups that kernels commonly use.
#pragma once
#include "cuda_runtime.h"
#include "launchlint/declare.h"

// Programs rely on the toolkit's header to include these.
#include <cassert>
#include <cfloat>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <tuple>

namespace cooperative_groups {

struct thread_group {
  struct arrival_token {};
  __device__ arrival_token barrier_arrive() const;
  __device__ void barrier_wait(arrival_token = {}) const;
  __device__ void sync() const;
  __device__ unsigned size() const, num_threads() const, thread_rank() const;
};
struct thread_block : thread_group {
  __device__ unsigned size() const, num_threads() const, thread_rank() const;
  __device__ dim3 group_index() const, thread_index() const, group_dim() const,
      dim_threads() const;
};
struct __group_of_blocks : thread_group {
  __device__ bool is_valid() const;
  __device__ unsigned block_rank() const, num_blocks() const;
  __device__ dim3 group_dim() const, dim_blocks() const, block_index() const;
};
struct grid_group : __group_of_blocks {
  __device__ unsigned long long size() const, num_threads() const,
      thread_rank() const, block_rank() const, num_blocks() const;
  __device__ void sync() const;
};
struct cluster_group : __group_of_blocks {
  template <class T> __device__ T *map_shared_rank(T *, int) const {
    __builtin_trap();
  }
};
struct coalesced_group : thread_group {
  __device__ unsigned meta_group_rank() const, meta_group_size() const,
      ballot(int) const, any(int) const, all(int) const;
  template <class T> __device__ unsigned match_any(T) const {
    __builtin_trap();
  }
  template <class T> __device__ unsigned match_all(T, int &) const {
    __builtin_trap();
  }
  template <class T> __device__ T shfl(T, unsigned) const { __builtin_trap(); }
  template <class T> __device__ T shfl_up(T, unsigned) const {
    __builtin_trap();
  }
  template <class T> __device__ T shfl_down(T, unsigned) const {
    __builtin_trap();
  }
  template <class T> __device__ T shfl_xor(T, unsigned) const {
    __builtin_trap();
  }
};
template <unsigned Size, class Parent = void>
struct thread_block_tile : coalesced_group {
  thread_block_tile() = default;
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &) {}
  __device__ unsigned thread_rank() const, meta_group_rank() const,
      meta_group_size() const;
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};
template <unsigned MostThreads = 1024> struct block_tile_memory {};

__device__ thread_block this_thread_block();
template <unsigned N>
__device__ thread_block this_thread_block(block_tile_memory<N> &) {
  __builtin_trap();
}
__device__ thread_block_tile<1> this_thread();
__device__ grid_group this_grid();
__device__ cluster_group this_cluster();
__device__ coalesced_group coalesced_threads();
__device__ void sync(const thread_group &);
__device__ void sync(const grid_group &);
__device__ thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size, class Parent = void>
__device__ thread_block_tile<Size> tiled_partition(const thread_group &) {
  __builtin_trap();
}

LAUNCHLINT_ON_DEVICE(coalesced_group, labeled_partition, binary_partition)
LAUNCHLINT_ON_DEVICE(void, memcpy_async, wait, synchronize, invoke_one)
template <unsigned Stage> __device__ void wait_prior(const thread_group &) {
  __builtin_trap();
}

#define LAUNCHLINT_OPERATION(unused, name)                                     \
  template <class T> struct name {                                             \
    __device__ T operator()(T, T) const;                                       \
  };
LAUNCHLINT_EACH(LAUNCHLINT_OPERATION, , plus, less, greater, bit_and, bit_or,
                bit_xor)
#undef LAUNCHLINT_OPERATION
template <class T, class... Operation>
__device__ T inclusive_scan(const thread_group &, T, Operation...) {
  __builtin_trap();
}
template <class T, class... Operation>
__device__ T exclusive_scan(const thread_group &, T, Operation...) {
  __builtin_trap();
}
template <class T, class Operation>
__device__ T reduce(const thread_group &, T, Operation) {
  __builtin_trap();
}

} // namespace cooperative_groups
