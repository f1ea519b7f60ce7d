// The host's side of CUDA in PyTorch: devices, streams, guards and memory.
#pragma once
#include "functions.h"
#include <cuda_runtime.h>
#if defined(__CUDA__) && __has_include(<cublas_v2.h>) && !defined(CUBLAS_H_)
#include <cublas_v2.h>
#endif

struct cublasContext;
struct cublasLtContext;
struct cusparseContext;

namespace c10::cuda {

class CUDAStream {
  cudaStream_t Identity;

public:
  explicit CUDAStream(Stream);
  operator cudaStream_t() const;
  operator Stream() const;
  cudaStream_t stream() const;
  Stream unwrap() const;
  Device device() const;
  DeviceIndex device_index() const;
  int64_t id() const;
  void synchronize() const;
  bool query() const, operator==(const CUDAStream &) const,
                      operator!=(const CUDAStream &) const;
};
CUDAStream getDefaultCUDAStream(DeviceIndex = -1),
    getStreamFromPool(int = 0, DeviceIndex = -1),
    getStreamFromExternal(cudaStream_t, DeviceIndex);
void setCurrentCUDAStream(CUDAStream), set_device(DeviceIndex),
    device_synchronize(), stream_synchronize(cudaStream_t),
    memcpy_and_sync(void *, const void *, int64_t, cudaMemcpyKind,
                    cudaStream_t);
DeviceIndex current_device(), device_count();
LAUNCHLINT_ON_HOST(cudaError_t, GetDevice, SetDevice, MaybeSetDevice,
                   GetDeviceCount)
LAUNCHLINT_EACH(LAUNCHLINT_GUARD, , CUDAGuard, OptionalCUDAGuard,
                CUDAStreamGuard, OptionalCUDAStreamGuard, CUDAMultiStreamGuard,
                CUDAStreamCaptureModeGuard)
enum class CaptureStatus { None, Active, Invalidated };
CaptureStatus currentStreamCaptureStatusMayInitCtx();

namespace CUDACachingAllocator {
Allocator *get();
void *raw_alloc(size_t), *raw_alloc_with_stream(size_t, cudaStream_t),
    raw_delete(void *), emptyCache(), recordStream(const DataPtr &, CUDAStream);
} // namespace CUDACachingAllocator

} // namespace c10::cuda

namespace at {

struct PhiloxCudaState {
  union Payload {
    uint64_t val;
    int64_t *ptr;
  } seed_, offset_;
  uint32_t offset_intragraph_;
  bool captured_;
};
struct CUDAGeneratorImpl {
  std::mutex mutex_;
  PhiloxCudaState philox_cuda_state(uint64_t);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t);
  uint64_t current_seed() const;
};

namespace cuda {
using namespace c10::cuda;

CUDAStream getCurrentCUDAStream(DeviceIndex = -1);
cudaDeviceProp *getCurrentDeviceProperties();
cudaDeviceProp *getDeviceProperties(DeviceIndex);
cublasContext *getCurrentCUDABlasHandle();
cublasLtContext *getCurrentCUDABlasLtHandle();
cusparseContext *getCurrentCUDASparseHandle();
Allocator *getCUDADeviceAllocator();
CaptureStatus currentStreamCaptureStatus();
int64_t getNumGPUs();
bool is_available();
int warp_size();

struct CUDAEvent {
  CUDAEvent(unsigned = 0);
  operator cudaEvent_t() const;
  cudaEvent_t event() const;
  void record(), record(const CUDAStream &), block(const CUDAStream &),
      synchronize() const;
  bool query() const;
  float elapsed_time(const CUDAEvent &) const;
};

template <class T> constexpr T ATenCeilDiv(T count, T divisor) {
  return (count + divisor - 1) / divisor;
}
constexpr dim3 getApplyBlock(int threads = 512) { return dim3(threads); }

namespace blas {
LAUNCHLINT_FUNCTIONS(void, gemm, bgemm, gemv)
}
namespace cub {
LAUNCHLINT_FUNCTIONS(void, radix_sort_pairs, radix_sort_keys, inclusive_scan,
                     exclusive_scan, inclusive_sum, exclusive_sum, unique)
}
namespace detail {
constexpr int CUDA_NUM_THREADS = 1024;
template <class... None>
constexpr int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS,
                         None...) {
  if (count <= 0)
    launchlint::fail();
  return (count - 1) / threads + 1;
}
const Generator &getDefaultCUDAGenerator(DeviceIndex = -1);
bool canUse32BitIndexMath(const Tensor &, int64_t = 0);

template <class T, class Index> struct TensorInfo {
  T *data;
  Index sizes[25], strides[25];
  int dims;
  int collapseDims(int = -1);
  void reduceDim(int);
  LAUNCHLINT_BOTH bool isContiguous() const;
};
template <class T, class Index>
TensorInfo<T, Index> getTensorInfo(const Tensor &) {
  __builtin_trap();
}
template <class T, class Index, int Dimensions> struct IndexToOffset {
  static LAUNCHLINT_BOTH Index get(Index, const TensorInfo<T, Index> &);
};
} // namespace detail

} // namespace cuda
} // namespace at

namespace c10::cuda {
using at::cuda::getCurrentCUDAStream;
}
namespace torch::cuda {
bool is_available(), cudnn_is_available();
size_t device_count();
void synchronize(int64_t = -1), manual_seed(uint64_t),
    manual_seed_all(uint64_t);
} // namespace torch::cuda

// What older extensions use of THC.
struct THCState;
void *THCudaMalloc(THCState *, size_t), THCudaFree(THCState *, void *);
cudaStream_t THCState_getCurrentStream(THCState *);
template <class A, class B, class... None>
constexpr A THCCeilDiv(A count, B divisor, None...) {
  return (count + divisor - 1) / divisor;
}
