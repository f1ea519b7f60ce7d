// Thrust's pointers and fancy iterators.
#pragma once
#include "../../../iterator.h"
#include "functional.h"

namespace thrust {

using std::iterator_traits;
template <class I> struct iterator_value {
  typedef launchlint::ValueOf<I> type;
};
template <class I> struct iterator_difference {
  typedef ptrdiff_t type;
};

template <class T> struct device_ptr;

// An element of a device_vector. To read or write it is a call of the runtime.
template <class T> struct device_reference {
  LAUNCHLINT_BOTH operator T() const;
  LAUNCHLINT_BOTH device_ptr<T> operator&() const;
  LAUNCHLINT_BOTH device_reference &operator=(const T &),
                                   &operator=(const device_reference &),
                                   &operator+=(const T &),
                                   &operator-=(const T &),
                                   &operator*=(const T &),
                                   &operator/=(const T &), &operator++(),
                                   &operator--();
  LAUNCHLINT_BOTH T operator++(int), operator--(int);
};

template <class T> struct device_ptr : launchlint::Iterator<device_ptr<T>, T> {
  LAUNCHLINT_BOTH device_ptr(T * = nullptr);
  template <class U> LAUNCHLINT_BOTH device_ptr(const device_ptr<U> &) {}
  LAUNCHLINT_BOTH T *get() const;
  LAUNCHLINT_BOTH explicit operator bool() const;
};
template <class T> LAUNCHLINT_BOTH device_ptr<T> device_pointer_cast(T *) {
  __builtin_trap();
}
template <class T> LAUNCHLINT_BOTH T *raw_pointer_cast(device_ptr<T>) {
  __builtin_trap();
}
template <class T> constexpr T *raw_pointer_cast(T *pointer) { return pointer; }
template <class T> constexpr T &raw_reference_cast(T &value) { return value; }
template <class T = char> device_ptr<T> device_malloc(size_t) {
  __builtin_trap();
}
template <class T> device_ptr<T> device_new(size_t = 1) { __builtin_trap(); }
LAUNCHLINT_ON_HOST(void, device_free, device_delete)

template <class T, class... Options>
struct counting_iterator
    : launchlint::Iterator<counting_iterator<T, Options...>, T> {
  LAUNCHLINT_ITERATOR(counting_iterator)
};
template <class T, class... Options>
struct constant_iterator
    : launchlint::Iterator<constant_iterator<T, Options...>, T> {
  LAUNCHLINT_ITERATOR(constant_iterator)
};
template <class... Options>
struct discard_iterator
    : launchlint::Iterator<discard_iterator<Options...>, launchlint::Anything> {
  LAUNCHLINT_ITERATOR(discard_iterator)
};
template <class I>
struct reverse_iterator
    : launchlint::Iterator<reverse_iterator<I>, launchlint::ValueOf<I>> {
  LAUNCHLINT_ITERATOR(reverse_iterator)
};
template <class I, class Indices>
struct permutation_iterator
    : launchlint::Iterator<permutation_iterator<I, Indices>,
                           launchlint::ValueOf<I>> {
  LAUNCHLINT_ITERATOR(permutation_iterator)
};
// The host cannot ask what a device's function gives, so it gives anything.
template <class Function, class I, class... Options>
struct transform_iterator
    : launchlint::Iterator<transform_iterator<Function, I, Options...>,
                           launchlint::Anything> {
  LAUNCHLINT_ITERATOR(transform_iterator)
};
template <class Tuple> struct zip_iterator;
template <class... Is>
struct zip_iterator<tuple<Is...>>
    : launchlint::Iterator<zip_iterator<tuple<Is...>>,
                           tuple<launchlint::ValueOf<Is>...>> {
  LAUNCHLINT_ITERATOR(zip_iterator)
  LAUNCHLINT_BOTH const tuple<Is...> &get_iterator_tuple() const;
};

template <class T>
LAUNCHLINT_BOTH counting_iterator<T> make_counting_iterator(T) {
  __builtin_trap();
}
template <class T>
LAUNCHLINT_BOTH constant_iterator<T> make_constant_iterator(T, ptrdiff_t = 0) {
  __builtin_trap();
}
LAUNCHLINT_BOTH discard_iterator<> make_discard_iterator(ptrdiff_t = 0);
template <class I>
LAUNCHLINT_BOTH reverse_iterator<I> make_reverse_iterator(I) {
  __builtin_trap();
}
template <class I, class Indices>
LAUNCHLINT_BOTH permutation_iterator<I, Indices>
make_permutation_iterator(I, Indices) {
  __builtin_trap();
}
template <class I, class Function>
LAUNCHLINT_BOTH transform_iterator<Function, I>
make_transform_iterator(I, Function) {
  __builtin_trap();
}
template <class... Is>
LAUNCHLINT_BOTH zip_iterator<tuple<Is...>> make_zip_iterator(tuple<Is...>) {
  __builtin_trap();
}
template <class A, class B, class... Is>
LAUNCHLINT_BOTH zip_iterator<tuple<A, B, Is...>> make_zip_iterator(A, B,
                                                                   Is...) {
  __builtin_trap();
}
LAUNCHLINT_KEEP_TYPE(LAUNCHLINT_BOTH, next, prev,
                     make_transform_output_iterator, make_zip_function)
LAUNCHLINT_ON_BOTH(ptrdiff_t, distance)

} // namespace thrust
