// Thrust's random numbers.
#pragma once
#include "../../../on_demand.h"

namespace thrust {
namespace random {

struct minstd_rand {
  typedef unsigned result_type;
  static const unsigned min = 1, max = 2147483646;
  LAUNCHLINT_BOTH explicit minstd_rand(unsigned = 1);
  LAUNCHLINT_BOTH unsigned operator()();
  LAUNCHLINT_BOTH void seed(unsigned = 1), discard(unsigned long long);

private:
  unsigned State;
};
typedef minstd_rand default_random_engine, minstd_rand0, ranlux24, ranlux48,
    taus88;

#define LAUNCHLINT_DISTRIBUTION(Default, name)                                 \
  template <class T = Default> struct name {                                   \
    LAUNCHLINT_BOTH explicit name(T = 0, T = 1);                               \
    template <class Engine> LAUNCHLINT_BOTH T operator()(Engine &) {           \
      __builtin_trap();                                                        \
    }                                                                          \
  };
LAUNCHLINT_DISTRIBUTION(int, uniform_int_distribution)
LAUNCHLINT_DISTRIBUTION(double, uniform_real_distribution)
LAUNCHLINT_DISTRIBUTION(double, normal_distribution)
#undef LAUNCHLINT_DISTRIBUTION

} // namespace random
using random::default_random_engine, random::minstd_rand, random::minstd_rand0,
    random::normal_distribution, random::ranlux24, random::ranlux48,
    random::taus88, random::uniform_int_distribution,
    random::uniform_real_distribution;
} // namespace thrust
