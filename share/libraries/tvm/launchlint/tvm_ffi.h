// launchlint's own declarations of TVM-FFI, which stand for every header under
// tvm/ffi/. Nothing can be built with them.
#pragma once
#pragma clang system_header

// Programs rely on the library to include these.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../log_streams.h"
#if __has_include(<dlpack/dlpack.h>)
#include <dlpack/dlpack.h>
#endif
#include "dlpack.h"

#define TVM_FFI_THROW(Kind) LAUNCHLINT_LOG_FATAL
#define TVM_FFI_LOG_AND_THROW(Kind) LAUNCHLINT_LOG_FATAL
#define TVM_FFI_CHECK(condition, Kind) LAUNCHLINT_REQUIRE(condition)
#define TVM_FFI_CHECK_EQ(a, b, Kind) TVM_FFI_ICHECK_EQ(a, b)
#define TVM_FFI_CHECK_NE(a, b, Kind) TVM_FFI_ICHECK_NE(a, b)
#define TVM_FFI_CHECK_LT(a, b, Kind) TVM_FFI_ICHECK_LT(a, b)
#define TVM_FFI_CHECK_LE(a, b, Kind) TVM_FFI_ICHECK_LE(a, b)
#define TVM_FFI_CHECK_GT(a, b, Kind) TVM_FFI_ICHECK_GT(a, b)
#define TVM_FFI_CHECK_GE(a, b, Kind) TVM_FFI_ICHECK_GE(a, b)
#define TVM_FFI_CHECK_NOTNULL(pointer, Kind) ::launchlint::notNull(pointer)
#define TVM_FFI_ICHECK(...) LAUNCHLINT_REQUIRE(__VA_ARGS__)
#define TVM_FFI_ICHECK_EQ(a, b) LAUNCHLINT_REQUIRE((a) == (b))
#define TVM_FFI_ICHECK_NE(a, b) LAUNCHLINT_REQUIRE((a) != (b))
#define TVM_FFI_ICHECK_LT(a, b) LAUNCHLINT_REQUIRE((a) < (b))
#define TVM_FFI_ICHECK_LE(a, b) LAUNCHLINT_REQUIRE((a) <= (b))
#define TVM_FFI_ICHECK_GT(a, b) LAUNCHLINT_REQUIRE((a) > (b))
#define TVM_FFI_ICHECK_GE(a, b) LAUNCHLINT_REQUIRE((a) >= (b))
#define TVM_FFI_ICHECK_NOTNULL(...) ::launchlint::notNull(__VA_ARGS__)
#define TVM_FFI_DCHECK TVM_FFI_ICHECK
#define TVM_FFI_DCHECK_EQ TVM_FFI_ICHECK_EQ
#define TVM_FFI_DCHECK_NE TVM_FFI_ICHECK_NE
#define TVM_FFI_DCHECK_LT TVM_FFI_ICHECK_LT
#define TVM_FFI_DCHECK_LE TVM_FFI_ICHECK_LE
#define TVM_FFI_DCHECK_GT TVM_FFI_ICHECK_GT
#define TVM_FFI_DCHECK_GE TVM_FFI_ICHECK_GE
#define TVM_FFI_DCHECK_NOTNULL TVM_FFI_ICHECK_NOTNULL
#define TVM_FFI_CHECK_CUDA_ERROR(...)                                          \
  do {                                                                         \
    TVM_FFI_ICHECK((__VA_ARGS__) == cudaSuccess);                              \
  } while (false)
#define TVM_FFI_UNREACHABLE() ::launchlint::fail()
#define TVM_FFI_INLINE inline

// The analysis takes a function that is handed to `def` for an entry point.
#define TVM_FFI_DLL_EXPORT_TYPED_FUNC(name, ...)                               \
  void launchlint_export_##name() {                                            \
    ::tvm::ffi::reflection::GlobalDef().def(#name, __VA_ARGS__);               \
  }
#define LAUNCHLINT_INITIALISER(line) LAUNCHLINT_INITIALISER_AT(line)
#define LAUNCHLINT_INITIALISER_AT(line)                                        \
  static void launchlint_initialise_##line()
#define TVM_FFI_STATIC_INIT_BLOCK() LAUNCHLINT_INITIALISER(__LINE__)

constexpr bool operator==(DLDataType a, DLDataType b) {
  return a.code == b.code && a.bits == b.bits && a.lanes == b.lanes;
}
constexpr bool operator!=(DLDataType a, DLDataType b) { return !(a == b); }
std::ostream &operator<<(std::ostream &, DLDataType);

typedef void *TVMFFIStreamHandle;
void *TVMFFIEnvGetStream(int32_t, int32_t);
int TVMFFIEnvTensorAlloc(DLTensor *, void **);

namespace tvm::ffi {

using Any = launchlint::Anything;
using AnyView = Any;
using Function = Any;
using Module = Any;
using String = std::string;
template <class T> using Optional = std::optional<T>;
template <class T> using Array = std::vector<T>;
template <class... Types> using Tuple = std::tuple<Types...>;

class ShapeView {
  const int64_t *First;

public:
  LAUNCHLINT_CONSTRUCTOR(ShapeView)
  int64_t operator[](size_t) const, at(size_t) const, front() const,
      back() const, Product() const;
  size_t size() const;
  bool empty() const;
  const int64_t *data() const, *begin() const, *end() const;
};
using Shape = ShapeView;

class TensorView : public launchlint::OnDemand_<launchlint::Anything> {
  // Copied trivially, so that a copy has the same sizes.
  DLTensor *Identity;

public:
  TensorView();
  TensorView(const DLTensor *);
  int64_t size(int64_t) const, stride(int64_t) const, numel() const;
  int32_t ndim() const, dim() const;
  ShapeView shape() const, sizes() const, strides() const;
  uint64_t byte_offset() const;
  void *data_ptr() const;
  DLDevice device() const;
  DLDataType dtype() const;
  bool IsContiguous() const, is_contiguous() const, defined() const;
  const DLTensor *operator->() const;
  template <class... Arguments>
  static TensorView FromEnvAlloc(const Arguments &...) {
    __builtin_trap();
  }
};
using Tensor = TensorView;

struct CUDADeviceGuard {
  explicit CUDADeviceGuard(int);
};

namespace reflection {
struct GlobalDef {
  template <class... Arguments> GlobalDef &def(const Arguments &...) {
    __builtin_trap();
  }
};
} // namespace reflection
} // namespace tvm::ffi

namespace tvm {
using namespace ffi;
}
