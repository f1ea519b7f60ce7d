// CUB's operators, iterators and small types.
#pragma once
#include "../../../iterator.h"
#include <cuda_runtime.h>

namespace cub {

struct NullType {};
template <int N> struct Int2Type {
  enum { VALUE = N };
};
template <int N> struct Log2 {
  enum { VALUE = N <= 1 ? 0 : 32 - __builtin_clz(N - 1) };
};
template <int N> struct PowerOfTwo {
  enum { VALUE = (N & (N - 1)) == 0 };
};
template <class T> struct Uninitialized {
  alignas(T) char storage[sizeof(T)];
  LAUNCHLINT_BOTH T &Alias();
};
template <class T> struct Traits {
  static LAUNCHLINT_BOTH T Max(), Lowest();
};
template <class T> using NumericTraits = Traits<T>;
template <class T> using FpLimits = Traits<T>;

template <class K, class V> struct KeyValuePair {
  typedef K Key;
  typedef V Value;
  K key;
  V value;
  KeyValuePair() = default;
  constexpr KeyValuePair(const K &k, const V &v) : key(k), value(v) {}
};
template <class T> struct DoubleBuffer {
  T *d_buffers[2];
  int selector;
  LAUNCHLINT_BOTH DoubleBuffer(T * = nullptr, T * = nullptr);
  LAUNCHLINT_BOTH T *Current() const, *Alternate() const;
};

#define LAUNCHLINT_FUNCTOR(Result, Name)                                       \
  struct Name {                                                                \
    template <class A, class B>                                                \
    LAUNCHLINT_BOTH Result operator()(A, B) const {                            \
      __builtin_trap();                                                        \
    }                                                                          \
  };
LAUNCHLINT_EACH(LAUNCHLINT_FUNCTOR, A, Sum, Difference, Division, Max, Min,
                ArgMax, ArgMin)
LAUNCHLINT_EACH(LAUNCHLINT_FUNCTOR, bool, Equality, Inequality)
#undef LAUNCHLINT_FUNCTOR

#define LAUNCHLINT_INPUT(unused, Name)                                         \
  template <class T, class... Options>                                         \
  struct Name : launchlint::Iterator<Name<T, Options...>, T> {                 \
    LAUNCHLINT_ITERATOR(Name)                                                  \
  };
LAUNCHLINT_EACH(LAUNCHLINT_INPUT, , CountingInputIterator,
                ConstantInputIterator, TransformInputIterator)
#undef LAUNCHLINT_INPUT
template <class I, class Offset = ptrdiff_t>
struct ArgIndexInputIterator
    : launchlint::Iterator<ArgIndexInputIterator<I, Offset>,
                           KeyValuePair<Offset, launchlint::ValueOf<I>>> {
  LAUNCHLINT_ITERATOR(ArgIndexInputIterator)
};
template <class Offset = ptrdiff_t>
struct DiscardOutputIterator
    : launchlint::Iterator<DiscardOutputIterator<Offset>,
                           launchlint::Anything> {
  LAUNCHLINT_ITERATOR(DiscardOutputIterator)
};

enum CacheLoadModifier {
  LOAD_DEFAULT,
  LOAD_CA,
  LOAD_CG,
  LOAD_CS,
  LOAD_CV,
  LOAD_LDG,
  LOAD_VOLATILE
};
enum CacheStoreModifier {
  STORE_DEFAULT,
  STORE_WB,
  STORE_CG,
  STORE_CS,
  STORE_WT,
  STORE_VOLATILE
};
template <CacheLoadModifier, class I>
LAUNCHLINT_DEVICE launchlint::ValueOf<I> ThreadLoad(I) {
  __builtin_trap();
}
template <CacheStoreModifier, class I, class T>
LAUNCHLINT_DEVICE void ThreadStore(I, T) {
  __builtin_trap();
}
#define LAUNCHLINT_MOVES(unused, name)                                         \
  template <int Threads = 0, class... Arguments>                               \
  LAUNCHLINT_DEVICE void name(Arguments &&...) {                               \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_MOVES, , LoadDirectBlocked, LoadDirectStriped,
                LoadDirectWarpStriped, StoreDirectBlocked, StoreDirectStriped,
                StoreDirectWarpStriped)
#undef LAUNCHLINT_MOVES
#define LAUNCHLINT_SHUFFLE(unused, name)                                       \
  template <int Threads, class T, class... Rest>                               \
  LAUNCHLINT_DEVICE T name(T, Rest...) {                                       \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_SHUFFLE, , ShuffleUp, ShuffleDown, ShuffleIndex)
#undef LAUNCHLINT_SHUFFLE
template <int Threads, int = 0> LAUNCHLINT_BOTH unsigned WarpMask(unsigned) {
  __builtin_trap();
}
LAUNCHLINT_ON_DEVICE(int, RowMajorTid)
LAUNCHLINT_ON_DEVICE(void, CTA_SYNC, WARP_SYNC)
LAUNCHLINT_ON_DEVICE(unsigned, LaneId, WarpId, LaneMaskLt, LaneMaskLe,
                     LaneMaskGt, LaneMaskGe)

template <class A, class B> constexpr A DivideAndRoundUp(A count, B divisor) {
  return count / divisor + (count % divisor != 0);
}
LAUNCHLINT_BOTH cudaError_t Debug(cudaError_t, const char * = nullptr, int = 0);

} // namespace cub
