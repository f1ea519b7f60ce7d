// Any other function that the file calls in at::, torch:: or c10:: gives a
// tensor.
#pragma once
#include "tensor.h"

namespace launchlint::torch_on_demand {
#define LAUNCHLINT_NAME(name)                                                  \
  LAUNCHLINT_UNLESS_TYPE(LAUNCHLINT_UNLISTED, ::at::Tensor, name)
LAUNCHLINT_QUALIFIED(LAUNCHLINT_NAME)
#undef LAUNCHLINT_NAME
} // namespace launchlint::torch_on_demand
