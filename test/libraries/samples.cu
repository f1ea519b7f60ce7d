// RUN: %parses %s
// The frame of a CUDA sample.
#include <helper_cuda.h>
#include <helper_functions.h>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

int main(int argc, char **argv) {
  findCudaDevice(argc, (const char **)argv);
  int threads = 32;
  if (checkCmdLineFlag(argc, (const char **)argv, "threads"))
    threads = MAX(1, getCmdLineArgumentInt(argc, (const char **)argv, "threads"));
  StopWatchInterface *timer = NULL;
  sdkCreateTimer(&timer);
  float *values;
  checkCudaErrors(cudaMalloc(&values, threads * sizeof(float)));
  clear<<<1, threads>>>(values);
  getLastCudaError("clear");
  printf("%f\n", sdkGetTimerValue(&timer));
  return EXIT_WAIVED;
}
