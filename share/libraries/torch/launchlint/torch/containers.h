// c10's containers, smart pointers and small helpers.
#pragma once
#include "config.h"
#include <array>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#include <string_view>
#include <variant>
#endif

namespace c10 {

#if __cplusplus >= 201703L
using std::make_optional, std::nullopt, std::nullopt_t, std::optional,
    std::string_view;
#else
struct nullopt_t {};
constexpr nullopt_t nullopt;
template <class T> struct optional {
  optional(nullopt_t = {});
  template <class U = T, launchlint::If<__is_constructible(T, U)> = 0>
  optional(const U &) {}
  explicit operator bool() const;
  bool has_value() const, operator==(nullopt_t) const,
                          operator!=(nullopt_t) const;
  T &value() const, &operator*() const, *operator-> () const, value_or(T) const;
};
template <class T> optional<T> make_optional(T) { __builtin_trap(); }
using string_view = std::string;
#endif

template <class T> class ArrayRef {
  // A number is given by value, so that the analysis sees the number itself.
  using Element = std::conditional_t<std::is_scalar<T>::value, T, const T &>;
  const T *First;

public:
  using value_type = T;
  using size_type = size_t;
  using iterator = const T *;
  using const_iterator = const T *;
  ArrayRef();
  ArrayRef(const T &);
  ArrayRef(const T *, size_t);
  ArrayRef(const T *, const T *);
  ArrayRef(std::initializer_list<T>);
  ArrayRef(const std::vector<T> &);
  template <size_t N> ArrayRef(const std::array<T, N> &) {}
  template <size_t N> ArrayRef(const T (&)[N]) {}

  Element operator[](size_t) const;
  Element at(size_t) const, front() const, back() const;
  size_t size() const;
  bool empty() const, equals(ArrayRef) const;
  const T *data() const, *begin() const, *end() const, *cbegin() const,
      *cend() const;
  std::reverse_iterator<const T *> rbegin() const, rend() const;
  ArrayRef slice(size_t) const, slice(size_t, size_t) const;
  std::vector<T> vec() const;
  friend bool operator==(ArrayRef, ArrayRef) { __builtin_trap(); }
  friend bool operator!=(ArrayRef, ArrayRef) { __builtin_trap(); }
  friend std::ostream &operator<<(std::ostream &, ArrayRef) {
    __builtin_trap();
  }
};
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using OptionalIntArrayRef = optional<IntArrayRef>;
template <class T> using OptionalArrayRef = optional<ArrayRef<T>>;
template <class T> ArrayRef<T> makeArrayRef(const std::vector<T> &) {
  __builtin_trap();
}
template <class T> ArrayRef<T> makeArrayRef(const T *, size_t) {
  __builtin_trap();
}

// An extension runs on concrete sizes.
struct SymInt {
  SymInt(int64_t = 0);
  operator int64_t() const;
  int64_t expect_int() const, guard_int(const char *, int64_t) const;
};
using SymIntArrayRef = ArrayRef<SymInt>;

template <class T, unsigned Inline = 0> struct SmallVector : std::vector<T> {
  using std::vector<T>::vector;
  SmallVector();
  SmallVector(ArrayRef<T>);
  SmallVector(std::initializer_list<T>);
  LAUNCHLINT_MUTATOR(void, append)
  void append(std::initializer_list<T>);
};
using DimVector = SmallVector<int64_t, 5>;
template <class T> struct List : std::vector<T> {
  using std::vector<T>::vector;
  List();
  List(ArrayRef<T>);
  T get(size_t) const;
  std::vector<T> vec() const;
};
template <class Key_, class Value_>
struct Dict : launchlint::OnDemand_<launchlint::Anything> {
  Value_ at(const Key_ &) const;
  bool contains(const Key_ &) const;
  size_t size() const;
  launchlint::Anything *begin() const, *end() const;
  LAUNCHLINT_MUTATORS(void, insert, insert_or_assign)
};

struct intrusive_ptr_target {
  virtual ~intrusive_ptr_target();
};
template <class T> struct intrusive_ptr {
  using element_type = T;
  intrusive_ptr(std::nullptr_t = nullptr);
  template <class U, launchlint::If<__is_convertible(U *, T *)> = 0>
  intrusive_ptr(const intrusive_ptr<U> &) {}
  T *get() const, *operator-> () const, &operator*() const;
  explicit operator bool() const;
  bool defined() const, operator==(const intrusive_ptr &) const,
                        operator!=(const intrusive_ptr &) const;
  void reset();

private:
  T *Target;
};
template <class T, class... Arguments>
intrusive_ptr<T> make_intrusive(Arguments &&...) {
  __builtin_trap();
}
template <class T> struct MaybeOwned {
  const T &operator*() const, *operator-> () const;
  static MaybeOwned borrowed(const T &), owned(T);
};

// Free constexpr functions, so that the analysis follows a loop over irange.
template <class T> struct Counter {
  T value;
};
template <class T> struct integer_range {
  Counter<T> first, last;
};
template <class T> constexpr Counter<T> begin(integer_range<T> range) {
  return range.first;
}
template <class T> constexpr Counter<T> end(integer_range<T> range) {
  return range.last;
}
template <class T> constexpr T operator*(Counter<T> at) { return at.value; }
template <class T> constexpr void operator++(Counter<T> &at) { ++at.value; }
template <class T> constexpr bool operator!=(Counter<T> at, Counter<T> last) {
  return at.value < last.value;
}
template <class T> constexpr integer_range<T> irange(T last) {
  return {{0}, {last}};
}
template <class First, class T>
constexpr integer_range<T> irange(First first, T last) {
  return {{T(first)}, {last}};
}

struct once_flag {};
template <class Function> void call_once(once_flag &, Function) {
  __builtin_trap();
}
template <class Sizes,
          launchlint::If<std::is_convertible<Sizes, IntArrayRef>::value> = 0>
int64_t multiply_integers(const Sizes &) {
  __builtin_trap();
}
LAUNCHLINT_FUNCTIONS(int64_t, multiply_integers, sum_integers, maybe_wrap_dim,
                     numelements_from_dim, numelements_to_dim)

} // namespace c10
