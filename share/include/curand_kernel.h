// cuRAND's interface for kernels. Each state has the library's size, because it
// may be kept in shared memory.
#pragma once
#include "curand.h"
#include <math.h>

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateXORWOW_t, curandState_t, curandState;
typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE, rest[5];
} curandStatePhilox4_32_10_t;
typedef struct curandStateMRG32k3a {
  double opaque[6];
} curandStateMRG32k3a_t;
typedef struct curandStateSobol32 {
  unsigned opaque[35];
} curandStateSobol32_t;
typedef struct curandStateSobol64 {
  unsigned long long opaque[67];
} curandStateSobol64_t;

LAUNCHLINT_ON_DEVICE(void, curand_init, skipahead, skipahead_sequence,
                     skipahead_subsequence)
LAUNCHLINT_ON_DEVICE(unsigned, curand, curand_poisson)
LAUNCHLINT_ON_DEVICE(uint4, curand4, curand_poisson4, curand_Philox4x32_10)
LAUNCHLINT_ON_DEVICE(float, curand_uniform, curand_normal, curand_log_normal)
LAUNCHLINT_ON_DEVICE(float2, curand_normal2, curand_log_normal2)
LAUNCHLINT_ON_DEVICE(float4, curand_uniform4, curand_normal4,
                     curand_log_normal4)
LAUNCHLINT_ON_DEVICE(double, curand_uniform_double, curand_normal_double,
                     curand_log_normal_double)
LAUNCHLINT_ON_DEVICE(double2, curand_uniform2_double, curand_normal2_double,
                     curand_log_normal2_double)
