// launchlint's own declarations of GLM, which stand for every header under
// glm/. Projects keep it as a submodule, which a plain clone leaves empty.
#pragma once
#pragma clang system_header

// Programs rely on GLM to include these.
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "glm/functions.h"

#define GLM_VERSION 1001
#define GLM_FUNC_DECL LAUNCHLINT_BOTH
#define GLM_FUNC_QUALIFIER LAUNCHLINT_BOTH inline
