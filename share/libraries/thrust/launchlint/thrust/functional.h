// Thrust's tuples and function objects, which work on both sides.
#pragma once
#include "../../../on_demand.h"
#include <cstddef>

namespace thrust {

template <class A, class B> struct pair {
  typedef A first_type;
  typedef B second_type;
  A first;
  B second;
  pair() = default;
  constexpr pair(const A &a, const B &b) : first(a), second(b) {}
  template <class Other, class = typename Other::second_type>
  constexpr pair(const Other &other)
      : first(other.first), second(other.second) {}
};
template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) {
  return {a, b};
}

template <class... Types> struct tuple {
  template <class... Values> LAUNCHLINT_BOTH tuple(const Values &...) {}
  template <size_t N>
  LAUNCHLINT_BOTH __type_pack_element<N, Types...> &get() const {
    __builtin_trap();
  }
  LAUNCHLINT_OPERATOR(tuple, bool, ==)
  LAUNCHLINT_OPERATOR(tuple, bool, <)
};
template <size_t N, class Tuple> struct tuple_element;
template <size_t N, class... Types> struct tuple_element<N, tuple<Types...>> {
  typedef __type_pack_element<N, Types...> type;
};
template <size_t N, class... Types>
LAUNCHLINT_BOTH __type_pack_element<N, Types...> &get(const tuple<Types...> &) {
  __builtin_trap();
}
template <size_t N, class A, class B>
LAUNCHLINT_BOTH __type_pack_element<N, A, B> &get(const pair<A, B> &) {
  __builtin_trap();
}
template <class... Types> LAUNCHLINT_BOTH tuple<Types...> make_tuple(Types...) {
  __builtin_trap();
}
template <class... Types> LAUNCHLINT_BOTH tuple<Types &...> tie(Types &...) {
  __builtin_trap();
}

// The trailing packs make these lose to those of std.
template <class T, class... None>
constexpr T min(const T &a, const T &b, None...) {
  return b < a ? b : a;
}
template <class T, class... None>
constexpr T max(const T &a, const T &b, None...) {
  return a < b ? b : a;
}
template <class T, class... None> LAUNCHLINT_BOTH void swap(T &, T &, None...) {
  __builtin_trap();
}

template <class A, class Result> struct unary_function {
  typedef A argument_type;
  typedef Result result_type;
};
template <class A, class B, class Result> struct binary_function {
  typedef A first_argument_type;
  typedef B second_argument_type;
  typedef Result result_type;
};
#define LAUNCHLINT_FUNCTOR(Result, name)                                       \
  template <class T = void> struct name {                                      \
    template <class A, class... B>                                             \
    LAUNCHLINT_BOTH Result operator()(A, B...) const {                         \
      __builtin_trap();                                                        \
    }                                                                          \
  };
LAUNCHLINT_EACH(LAUNCHLINT_FUNCTOR, A, plus, minus, multiplies, divides,
                modulus, negate, square, identity, maximum, minimum, bit_and,
                bit_or, bit_xor)
LAUNCHLINT_EACH(LAUNCHLINT_FUNCTOR, bool, equal_to, not_equal_to, less,
                less_equal, greater, greater_equal, logical_and, logical_or,
                logical_not)
#undef LAUNCHLINT_FUNCTOR

namespace placeholders {
extern const launchlint::Anything _1, _2, _3, _4;
}

} // namespace thrust
