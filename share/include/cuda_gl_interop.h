#pragma once
#include "cuda_runtime.h"
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
