// RUN: %parses %s
// Assertions take a message, and may stand alone in an `if` with an `else`.
#include <glog/logging.h>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

int run(float *values, int count) {
  google::InitGoogleLogging("run");
  if (count > 1)
    CHECK_LE(count, 1024) << "too many: " << count << std::endl;
  else
    LOG_IF(WARNING, count == 1) << "just one";
  DCHECK(count != 0);
  clear<<<1, count>>>(CHECK_NOTNULL(values));
  const cudaError_t status = cudaGetLastError();
  CHECK_EQ(status, cudaSuccess) << cudaGetErrorString(status);
  VLOG(2) << "cleared";
  LOG(FATAL) << "no result";
}
