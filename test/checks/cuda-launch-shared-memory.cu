// RUN: %check %s
extern __shared__ float dynamic[];
#define KERNEL(name) static __global__ void name(float *p) { *p = dynamic[0]; }
KERNEL(small) KERNEL(large) KERNEL(opted) KERNEL(lowered) KERNEL(huge) KERNEL(once)
static __global__ void mixed(float *p) { __shared__ float tile[4096]; tile[0] = dynamic[0]; *p = tile[1]; }

void atTheDefault(float *p) { small<<<1, 32, 49152>>>(p); }

void noOptIn(float *p) {
  large<<<1, 32, 49153>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 49153 bytes of shared memory are over the sm_90 limit of 49152 with no opt-in; the kernel will not run [cuda-launch-shared-memory]
  // FIXED: cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 49153);
  // FIXED-NEXT: large<<<1, 32, 49153>>>(p);
}

void staticBytesCount(float *p) {
  mixed<<<1, 32, 32769>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 49153 bytes of shared memory (16384 static, 32769 dynamic)
}

void optedIn(float *p) {
  cudaFuncSetAttribute(opted, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
  opted<<<1, 32, 100000>>>(p);
}

void optedInOnce(float *p) {
  static bool done = false;
  if (!done) { cudaFuncSetAttribute(once, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000); done = true; }
  once<<<1, 32, 100000>>>(p);
}

void optInAlsoLowers(float *p) {
  cudaFuncSetAttribute(lowered, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
  lowered<<<1, 32, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 2048 bytes of dynamic shared memory are over the 1024 that the kernel is opted in to
}

void overTheMaximum(float *p) {
  cudaFuncSetAttribute(huge, cudaFuncAttributeMaxDynamicSharedMemorySize, 232449);
  huge<<<1, 32, 232449>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 232449 bytes of shared memory are over the sm_90 maximum of 232448
}
