// cuda::std, which is the host's standard library here. Its constexpr functions
// work in kernels too.
#pragma once
#include "../cuda_runtime.h"
#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>
#if __cplusplus >= 201703L
#include <optional>
#endif
#if __cplusplus >= 202002L
#include <bit>
#include <span>
#endif

namespace cuda {
namespace std {
using namespace ::std;
struct identity {
  template <class T> constexpr T operator()(T value) const { return value; }
};
} // namespace std

template <class A, class B>
constexpr auto ceil_div(A count, B divisor) -> decltype(count / divisor) {
  return (count + divisor - 1) / divisor;
}
template <class A, class B>
constexpr auto round_up(A count, B step) -> decltype(count / step) {
  return (count + step - 1) / step * step;
}
template <class T = void> struct maximum {
  template <class A, class B> __host__ __device__ A operator()(A, B) const {
    __builtin_trap();
  }
};
template <class T = void> struct minimum : maximum<T> {};
template <class Result, class Function>
__host__ __device__ Function proclaim_return_type(Function) {
  __builtin_trap();
}
} // namespace cuda
