// launchlint's own declarations of Thrust, which stand for every header under
// thrust/. Nothing can be built with them.
#pragma once
#pragma clang system_header

// Programs rely on Thrust to include these.
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "../../complex_numbers.h"
#include "thrust/algorithms.h"
#include "thrust/containers.h"
#include "thrust/random.h"

#define THRUST_VERSION 200700
#define THRUST_MAJOR_VERSION 2
#define THRUST_MINOR_VERSION 7
#define THRUST_SUBMINOR_VERSION 0

namespace thrust {
using launchlint::complex_numbers::abs, launchlint::complex_numbers::arg,
    launchlint::complex_numbers::complex, launchlint::complex_numbers::conj,
    launchlint::complex_numbers::exp, launchlint::complex_numbers::norm;

struct system_error : std::runtime_error {
  template <class... Cause>
  system_error(const Cause &...) : runtime_error("") {}
  launchlint::Anything code() const;
};
launchlint::Anything cuda_category();
namespace system {
using thrust::cuda_category, thrust::system_error;
namespace cuda = thrust::cuda;
} // namespace system
} // namespace thrust

// Any other function that the file calls in thrust:: gives anything. A
// qualified name is looked for here only if Thrust itself lacks it.
namespace launchlint::thrust_on_demand {
#define LAUNCHLINT_NAME(name)                                                  \
  LAUNCHLINT_UNLESS_TYPE(LAUNCHLINT_UNLISTED, LAUNCHLINT_BOTH Anything, name)
LAUNCHLINT_QUALIFIED(LAUNCHLINT_NAME)
#undef LAUNCHLINT_NAME
} // namespace launchlint::thrust_on_demand
namespace thrust {
using namespace launchlint::thrust_on_demand;
}
