// The common free functions, and all whose result is not a tensor.
#pragma once
#include "tensor.h"

namespace at {

#define LAUNCHLINT_FACTORY(unused, name)                                       \
  Tensor name(IntArrayRef, TensorOptions = {}),                                \
      name##_like(const Tensor &, TensorOptions = {});                         \
  LAUNCHLINT_LISTED(Tensor, name)                                              \
  LAUNCHLINT_LISTED(Tensor, name##_like)
LAUNCHLINT_EACH(LAUNCHLINT_FACTORY, , empty, zeros, ones, rand, randn)
#undef LAUNCHLINT_FACTORY

// The analysis reads the extents that these forms list.
Tensor full(IntArrayRef, const Scalar &, TensorOptions = {}),
    full_like(const Tensor &, const Scalar &, TensorOptions = {}),
    empty_strided(IntArrayRef, IntArrayRef, TensorOptions = {}),
    from_blob(void *, IntArrayRef, TensorOptions = {}),
    randperm(int64_t, TensorOptions = {});
template <class Count, launchlint::If<__is_integral(Count)> = 0>
Tensor arange(Count, TensorOptions = {}) {
  __builtin_trap();
}
LAUNCHLINT_FUNCTIONS(Tensor, full, full_like, empty_strided, arange, linspace,
                     eye, randint, randperm, tensor, scalar_tensor, from_blob,
                     cat, stack, where, sum, cumsum, matmul, mm, bmm, addmm)
LAUNCHLINT_FUNCTIONS(Tensor &, add_out, mul_out, sum_out, cumsum_out, mm_out,
                     bmm_out, addmm_out, matmul_out, index_select_out)
Tensor max(const Tensor &), min(const Tensor &), median(const Tensor &),
    max(const Tensor &, const Tensor &), min(const Tensor &, const Tensor &);
TensorPair max(const Tensor &, int64_t, bool = false),
    min(const Tensor &, int64_t, bool = false),
    median(const Tensor &, int64_t, bool = false);
using TensorTriple = std::tuple<Tensor, Tensor, Tensor>;
LAUNCHLINT_FUNCTIONS(TensorPair, sort, topk, kthvalue, cummax, cummin, aminmax,
                     var_mean, std_mean, _unique, linalg_qr, linalg_eigh)
LAUNCHLINT_FUNCTIONS(TensorTriple, _unique2, unique_dim, unique_consecutive,
                     svd, linalg_svd, native_layer_norm, native_batch_norm)
LAUNCHLINT_FUNCTIONS(std::vector<Tensor>, split, split_with_sizes, chunk,
                     unbind, meshgrid, broadcast_tensors)
LAUNCHLINT_FUNCTIONS(std::vector<int64_t>, infer_size)
LAUNCHLINT_FUNCTIONS(ScalarType, result_type, promote_types)
LAUNCHLINT_FUNCTIONS(bool, allclose, is_floating_point, is_complex, hasCUDA)
LAUNCHLINT_FUNCTIONS(void, manual_seed, set_num_threads, save, load,
                     assert_no_internal_overlap, assert_no_overlap)
bool equal(const Tensor &, const Tensor &);
int get_num_threads(), get_thread_num();
int64_t numel(const Tensor &), size(const Tensor &, int64_t),
    stride(const Tensor &, int64_t);
optional<Device> device_of(const Tensor &), device_of(const optional<Tensor> &),
    device_of(TensorList);
MaybeOwned<Tensor> borrow_from_optional_tensor(const optional<Tensor> &);
launchlint::Anything &globalContext();
template <class Body>
void parallel_for(int64_t, int64_t, int64_t, const Body &) {
  __builtin_trap();
}

// The trailing pack makes these lose to a project's own of the same name.
template <class A, class B, class... None>
constexpr A ceil_div(A count, B divisor, None...) {
  return (count + divisor - 1) / divisor;
}
template <class A, class B, class... None>
constexpr A round_up(A count, B divisor, None...) {
  return (count + divisor - 1) / divisor * divisor;
}

using CheckedFrom = const char *;
struct TensorArg {
  TensorArg(const Tensor &, const char *, int);
  const Tensor &operator*() const, *operator-> () const;
};
LAUNCHLINT_FUNCTIONS(void, checkAllSameGPU, checkSameGPU, checkAllSameType,
                     checkSameType, checkScalarType, checkScalarTypes,
                     checkContiguous, checkAllContiguous, checkDim,
                     checkDimRange, checkSize, checkSameSize, checkSameDim,
                     checkNumel, checkSameNumel, checkDefined, checkAllDefined,
                     checkBackend, checkDeviceType, checkLayout, check_dim_size)

struct Generator : launchlint::OnDemand_<launchlint::Anything> {
  std::mutex &mutex() const;
  template <class T> T *get() const { __builtin_trap(); }
};
template <class T, class... Given>
T *get_generator_or_default(const Given &...) {
  __builtin_trap();
}
template <class T, class Given> T *check_generator(const Given &) {
  __builtin_trap();
}

namespace Reduction {
enum Reduction { None, Mean, Sum };
}
namespace indexing {
constexpr nullopt_t None = nullopt;
constexpr struct EllipsisIndexType {
} Ellipsis;
struct Slice {
  LAUNCHLINT_CONSTRUCTOR(Slice)
};
using TensorIndex = launchlint::Argument;
} // namespace indexing
namespace detail {}
namespace native {
using namespace at;
}

} // namespace at

namespace torch::nn::functional {
using namespace at;
struct PadFuncOptions : launchlint::OnDemand_<PadFuncOptions> {
  LAUNCHLINT_CONSTRUCTOR(PadFuncOptions)
};
LAUNCHLINT_FUNCTIONS(Tensor, pad, normalize, interpolate)
} // namespace torch::nn::functional
