// Thrust's vectors.
#pragma once
#include "iterators.h"
#include <vector>

namespace launchlint {

template <class T, class Pointer> class ThrustVector {
  T *Elements;

public:
  typedef T value_type, &reference;
  typedef const T &const_reference;
  typedef size_t size_type;
  typedef ptrdiff_t difference_type;
  typedef Pointer pointer, const_pointer, iterator, const_iterator;

  template <class... Values> ThrustVector(const Values &...) {}
  ThrustVector(std::initializer_list<T>);
  size_t size() const, capacity() const, max_size() const;
  bool empty() const;
  T &operator[](size_t) const, &front() const, &back() const;
  Pointer data() const, begin() const, end() const, cbegin() const,
      cend() const;
  thrust::reverse_iterator<Pointer> rbegin() const, rend() const;
  void push_back(const T &);
  LAUNCHLINT_MUTATORS(void, resize, reserve, shrink_to_fit, clear, assign,
                      pop_back, swap)
  LAUNCHLINT_MUTATORS(Pointer, insert, erase)
  LAUNCHLINT_OPERATOR(ThrustVector, bool, ==)
  LAUNCHLINT_OPERATOR(ThrustVector, bool, !=)
};

} // namespace launchlint

namespace thrust {

template <class T> struct device_malloc_allocator {
  typedef T value_type;
  typedef device_ptr<T> pointer;
  typedef size_t size_type;
  pointer allocate(size_t);
  void deallocate(pointer, size_t);
};
template <class T> struct device_allocator : device_malloc_allocator<T> {};

#define LAUNCHLINT_VECTOR(Pointer, Name)                                       \
  template <class T, class Allocator = void>                                   \
  struct Name : launchlint::ThrustVector<T, Pointer> {                         \
    using launchlint::ThrustVector<T, Pointer>::ThrustVector;                  \
  };
LAUNCHLINT_VECTOR(T *, host_vector)
LAUNCHLINT_VECTOR(device_ptr<T>, device_vector)
LAUNCHLINT_VECTOR(device_ptr<T>, universal_vector)
#undef LAUNCHLINT_VECTOR

} // namespace thrust
