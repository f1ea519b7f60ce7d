// Complex numbers as pairs.
#pragma once
#include "launchlint/declare.h"
#include <cuda_runtime.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

LAUNCHLINT_ON_BOTH(float, cuCrealf, cuCimagf, cuCabsf)
LAUNCHLINT_ON_BOTH(double, cuCreal, cuCimag, cuCabs)
LAUNCHLINT_ON_BOTH(cuComplex, make_cuComplex, make_cuFloatComplex, cuCaddf,
                   cuCsubf, cuCmulf, cuCdivf, cuConjf, cuCfmaf,
                   cuComplexDoubleToFloat)
LAUNCHLINT_ON_BOTH(cuDoubleComplex, make_cuDoubleComplex, cuCadd, cuCsub,
                   cuCmul, cuCdiv, cuConj, cuCfma, cuComplexFloatToDouble)
