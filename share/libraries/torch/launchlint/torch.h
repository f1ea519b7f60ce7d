// launchlint's own declarations of PyTorch, which stand for every header under
// torch/, ATen/, c10/, TH/ and THC/. Nothing can be built with them.
#pragma once
#pragma clang system_header

// Extensions rely on PyTorch to include these.
#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unistd.h>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "torch/autograd.h"
#include "torch/checks.h"
#include "torch/dispatch.h"
#include "torch/functions.h"
#include "torch/operators.h"
#include "torch/unlisted.h"
#if __has_include(<cuda_runtime.h>)
#include "torch/streams.h"
#endif
#ifdef __CUDA__
#include "torch/kernels.h"
// PyTorch's own CUDA headers bring cuda::ceil_div with them.
#if __has_include(<cuda/__cmath/ceil_div.h>)
#include <cuda/__cmath/ceil_div.h>
#endif
#endif

#include "pybind11.h"
namespace py = pybind11;
namespace torch {
template <class Function> constexpr Function wrap_pybind_function(Function f) {
  return f;
}
} // namespace torch
