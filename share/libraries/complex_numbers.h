// A complex number that works in kernels, as PyTorch and Thrust each have one.
#pragma once
#include "on_demand.h"

namespace launchlint::complex_numbers {

template <class T> struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  T real_, imag_;
  complex() = default;
  constexpr complex(const T &re, const T &im = T()) : real_(re), imag_(im) {}
  template <class Other, class = decltype(((Other *)0)->imag())>
  LAUNCHLINT_BOTH complex(const Other &) {}
  LAUNCHLINT_BOTH T real() const, imag() const;
  LAUNCHLINT_BOTH void real(T), imag(T);
  LAUNCHLINT_BOTH complex operator-() const;
  LAUNCHLINT_BOTH explicit operator bool() const;
};

#define LAUNCHLINT_COMPLEX(Result, op)                                         \
  template <class T, class U>                                                  \
  LAUNCHLINT_BOTH Result operator op(const complex<T> &, const U &) {          \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class T, class U, If<__is_arithmetic(U)> = 0>                      \
  LAUNCHLINT_BOTH Result operator op(const U &, const complex<T> &) {          \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_COMPLEX, complex<T>, +, -, *, /, +=, -=, *=, /=)
LAUNCHLINT_EACH(LAUNCHLINT_COMPLEX, bool, ==, !=)
#undef LAUNCHLINT_COMPLEX

#define LAUNCHLINT_COMPLEX(Result, name)                                       \
  template <class T, class... Rest>                                            \
  LAUNCHLINT_BOTH Result name(const complex<T> &, Rest...) {                   \
    __builtin_trap();                                                          \
  }
LAUNCHLINT_EACH(LAUNCHLINT_COMPLEX, T, abs, arg, norm, real, imag)
LAUNCHLINT_EACH(LAUNCHLINT_COMPLEX, complex<T>, conj, exp, log, sqrt, pow, sin,
                cos, tan, sinh, cosh, tanh)
#undef LAUNCHLINT_COMPLEX

} // namespace launchlint::complex_numbers
