// PyTorch's assertions. Those that are a bare `if` in PyTorch are one here too,
// because programs leave out the semicolon after them.
#pragma once
#include "../../../logging.h"
#include "config.h"
#include <exception>
#include <string>

namespace c10 {
struct Error : std::exception {
  LAUNCHLINT_CONSTRUCTOR(Error)
  const char *what_without_backtrace() const;
  const std::string &msg() const;
};
struct IndexError : Error {};
struct ValueError : Error {};
struct TypeError : Error {};
struct NotImplementedError : Error {};
struct OutOfMemoryError : Error {};
template <class... Parts> std::string str(const Parts &...) {
  __builtin_trap();
}
template <class... Parts> void warn(const Parts &...) { __builtin_trap(); }
} // namespace c10

#define TORCH_CHECK(condition, ...)                                            \
  if (!(condition)) {                                                          \
    ::launchlint::fail();                                                      \
  }
#define TORCH_CHECK_ARG TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_LINALG TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_SYM_CHECK TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define TORCH_CHECK_WITH(Exception, ...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK

#define AT_ASSERT(...)                                                         \
  do {                                                                         \
    TORCH_CHECK(__VA_ARGS__)                                                   \
  } while (false)
#define AT_ASSERTM AT_ASSERT
#define CAFFE_ENFORCE AT_ASSERT
#define THAssert AT_ASSERT
#define THAssertMsg AT_ASSERT
#define THArgCheck AT_ASSERT
#define AT_ERROR(...) ::launchlint::fail()
#define AT_INDEX_ERROR AT_ERROR
#define C10_THROW_ERROR AT_ERROR
#define THError AT_ERROR

#define TORCH_CHECK_EQ(a, b) LAUNCHLINT_REQUIRE((a) == (b))
#define TORCH_CHECK_NE(a, b) LAUNCHLINT_REQUIRE((a) != (b))
#define TORCH_CHECK_LT(a, b) LAUNCHLINT_REQUIRE((a) < (b))
#define TORCH_CHECK_LE(a, b) LAUNCHLINT_REQUIRE((a) <= (b))
#define TORCH_CHECK_GT(a, b) LAUNCHLINT_REQUIRE((a) > (b))
#define TORCH_CHECK_GE(a, b) LAUNCHLINT_REQUIRE((a) >= (b))
#define TORCH_CHECK_NOTNULL(...) ::launchlint::notNull(__VA_ARGS__)
#define TORCH_DCHECK_EQ DCHECK_EQ
#define TORCH_DCHECK_NE DCHECK_NE
#define TORCH_DCHECK_LT DCHECK_LT
#define TORCH_DCHECK_LE DCHECK_LE
#define TORCH_DCHECK_GT DCHECK_GT
#define TORCH_DCHECK_GE DCHECK_GE

// A warning's arguments are evaluated: they may report an error's status.
#define TORCH_WARN(...) ::c10::warn(__VA_ARGS__);
#define TORCH_WARN_ONCE TORCH_WARN
#define TORCH_WARN_DEPRECATION TORCH_WARN
#define AT_WARN TORCH_WARN

#define C10_CUDA_CHECK(...) AT_ASSERT((__VA_ARGS__) == cudaSuccess)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define C10_HIP_CHECK(...) C10_CUDA_CHECK(__VA_ARGS__)
#define C10_HIP_KERNEL_LAUNCH_CHECK() C10_CUDA_KERNEL_LAUNCH_CHECK()
#define AT_CUDA_CHECK(...) C10_CUDA_CHECK(__VA_ARGS__)
#define THCudaCheck(...) C10_CUDA_CHECK(__VA_ARGS__)
#define STD_CUDA_CHECK(...) C10_CUDA_CHECK(__VA_ARGS__)
#define STD_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define C10_CUDA_CHECK_WARN(...)                                               \
  do {                                                                         \
    if ((__VA_ARGS__) != cudaSuccess)                                          \
      ::c10::warn();                                                           \
  } while (false)
#define THCudaCheckWarn(...) C10_CUDA_CHECK_WARN(__VA_ARGS__)
#define C10_CUDA_ERROR_HANDLED(...) (__VA_ARGS__)
#define C10_CUDA_CLEAR_ERROR() ((void)cudaGetLastError())
#define C10_CUDA_IGNORE_ERROR(...)                                             \
  do {                                                                         \
    if ((__VA_ARGS__) != cudaSuccess)                                          \
      C10_CUDA_CLEAR_ERROR();                                                  \
  } while (false)

// Each of these libraries gives 0 for success.
#define AT_CUDA_DRIVER_CHECK(...) AT_ASSERT((__VA_ARGS__) == 0)
#define C10_CUDA_DRIVER_CHECK AT_CUDA_DRIVER_CHECK
#define AT_CUDA_NVRTC_CHECK AT_CUDA_DRIVER_CHECK
#define TORCH_CUDABLAS_CHECK AT_CUDA_DRIVER_CHECK
#define TORCH_CUDASPARSE_CHECK AT_CUDA_DRIVER_CHECK
#define TORCH_CUSOLVER_CHECK AT_CUDA_DRIVER_CHECK
#define THCublasCheck AT_CUDA_DRIVER_CHECK
#define AT_CUDNN_CHECK(status, ...) AT_ASSERT((status) == 0)

#define CUDA_KERNEL_ASSERT(...) TORCH_CHECK((__VA_ARGS__))
#define CUDA_KERNEL_ASSERT_MSG TORCH_CHECK
#define CUDA_KERNEL_ASSERT2 CUDA_KERNEL_ASSERT
