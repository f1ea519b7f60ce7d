// Where a tensor lives and what it holds.
#pragma once
#include "containers.h"
#include "numbers.h"

namespace c10 {

enum class DeviceType : int8_t {
  CPU,
  CUDA,
  MKLDNN,
  OPENGL,
  OPENCL,
  IDEEP,
  HIP,
  FPGA,
  MAIA,
  XLA,
  Vulkan,
  Metal,
  XPU,
  MPS,
  Meta,
  HPU,
  VE,
  Lazy,
  IPU,
  MTIA,
  PrivateUse1,
  COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA,
                     kHIP = DeviceType::HIP, kXLA = DeviceType::XLA,
                     kXPU = DeviceType::XPU, kMPS = DeviceType::MPS,
                     kMeta = DeviceType::Meta,
                     kPrivateUse1 = DeviceType::PrivateUse1;
std::string DeviceTypeName(DeviceType, bool = false);
std::ostream &operator<<(std::ostream &, DeviceType);

using DeviceIndex = int8_t;
class Device {
  int Identity;

public:
  using Type = DeviceType;
  Device(DeviceType, DeviceIndex = -1);
  Device(const std::string &);
  DeviceType type() const;
  DeviceIndex index() const;
  void set_index(DeviceIndex);
  bool has_index() const, is_cuda() const, is_cpu() const, is_hip() const,
      is_xpu() const, is_mps() const, is_meta() const,
      is_privateuseone() const, operator==(const Device &) const,
                                operator!=(const Device &) const;
  std::string str() const;
};
std::ostream &operator<<(std::ostream &, const Device &);

enum class Layout : int8_t { Strided, Sparse, SparseCsr, Mkldnn };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse,
                 kSparseCsr = Layout::SparseCsr;
enum class MemoryFormat : int8_t {
  Contiguous,
  Preserve,
  ChannelsLast,
  ChannelsLast3d
};
#define LEGACY_CONTIGUOUS_MEMORY_FORMAT ::c10::MemoryFormat::Contiguous
enum class Backend {
  CPU,
  CUDA,
  HIP,
  SparseCPU = 7,
  SparseCUDA,
  Undefined = 30
};

} // namespace c10

namespace caffe2 {
class TypeMeta {
public:
  ScalarType ElementType = ScalarType::Undefined;

  template <class T> static constexpr TypeMeta Make() {
    return {CppTypeToScalarType<T>::value};
  }
  template <class T> constexpr bool Match() const {
    return ElementType == CppTypeToScalarType<T>::value;
  }
  static constexpr TypeMeta fromScalarType(ScalarType type) { return {type}; }
  constexpr ScalarType toScalarType() const { return ElementType; }
  constexpr size_t itemsize() const { return elementSize(ElementType); }
  string_view name() const;
#define LAUNCHLINT_COMPARISON(unused, op)                                      \
  friend constexpr bool operator op(TypeMeta a, TypeMeta b) {                  \
    return a.ElementType op b.ElementType;                                     \
  }                                                                            \
  friend constexpr bool operator op(TypeMeta a, ScalarType b) {                \
    return a.ElementType op b;                                                 \
  }                                                                            \
  friend constexpr bool operator op(ScalarType a, TypeMeta b) {                \
    return a op b.ElementType;                                                 \
  }
  LAUNCHLINT_EACH(LAUNCHLINT_COMPARISON, , ==, !=)
#undef LAUNCHLINT_COMPARISON
  friend std::ostream &operator<<(std::ostream &, TypeMeta);
};
} // namespace caffe2

namespace c10 {

constexpr ScalarType typeMetaToScalarType(caffe2::TypeMeta type) {
  return type.ElementType;
}
constexpr caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType type) {
  return {type};
}
caffe2::TypeMeta get_default_dtype();
std::string toString(caffe2::TypeMeta);

class TensorOptions {
public:
  /// Negative until it is set.
  ScalarType ElementType;

  constexpr TensorOptions() : ElementType(ScalarType(-1)) {}
  constexpr TensorOptions(ScalarType type) : ElementType(type) {}
  constexpr TensorOptions(caffe2::TypeMeta type)
      : ElementType(type.ElementType) {}
  constexpr TensorOptions(const Device &) : ElementType(ScalarType(-1)) {}
  constexpr TensorOptions(DeviceType, DeviceIndex = -1)
      : ElementType(ScalarType(-1)) {}
  constexpr TensorOptions(Layout) : ElementType(ScalarType(-1)) {}
  constexpr TensorOptions(MemoryFormat) : ElementType(ScalarType(-1)) {}
  Device device() const;
  constexpr caffe2::TypeMeta dtype() const {
    return {int(ElementType) < 0 ? kFloat : ElementType};
  }
  Layout layout() const;
  bool requires_grad() const, pinned_memory() const;
  DeviceIndex device_index() const;
  constexpr TensorOptions dtype(ScalarType type) const { return type; }
  constexpr TensorOptions dtype(caffe2::TypeMeta type) const { return type; }
  template <class T> constexpr TensorOptions dtype() const {
    return CppTypeToScalarType<T>::value;
  }
  TensorOptions dtype(launchlint::Argument) const;
#define LAUNCHLINT_SETTING(unused, name)                                       \
  constexpr TensorOptions name(const launchlint::Argument &, int = 0) const {  \
    return ElementType;                                                        \
  }
  LAUNCHLINT_EACH(LAUNCHLINT_SETTING, , device, device_index, layout,
                  requires_grad, pinned_memory, memory_format)
#undef LAUNCHLINT_SETTING
};
std::ostream &operator<<(std::ostream &, const TensorOptions &);
constexpr TensorOptions dtype(ScalarType type) { return type; }
constexpr TensorOptions dtype(caffe2::TypeMeta type) { return type; }
#define LAUNCHLINT_SETTING(unused, name)                                       \
  constexpr TensorOptions name(const launchlint::Argument &, int = 0) {        \
    return {};                                                                 \
  }
LAUNCHLINT_EACH(LAUNCHLINT_SETTING, , device, layout, requires_grad)
#undef LAUNCHLINT_SETTING
LAUNCHLINT_FUNCTIONS(TensorOptions, dtype)

/// What the old Tensor::type() gives.
struct DeprecatedTypeProperties {
  ScalarType ElementType;

  constexpr ScalarType scalarType() const { return ElementType; }
  Backend backend() const;
  DeviceType device_type() const;
  bool is_cuda() const,
      is_sparse() const, operator==(const DeprecatedTypeProperties &) const,
                         operator!=(const DeprecatedTypeProperties &) const;
  std::string toString() const;
  constexpr TensorOptions options() const { return ElementType; }
  constexpr operator TensorOptions() const { return ElementType; }
  constexpr operator ScalarType() const { return ElementType; }
};

class Scalar {
  double Value;

public:
  Scalar();
  template <class T, launchlint::If<std::is_convertible<T, double>::value ||
                                    is_complex<T>::value> = 0>
  Scalar(T) {}
  template <class T> T to() const { __builtin_trap(); }
  double toDouble() const;
  float toFloat() const;
  int toInt() const;
  int64_t toLong() const;
  Half toHalf() const;
  bool toBool() const, isFloatingPoint() const, isIntegral(bool = false) const,
      isBoolean() const, isComplex() const;
  ScalarType type() const;
  Scalar operator-() const;
  template <class T, launchlint::If<__is_same(T, Scalar)> = 0>
  friend std::ostream &operator<<(std::ostream &, const T &) {
    __builtin_trap();
  }
};

struct DataPtr {
  LAUNCHLINT_CONSTRUCTOR(DataPtr)
  void *get() const, *mutable_get() const;
};
struct Allocator {
  DataPtr allocate(size_t) const;
  void *raw_allocate(size_t) const, raw_deallocate(void *) const;
};
struct Storage : launchlint::OnDemand_<launchlint::Anything> {
  LAUNCHLINT_CONSTRUCTOR(Storage)
  size_t nbytes() const;
  void *data() const, *mutable_data() const;
  const DataPtr &data_ptr() const;
};
struct Stream : launchlint::OnDemand_<launchlint::Anything> {
  Device device() const;
  DeviceIndex device_index() const;
  int64_t id() const;
  void synchronize() const;
  bool operator==(const Stream &) const, operator!=(const Stream &) const;
};

// What changes the current device, stream or mode until the end of a scope.
struct ScopeGuard {
  LAUNCHLINT_MUTATORS(void, set_device, set_index, reset_device, reset_stream,
                      reset)
  Device current_device() const, original_device() const;
};
#define LAUNCHLINT_GUARD(unused, Name)                                         \
  struct Name : ::c10::ScopeGuard {                                            \
    LAUNCHLINT_CONSTRUCTOR(Name)                                               \
  };
LAUNCHLINT_EACH(LAUNCHLINT_GUARD, , DeviceGuard, OptionalDeviceGuard,
                StreamGuard, OptionalStreamGuard, NoGradGuard, AutoGradMode,
                InferenceMode, AutoDispatchBelowADInplaceOrView,
                AutoDispatchBelowAutograd, AutoNonVariableTypeMode)
struct GradMode {
  static bool is_enabled();
  static void set_enabled(bool);
};

} // namespace c10
