// RUN: %parses %s
// Names that are declared on demand do not clash with those that are listed,
// with the project's own, or with CUDA's, even after `using namespace`.
#undef LAUNCHLINT_MEMBERS
#undef LAUNCHLINT_QUALIFIED
#define LAUNCHLINT_MEMBERS(X) X(size) X(view) X(roll) X(push_back) X(T) X(Tensor)
#define LAUNCHLINT_QUALIFIED(X) X(Tensor) X(Half) X(zeros) X(cat) X(sqrt) X(max) X(tril) X(ceil_div)
#include <torch/types.h>

using namespace at;

template <class T> T ceil_div(T count, T divisor) { return (count + divisor - 1) / divisor; }

Tensor lower(Tensor square) {
  const int64_t side = max(square.size(0), int64_t(sqrt(square.numel())));
  Tensor rolled = square.roll({1, 1}, {0, 1}).view({ceil_div(side, side), -1});
  return side ? torch::tril(at::sqrt(cat({rolled, zeros({side})})) * at::Half(1)) : at::Tensor();
}
