// The tensor. A const method gives the same input on each call, so nearly all
// are const. One that is not listed here gives a tensor.
#pragma once
#include "accessors.h"
#include "options.h"
#include <tuple>

namespace at {

class Tensor;
using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;
using ITensorListRef = TensorList;
using TensorPair = std::tuple<Tensor, Tensor>;

class Tensor : public launchlint::OnDemand_<Tensor> {
  // Copied trivially, so that a copy has the same sizes.
  struct TensorImpl *Identity;

public:
  Tensor();
  int64_t size(int64_t) const;
  int64_t stride(int64_t) const;
  int64_t numel() const;
  int64_t dim() const;
  IntArrayRef sizes() const;
  IntArrayRef strides() const;
  constexpr int64_t element_size() const { return elementSize(scalar_type()); }
  constexpr size_t itemsize() const { return elementSize(scalar_type()); }
  constexpr size_t nbytes() const {
    return numel() * elementSize(scalar_type());
  }
  constexpr bool is_floating_point() const {
    return isFloatingType(scalar_type());
  }
  constexpr bool is_complex() const { return isComplexType(scalar_type()); }
  int64_t ndimension() const, storage_offset() const, sparse_dim() const,
      dense_dim() const, _nnz() const, _version() const, q_zero_point() const;
  size_t use_count() const;
  double q_scale() const;
  SymInt sym_size(int64_t) const, sym_stride(int64_t) const, sym_numel() const;
  SymIntArrayRef sym_sizes() const, sym_strides() const;

  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;
  DeprecatedTypeProperties &type() const;
  TensorOptions options() const;
  Device device() const;
  DeviceIndex get_device() const, get_device_index() const;
  Layout layout() const;
  MemoryFormat suggest_memory_format(bool = false) const;
  const Storage &storage() const;
  std::string toString() const, name() const;
  launchlint::Anything *unsafeGetTensorImpl() const, grad_fn() const,
      key_set() const;
  bool defined() const, is_cuda() const, is_cpu() const, is_hip() const,
      is_xpu() const, is_mps() const, is_meta() const, is_privateuseone() const,
      is_sparse() const, is_sparse_csr() const, is_quantized() const,
      is_nested() const, is_signed() const, is_conj() const, is_neg() const,
      is_leaf() const, is_view() const, is_inference() const, is_pinned() const,
      is_nonzero() const, is_coalesced() const, has_storage() const,
      has_names() const, requires_grad() const,
      is_non_overlapping_and_dense() const,
      is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const,
      is_same(const Tensor &) const, is_same_size(const Tensor &) const,
      is_alias_of(const Tensor &) const, equal(const Tensor &) const,
      allclose(const Tensor &, double = 0, double = 0, bool = false) const;

  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *data_ptr() const { __builtin_trap(); }
  template <class T> T *mutable_data_ptr() const { __builtin_trap(); }
  template <class T> const T *const_data_ptr() const { __builtin_trap(); }
  template <class T> T *data() const { __builtin_trap(); }
  Tensor data() const;
  template <class T> T item() const { __builtin_trap(); }
  Scalar item() const;

  template <class T, size_t N> TensorAccessor<T, N> accessor() const {
    __builtin_trap();
  }
#define LAUNCHLINT_PACKED(Default, name)                                       \
  template <class T, size_t N,                                                 \
            template <class> class Traits = DefaultPtrTraits,                  \
            class Index = Default>                                             \
  GenericPackedTensorAccessor<T, N, Traits, Index> name() const {              \
    __builtin_trap();                                                          \
  }
  LAUNCHLINT_PACKED(int32_t, packed_accessor32)
  LAUNCHLINT_EACH(LAUNCHLINT_PACKED, int64_t, packed_accessor64,
                  packed_accessor, generic_packed_accessor)
#undef LAUNCHLINT_PACKED

  Tensor contiguous() const, contiguous(MemoryFormat) const;
  // The analysis reads the extents that these forms list.
  Tensor view(IntArrayRef) const, reshape(IntArrayRef) const,
      expand(IntArrayRef) const,
      new_empty(IntArrayRef, TensorOptions = {}) const,
      new_zeros(IntArrayRef, TensorOptions = {}) const,
      new_ones(IntArrayRef, TensorOptions = {}) const,
      new_full(IntArrayRef, const Scalar &, TensorOptions = {}) const;
  MaybeOwned<Tensor> expect_contiguous() const;
  Tensor &grad() const, &mutable_grad() const;
  Tensor max() const, min() const, median() const, max(const Tensor &) const,
      min(const Tensor &) const;
  TensorPair max(int64_t, bool = false) const, min(int64_t, bool = false) const,
      median(int64_t, bool = false) const;
  LAUNCHLINT_METHODS(TensorPair, sort, topk, kthvalue, mode, cummax, cummin,
                     aminmax)
  LAUNCHLINT_METHODS(std::vector<Tensor>, split, split_with_sizes, chunk,
                     unbind, tensor_split)
  LAUNCHLINT_METHODS(void, backward, record_stream, print)
  LAUNCHLINT_METHODS(Tensor, to, cpu, cuda, clone, detach, toType, type_as,
                     view, view_as, reshape, flatten, squeeze, unsqueeze,
                     permute, transpose, t, expand, expand_as, repeat, narrow,
                     select, slice, index, index_select, masked_select, gather,
                     nonzero, new_empty, new_zeros, new_ones, new_full)
  LAUNCHLINT_METHODS(Tensor, sum, mean, cumsum, any, all, abs, sqrt, exp, log,
                     pow, add, sub, mul, div, mm, matmul, clamp, argsort,
                     argmax)
  LAUNCHLINT_METHODS(Tensor &, copy_, zero_, fill_, add_, sub_, mul_, div_,
                     addmm_, clamp_, index_put_, index_add_, masked_fill_,
                     scatter_, scatter_add_, uniform_, normal_, requires_grad_,
                     set_requires_grad)

  // These change the sizes: the overload that is not const forgets them.
#define LAUNCHLINT_RESHAPES(unused, name)                                      \
  Tensor &name(LAUNCHLINT_SOME_ARGUMENTS),                                     \
      &name(LAUNCHLINT_SOME_ARGUMENTS) const;
  LAUNCHLINT_EACH(LAUNCHLINT_RESHAPES, , resize_, resize_as_, squeeze_,
                  unsqueeze_, transpose_, t_, as_strided_, set_)
#undef LAUNCHLINT_RESHAPES
  void reset();

  Tensor operator[](launchlint::Argument) const, operator-() const,
                                                 operator~() const;
  template <class T, launchlint::If<std::is_convertible<T, Scalar>::value> = 0>
  Tensor &operator=(T) const {
    __builtin_trap();
  }
};

#define LAUNCHLINT_ELEMENTWISE(unused, op)                                     \
  Tensor operator op(const Tensor &, const Tensor &),                          \
  operator op(const Tensor &, const Scalar &),                                 \
  operator op(const Scalar &, const Tensor &);
LAUNCHLINT_EACH(LAUNCHLINT_ELEMENTWISE, , +, -, *, /, %, &, |, ^, ==, !=,
                <, <=, >, >=)
#undef LAUNCHLINT_ELEMENTWISE
#define LAUNCHLINT_IN_PLACE(unused, op)                                        \
  Tensor &operator op(const Tensor &, launchlint::Argument);
LAUNCHLINT_EACH(LAUNCHLINT_IN_PLACE, , +=, -=, *=, /=, &=, |=, ^=)
#undef LAUNCHLINT_IN_PLACE
std::ostream &operator<<(std::ostream &, const Tensor &);

} // namespace at

// The stable interface has the same methods, as far as launches go.
namespace torch {
namespace headeronly {
using namespace at;
}
namespace stable {
using namespace at;
namespace accelerator {
using c10::DeviceGuard, c10::DeviceIndex;
}
} // namespace stable
} // namespace torch
