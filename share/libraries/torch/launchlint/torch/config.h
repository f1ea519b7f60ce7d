// PyTorch's version, its portability macros, and how its namespaces nest.
#pragma once
#include "../../../on_demand.h"

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 7
#define TORCH_VERSION_PATCH 0
#define TORCH_VERSION "2.7.0"

#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define TORCH_PYTHON_API
#define C10_API
#define C10_CUDA_API
#define C10_EXPORT
#define C10_IMPORT
#define C10_HOST
#define C10_DEVICE LAUNCHLINT_DEVICE
#define C10_HOST_DEVICE LAUNCHLINT_BOTH
#define C10_ALWAYS_INLINE inline
#define C10_NOINLINE
#define C10_NODISCARD [[nodiscard]]
#define C10_UNUSED __attribute__((unused))
#define C10_RESTRICT __restrict
#define C10_LIKELY(...) (__VA_ARGS__)
#define C10_UNLIKELY(...) (__VA_ARGS__)
#define C10_STRINGIZE_IMPL(x) #x
#define C10_STRINGIZE(x) C10_STRINGIZE_IMPL(x)
#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)
#define C10_ANONYMOUS_VARIABLE(name) C10_CONCATENATE(name, __COUNTER__)
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()
#ifdef __HIP__
#define C10_WARP_SIZE LAUNCHLINT_LANES
#else
#define C10_WARP_SIZE 32
#endif
#define AT_CUDA_ENABLED() 1
#define AT_ROCM_ENABLED() 0
#define RECORD_FUNCTION(...)

// A qualified name is looked up along this chain and stops where it is found,
// so what is declared on demand comes last.
namespace launchlint::torch_on_demand {}
namespace c10 {
using namespace launchlint::torch_on_demand;
}
namespace at {
using namespace c10;
}
namespace torch {
using namespace at;
}
namespace caffe2 {
using namespace c10;
}
