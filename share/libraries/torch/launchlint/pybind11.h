// launchlint's own declarations of pybind11, which stand for every header under
// pybind11/. All Python objects are alike here.
#pragma once
#pragma clang system_header
#include "../../on_demand.h"
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <sys/types.h>
#include <tuple>
#include <unordered_map>
#include <vector>

typedef struct _object PyObject;

namespace pybind11 {

using ::size_t, ::ssize_t;

struct object : launchlint::OnDemand_<object> {
  LAUNCHLINT_CONSTRUCTOR(object)
  template <class T> T cast() const { __builtin_trap(); }
  PyObject *ptr() const;
  size_t size() const;
  bool is_none() const, is(const object &) const,
      contains(launchlint::Argument) const;
  explicit operator bool() const;
  object operator[](launchlint::Argument) const, operator*() const,
      *begin() const, *end() const;
  LAUNCHLINT_METHODS(object, operator(), attr, doc, append)
};
using handle = object;
#define LAUNCHLINT_OBJECT(unused, Name)                                        \
  struct Name : object {                                                       \
    LAUNCHLINT_CONSTRUCTOR(Name)                                               \
  };
LAUNCHLINT_EACH(LAUNCHLINT_OBJECT, , none, list, tuple, set, slice, sequence,
                iterable, function, cpp_function, capsule, args, dtype, int_,
                float_, bool_, arg, arg_v, kw_only, pos_only, is_operator,
                module_local, dynamic_attr, arithmetic, buffer_protocol,
                gil_scoped_release, gil_scoped_acquire, scoped_interpreter)
#undef LAUNCHLINT_OBJECT
struct str : object {
  LAUNCHLINT_CONSTRUCTOR(str)
  operator std::string() const;
};
struct bytes : str {
  LAUNCHLINT_CONSTRUCTOR(bytes)
};
struct dict : object {
  LAUNCHLINT_CONSTRUCTOR(dict)
  std::pair<object, object> *begin() const, *end() const;
};
using kwargs = dict;

struct buffer_info {
  LAUNCHLINT_CONSTRUCTOR(buffer_info)
  void *ptr;
  ssize_t itemsize, size, ndim;
  std::string format;
  std::vector<ssize_t> shape, strides;
};
template <class T> struct format_descriptor {
  static std::string format();
};
struct buffer : object {
  LAUNCHLINT_CONSTRUCTOR(buffer)
  buffer_info request(bool = false) const;
};
struct array : buffer {
  enum { c_style = 1, f_style = 2, forcecast = 16 };
  LAUNCHLINT_CONSTRUCTOR(array)
  ssize_t size() const, ndim() const, itemsize() const, nbytes() const,
      shape(ssize_t) const, strides(ssize_t) const;
  const ssize_t *shape() const, *strides() const;
  LAUNCHLINT_METHODS(void *, data, mutable_data)
};
template <class Element_, int Flags = array::forcecast> struct array_t : array {
  LAUNCHLINT_CONSTRUCTOR(array_t)
  LAUNCHLINT_METHODS(Element_ *, data, mutable_data)
  LAUNCHLINT_METHODS(Element_ &, at, mutable_at)
  template <ssize_t = -1> launchlint::Anything unchecked() const {
    __builtin_trap();
  }
  template <ssize_t = -1> launchlint::Anything mutable_unchecked() const {
    __builtin_trap();
  }
};

struct module_ : object {
  LAUNCHLINT_CONSTRUCTOR(module_)
  static module_ import(const char *);
  LAUNCHLINT_METHODS(module_ &, def, def_submodule, add_object)
};
using module = module_;
template <class... Types> struct class_ : object {
  LAUNCHLINT_CONSTRUCTOR(class_)
  LAUNCHLINT_METHODS(class_ &, def, def_static, def_readonly, def_readwrite,
                     def_readonly_static, def_property, def_property_readonly,
                     def_property_readonly_static, def_buffer)
};
template <class T> struct enum_ : class_<T> {
  LAUNCHLINT_CONSTRUCTOR(enum_)
  LAUNCHLINT_METHODS(enum_ &, value, export_values)
};

template <class... Guards> struct call_guard {};
template <size_t Nurse, size_t Patient> struct keep_alive {};
enum class return_value_policy {
  automatic,
  automatic_reference,
  take_ownership,
  copy,
  move,
  reference,
  reference_internal
};
constexpr std::true_type const_{};
template <class... Parameters> struct OverloadPicker {
  template <class Result>
  constexpr auto operator()(Result (*function)(Parameters...)) const
      -> decltype(function) {
    return function;
  }
  template <class Result, class Class>
  constexpr auto operator()(Result (Class::*method)(Parameters...)) const
      -> decltype(method) {
    return method;
  }
  template <class Result, class Class>
  constexpr auto operator()(Result (Class::*method)(Parameters...) const,
                            std::true_type) const -> decltype(method) {
    return method;
  }
};
template <class... Parameters>
constexpr OverloadPicker<Parameters...> overload_cast{};

template <class T = object>
T cast(launchlint::Argument, launchlint::Argument = {}) {
  __builtin_trap();
}
template <class T> T reinterpret_borrow(handle) { __builtin_trap(); }
template <class T> T reinterpret_steal(handle) { __builtin_trap(); }
LAUNCHLINT_FUNCTIONS(object, init, pickle, getattr, setattr, print,
                     make_iterator, register_exception, implicitly_convertible,
                     bind_vector)
LAUNCHLINT_FUNCTIONS(tuple, make_tuple)
LAUNCHLINT_FUNCTIONS(bool, isinstance, hasattr)
LAUNCHLINT_FUNCTIONS(size_t, len)
#define LAUNCHLINT_EXCEPTION(unused, Name)                                     \
  struct Name : std::runtime_error {                                           \
    Name(const std::string & = {});                                            \
  };
LAUNCHLINT_EACH(LAUNCHLINT_EXCEPTION, , value_error, type_error, index_error,
                key_error, cast_error, stop_iteration, error_already_set)
#undef LAUNCHLINT_EXCEPTION

inline namespace literals {
arg operator""_a(const char *, size_t);
}

} // namespace pybind11

// The body becomes a function that anyone may call, so that what it binds has
// callers out of sight.
#define PYBIND11_MODULE(name, module, ...)                                     \
  void pybind11_init_##name(::pybind11::module_ &module)
#define PYBIND11_MAKE_OPAQUE(...)
#define PYBIND11_DECLARE_HOLDER_TYPE(...)
