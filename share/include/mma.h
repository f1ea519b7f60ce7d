// A warp's matrix multiplication.
#pragma once
#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
} // namespace experimental

template <class T> struct Stored {
  typedef T Type;
};
template <> struct Stored<precision::tf32> {
  typedef float Type;
};
template <> struct Stored<experimental::precision::u4> {
  typedef int Type;
};
template <> struct Stored<experimental::precision::s4> {
  typedef int Type;
};
template <> struct Stored<experimental::precision::b1> {
  typedef int Type;
};

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  typedef typename Stored<T>::Type element_type;
  // Each of a warp's 32 threads holds a share.
  enum {
    num_elements = (__is_same(Use, matrix_b) ? K : M) *
                   (__is_same(Use, matrix_a) ? K : N) / 32,
    num_storage_elements = num_elements
  };
  element_type x[num_elements];
};

#define LAUNCHLINT_ON_FRAGMENT(unused, name)                                   \
  template <class... Arguments> __device__ void name(Arguments &&...) {        \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_ON_FRAGMENT, , fill_fragment, load_matrix_sync,
                store_matrix_sync, mma_sync, bmma_sync)
#undef LAUNCHLINT_ON_FRAGMENT
__device__ float __float_to_tf32(float);

} // namespace wmma
} // namespace nvcuda
