// The base of Thrust's and CUB's iterators.
#pragma once
#include "on_demand.h"
#include <iterator>

namespace launchlint {

template <class I> using ValueOf = typename std::iterator_traits<I>::value_type;

template <class Self, class T> struct Iterator {
  typedef typename std::remove_cv<T>::type value_type;
  typedef typename std::add_lvalue_reference<T>::type reference;
  typedef T *pointer;
  typedef ptrdiff_t difference_type;
  typedef std::random_access_iterator_tag iterator_category;

  LAUNCHLINT_BOTH reference operator*() const, operator[](ptrdiff_t) const;
  LAUNCHLINT_BOTH pointer operator->() const;
  LAUNCHLINT_BOTH Anything base() const;
  LAUNCHLINT_BOTH Self operator+(ptrdiff_t) const, operator-(ptrdiff_t) const,
      &operator++(), &operator--(), operator++(int), operator--(int),
      &operator+=(ptrdiff_t), &operator-=(ptrdiff_t);
#define LAUNCHLINT_BETWEEN(Result, op)                                         \
  template <class Other, class U>                                              \
  LAUNCHLINT_BOTH Result operator op(const Iterator<Other, U> &) const {       \
    __builtin_trap();                                                          \
  }
  LAUNCHLINT_BETWEEN(ptrdiff_t, -)
  LAUNCHLINT_EACH(LAUNCHLINT_BETWEEN, bool, ==, !=, <, <=, >, >=)
#undef LAUNCHLINT_BETWEEN

private:
  T *Position;
};

} // namespace launchlint

#define LAUNCHLINT_ITERATOR(Class)                                             \
  template <class... Values>                                                   \
  LAUNCHLINT_BOTH explicit Class(const Values &...) {}
