// Thrust's vectors.
#pragma once
#include "iterators.h"
#include <vector>

namespace thrust::detail {
template <class T, class Pointer, class Reference> class vector_base {
  T *Elements;

public:
  typedef T value_type;
  typedef Reference reference;
  typedef const T &const_reference;
  typedef size_t size_type;
  typedef ptrdiff_t difference_type;
  typedef Pointer pointer, const_pointer, iterator, const_iterator;

  template <class... Values> vector_base(const Values &...) {}
  vector_base(std::initializer_list<T>);
  vector_base(const vector_base &);
  vector_base(vector_base &&);
  ~vector_base();
  vector_base &operator=(const vector_base &), &operator=(vector_base &&);
  size_t size() const, capacity() const, max_size() const;
  bool empty() const;
  Reference operator[](size_t) const, front() const, back() const;
  Pointer data() const, begin() const, end() const, cbegin() const,
      cend() const;
  thrust::reverse_iterator<Pointer> rbegin() const, rend() const;
  void push_back(const T &);
  LAUNCHLINT_MUTATORS(void, resize, reserve, shrink_to_fit, clear, assign,
                      pop_back, swap)
  LAUNCHLINT_MUTATORS(Pointer, insert, erase)
  LAUNCHLINT_OPERATOR(vector_base, bool, ==)
  LAUNCHLINT_OPERATOR(vector_base, bool, !=)
};
} // namespace thrust::detail

namespace thrust {

template <class T> struct device_malloc_allocator {
  typedef T value_type;
  typedef device_ptr<T> pointer;
  typedef size_t size_type;
  pointer allocate(size_t);
  void deallocate(pointer, size_t);
};
template <class T> struct device_allocator : device_malloc_allocator<T> {};

#define LAUNCHLINT_VECTOR(Pointer, Reference, Name)                            \
  template <class T, class Allocator = void>                                   \
  struct Name : detail::vector_base<T, Pointer, Reference> {                   \
    using detail::vector_base<T, Pointer, Reference>::vector_base;             \
  };
LAUNCHLINT_VECTOR(T *, T &, host_vector)
LAUNCHLINT_VECTOR(device_ptr<T>, device_reference<T>, device_vector)
LAUNCHLINT_VECTOR(device_ptr<T>, T &, universal_vector)
#undef LAUNCHLINT_VECTOR

} // namespace thrust
