// Thrust's algorithms. Each takes anything, and only its result has a type.
#pragma once
#include "iterators.h"

namespace launchlint {

struct Policy {};

/// The type of argument N, not counting a policy, or anything if there is none.
template <size_t N, class First, class... Rest> struct NthArgument {
  static constexpr size_t Index = N + __is_base_of(Policy, First);
  typedef __type_pack_element<Index, First, Rest..., Anything, Anything,
                              Anything, Anything, Anything, Anything>
      Type;
};

/// A reduction gives the type of its first value, or else of its elements.
template <class I, class Start> struct Reduced {
  typedef Start Type;
};
template <class I> struct Reduced<I, Anything> {
  typedef ValueOf<I> Type;
};

} // namespace launchlint

namespace thrust {

// The analysis tells by this name that an algorithm runs on the GPU.
struct device_policy : launchlint::Policy {
  template <class Stream> constexpr device_policy on(const Stream &) const {
    return {};
  }
  template <class Allocator>
  constexpr device_policy operator()(const Allocator &) const {
    return {};
  }
};
constexpr launchlint::Policy host{}, seq{};
constexpr device_policy device{};
namespace cuda {
constexpr device_policy par{}, par_nosync{};
}

#define LAUNCHLINT_NTH(n)                                                      \
  typename launchlint::NthArgument<n, Arguments...>::Type
// Gives the type of argument n, or a pair of those of m and n.
#define LAUNCHLINT_LIKE(n, name)                                               \
  template <class... Arguments>                                                \
  LAUNCHLINT_BOTH LAUNCHLINT_NTH(n) name(Arguments...) {                       \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_PAIR(m, n, name)                                            \
  template <class... Arguments>                                                \
  LAUNCHLINT_BOTH pair<LAUNCHLINT_NTH(m), LAUNCHLINT_NTH(n)> name(             \
      Arguments...) {                                                          \
    __builtin_trap();                                                          \
  }

LAUNCHLINT_ON_BOTH(void, sort, stable_sort, sort_by_key, stable_sort_by_key,
                   fill, uninitialized_fill, generate, sequence, tabulate,
                   reverse, replace, replace_if, scatter, scatter_if, shuffle,
                   shuffle_copy)
LAUNCHLINT_ON_BOTH(bool, all_of, any_of, none_of, equal, is_sorted,
                   is_partitioned)
LAUNCHLINT_ON_BOTH(ptrdiff_t, count, count_if, unique_count)
// What these give depends on which of their forms is called.
LAUNCHLINT_ON_BOTH(launchlint::Anything, transform, transform_if, copy_if,
                   remove_copy_if, gather_if, binary_search, lower_bound,
                   upper_bound)
LAUNCHLINT_EACH(LAUNCHLINT_LIKE, 0, for_each, for_each_n, fill_n, generate_n,
                find, find_if, find_if_not, min_element, max_element, remove,
                remove_if, unique, partition, stable_partition, partition_point,
                is_sorted_until)
LAUNCHLINT_EACH(LAUNCHLINT_LIKE, 2, copy, copy_n, uninitialized_copy,
                remove_copy, replace_copy, reverse_copy, unique_copy,
                swap_ranges, adjacent_difference, inclusive_scan,
                exclusive_scan, transform_inclusive_scan,
                transform_exclusive_scan)
LAUNCHLINT_EACH(LAUNCHLINT_LIKE, 3, gather, inner_product, transform_reduce,
                inclusive_scan_by_key, exclusive_scan_by_key)
LAUNCHLINT_EACH(LAUNCHLINT_LIKE, 4, merge, set_union, set_intersection,
                set_difference, set_symmetric_difference)
LAUNCHLINT_PAIR(0, 0, minmax_element)
LAUNCHLINT_PAIR(0, 0, equal_range)
LAUNCHLINT_PAIR(0, 2, mismatch)
LAUNCHLINT_PAIR(0, 2, unique_by_key)
LAUNCHLINT_PAIR(3, 4, unique_by_key_copy)
LAUNCHLINT_PAIR(3, 4, reduce_by_key)
template <class... Arguments>
LAUNCHLINT_BOTH
    typename launchlint::Reduced<LAUNCHLINT_NTH(0), LAUNCHLINT_NTH(2)>::Type
    reduce(Arguments...) {
  __builtin_trap();
}
#undef LAUNCHLINT_PAIR
#undef LAUNCHLINT_LIKE
#undef LAUNCHLINT_NTH

} // namespace thrust
