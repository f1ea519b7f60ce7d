// How operators and classes are registered, and called by name.
#pragma once
#include "tensor.h"

namespace c10 {

struct IValue : launchlint::OnDemand_<launchlint::Anything> {
  LAUNCHLINT_CONSTRUCTOR(IValue)
  at::Tensor &toTensor() const;
  int64_t toInt() const;
  double toDouble() const;
  bool toBool() const, isNone() const, isTensor() const;
  Scalar toScalar() const;
  ScalarType toScalarType() const;
  const std::string &toStringRef() const;
  std::vector<int64_t> toIntVector() const;
  std::vector<at::Tensor> toTensorVector() const;
  template <class T> T to() const { __builtin_trap(); }
  template <class T> optional<T> toOptional() const { __builtin_trap(); }
  template <class T> intrusive_ptr<T> toCustomClass() const {
    __builtin_trap();
  }
};
namespace ivalue {
struct Tuple : launchlint::Anything {
  LAUNCHLINT_FUNCTIONS(static intrusive_ptr<Tuple>, create)
};
} // namespace ivalue

enum class DispatchKey {
  Undefined,
  CPU,
  CUDA,
  HIP,
  XPU,
  MPS,
  Meta,
  PrivateUse1,
  SparseCPU,
  SparseCUDA,
  QuantizedCPU,
  QuantizedCUDA,
  BackendSelect,
  Python,
  ADInplaceOrView,
  Autograd,
  AutogradCPU,
  AutogradCUDA,
  Autocast,
  AutocastCPU,
  AutocastCUDA,
  CompositeImplicitAutograd,
  CompositeExplicitAutograd,
  CatchAll
};
enum class Tag {
  pt2_compliant_tag,
  needs_fixed_stride_order,
  needs_exact_strides,
  flexible_layout,
  nondeterministic_seeded,
  inplace_view,
  cudagraph_unsafe
};
namespace impl {
LAUNCHLINT_EACH(LAUNCHLINT_GUARD, , ExcludeDispatchKeyGuard,
                IncludeDispatchKeyGuard)
}

template <class Signature> struct TypedOperatorHandle;
template <class Result, class... Parameters>
struct TypedOperatorHandle<Result(Parameters...)> {
  Result call(Parameters...) const;
};
struct OperatorHandle : launchlint::OnDemand_<launchlint::Anything> {
  template <class Signature> TypedOperatorHandle<Signature> typed() const {
    __builtin_trap();
  }
};
struct Dispatcher : launchlint::OnDemand_<launchlint::Anything> {
  static Dispatcher &singleton();
  OperatorHandle findSchemaOrThrow(const char *, const char *) const;
};

struct RegisterOperators {
  LAUNCHLINT_CONSTRUCTOR(RegisterOperators)
  LAUNCHLINT_METHODS(RegisterOperators, op)
  static launchlint::Anything options();
};

} // namespace c10

namespace at::autocast {
LAUNCHLINT_FUNCTIONS(Tensor, cached_cast)
LAUNCHLINT_FUNCTIONS(bool, is_enabled, is_autocast_enabled)
LAUNCHLINT_FUNCTIONS(ScalarType, get_autocast_dtype, get_autocast_gpu_dtype,
                     promote_type)
} // namespace at::autocast

namespace torch {

struct CustomClassHolder : intrusive_ptr_target {};
struct arg {
  explicit arg(std::string);
  arg &operator=(launchlint::Argument);
  static IValue none();
};
template <class T> struct class_ : launchlint::OnDemand_<class_<T>> {
  LAUNCHLINT_CONSTRUCTOR(class_)
  LAUNCHLINT_METHODS(class_ &, def, def_static, def_readonly, def_readwrite,
                     def_property, def_pickle)
};
struct CppFunction {
  LAUNCHLINT_CONSTRUCTOR(CppFunction)
  LAUNCHLINT_FUNCTIONS(static CppFunction, makeFallthrough)
};
LAUNCHLINT_FUNCTIONS(CppFunction, init, dispatch, schema)
struct Library : launchlint::OnDemand_<Library> {
  LAUNCHLINT_METHODS(Library &, def, impl, fallback, set_python_module,
                     impl_abstract_pystub)
  template <class T> torch::class_<T> class_(launchlint::Argument) const {
    __builtin_trap();
  }
};

namespace jit {
using c10::IValue, c10::RegisterOperators, torch::class_,
    torch::CustomClassHolder, torch::init;
using Stack = std::vector<IValue>;
using Module = launchlint::Anything;
LAUNCHLINT_FUNCTIONS(Module, load)
namespace script {
using jit::Module;
}
} // namespace jit

} // namespace torch

// The body becomes a function that anyone may call, so that what it registers
// has callers out of sight.
#define TORCH_LIBRARY(name, library)                                           \
  void C10_ANONYMOUS_VARIABLE(torch_library_)(::torch::Library & library)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, library) TORCH_LIBRARY(name, library)
#define STABLE_TORCH_LIBRARY TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL TORCH_LIBRARY_IMPL
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_BOX(...) (__VA_ARGS__)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
#define TORCH_SELECTIVE_CLASS(name) name
