#pragma once
#include "launchlint/small_floats.h"

LAUNCHLINT_SMALL_FLOAT(__half, __half2)
typedef __half half;
typedef __half2 half2;
LAUNCHLINT_GIVES(float, __half2float)
LAUNCHLINT_GIVES(float2, __half22float2)
LAUNCHLINT_GIVES(half, __float2half)
LAUNCHLINT_GIVES(half, __float2half_rn)
LAUNCHLINT_GIVES(half, __int2half_rn)
LAUNCHLINT_GIVES(half, __low2half)
LAUNCHLINT_GIVES(half, __high2half)
LAUNCHLINT_GIVES(half, __ushort_as_half)
LAUNCHLINT_GIVES(half2, make_half2)
LAUNCHLINT_GIVES(half2, __half2half2)
LAUNCHLINT_GIVES(half2, __halves2half2)
LAUNCHLINT_GIVES(half2, __float2half2_rn)
LAUNCHLINT_GIVES(half2, __floats2half2_rn)
LAUNCHLINT_GIVES(half2, __float22half2_rn)
LAUNCHLINT_GIVES(unsigned short, __half_as_ushort)
