// The groups that kernels commonly use.
#pragma once
#include "cuda_runtime.h"

namespace cooperative_groups {

struct thread_group {
  __device__ void sync() const;
  __device__ unsigned size() const, num_threads() const, thread_rank() const;
};
struct thread_block : thread_group {
  __device__ dim3 group_index() const, thread_index() const, group_dim() const,
      dim_threads() const;
};
struct grid_group : thread_group {
  __device__ bool is_valid() const;
  __device__ unsigned block_rank() const, num_blocks() const;
};
struct cluster_group : grid_group {
  __device__ dim3 dim_blocks() const;
  template <class T> __device__ T *map_shared_rank(T *, int) const {
    __builtin_trap();
  }
};
struct coalesced_group : thread_group {
  __device__ unsigned meta_group_rank() const, meta_group_size() const,
      ballot(int) const, any(int) const, all(int) const;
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
struct thread_block_tile : coalesced_group {};

__device__ thread_block this_thread_block();
__device__ grid_group this_grid();
__device__ cluster_group this_cluster();
__device__ coalesced_group coalesced_threads();
__device__ void sync(const thread_group &);
__device__ thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size>
__device__ thread_block_tile<Size> tiled_partition(const thread_group &) {
  __builtin_trap();
}

template <class T> struct plus {};
template <class T> struct less {};
template <class T> struct greater {};
template <class T, class Operation>
__device__ T reduce(const thread_group &, T, Operation) {
  __builtin_trap();
}

} // namespace cooperative_groups
