// Views that index a tensor's elements, on the host and in kernels.
#pragma once
#include "containers.h"

namespace at {

template <class T> struct DefaultPtrTraits {
  using PtrType = T *;
};
template <class T> struct RestrictPtrTraits {
  using PtrType = T *__restrict__;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
class TensorAccessor {
  T *Elements;

public:
  LAUNCHLINT_BOTH TensorAccessor(T *, const Index *, const Index *);
  LAUNCHLINT_BOTH
  std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, Traits, Index>>
  operator[](Index) const;
  LAUNCHLINT_BOTH Index size(Index) const, stride(Index) const;
  LAUNCHLINT_BOTH T *data() const;
  IntArrayRef sizes() const, strides() const;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct GenericPackedTensorAccessor : TensorAccessor<T, N, Traits, Index> {
  template <class Size>
  GenericPackedTensorAccessor(T *, const Size *, const Size *)
      : TensorAccessor<T, N, Traits, Index>(nullptr, nullptr, nullptr) {}
  LAUNCHLINT_BOTH GenericPackedTensorAccessor transpose(Index, Index) const;

private:
  // They count towards the size of a kernel's arguments.
  Index Sizes[N], Strides[N];
};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 =
    GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 =
    GenericPackedTensorAccessor<T, N, Traits, int64_t>;

} // namespace at
