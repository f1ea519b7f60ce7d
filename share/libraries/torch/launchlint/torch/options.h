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
enum class Backend { CPU, CUDA, HIP, SparseCPU, SparseCUDA, Undefined };

} // namespace c10

namespace caffe2 {
class TypeMeta {
  int Identity;

public:
  TypeMeta();
  template <class T> static TypeMeta Make() { __builtin_trap(); }
  template <class T> bool Match() const { __builtin_trap(); }
  static TypeMeta fromScalarType(ScalarType);
  ScalarType toScalarType() const;
  size_t itemsize() const;
  string_view name() const;
  bool operator==(TypeMeta) const, operator!=(TypeMeta) const
      ,
      operator==(ScalarType) const, operator!=(ScalarType) const;
  friend bool operator==(ScalarType, TypeMeta), operator!=(ScalarType,
                                                           TypeMeta);
  friend std::ostream &operator<<(std::ostream &, TypeMeta);
};
} // namespace caffe2

namespace c10 {

ScalarType typeMetaToScalarType(caffe2::TypeMeta);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType), get_default_dtype();
std::string toString(caffe2::TypeMeta);

class TensorOptions {
  int Identity;

public:
  TensorOptions();
  TensorOptions(ScalarType);
  TensorOptions(caffe2::TypeMeta);
  TensorOptions(Device);
  TensorOptions(DeviceType, DeviceIndex = -1);
  TensorOptions(Layout);
  TensorOptions(MemoryFormat);
  Device device() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;
  bool requires_grad() const, pinned_memory() const;
  DeviceIndex device_index() const;
  TensorOptions device(launchlint::Argument, DeviceIndex = -1) const,
      device_index(DeviceIndex) const, dtype(launchlint::Argument) const,
      layout(launchlint::Argument) const, requires_grad(bool) const,
      pinned_memory(bool) const, memory_format(launchlint::Argument) const;
  template <class T> TensorOptions dtype() const { __builtin_trap(); }
};
std::ostream &operator<<(std::ostream &, const TensorOptions &);
LAUNCHLINT_FUNCTIONS(TensorOptions, device, dtype, layout, requires_grad)

/// What the old Tensor::type() gives.
struct DeprecatedTypeProperties {
  ScalarType scalarType() const;
  Backend backend() const;
  DeviceType device_type() const;
  bool is_cuda() const,
      is_sparse() const, operator==(const DeprecatedTypeProperties &) const,
                         operator!=(const DeprecatedTypeProperties &) const;
  std::string toString() const;
  TensorOptions options() const;
  operator TensorOptions() const;
  operator ScalarType() const;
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
