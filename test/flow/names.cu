// RUN: %check %s
// What a type, a variable or a comment is called decides no value.
__global__ void k(float *p) { p[threadIdx.x] = 0; }

enum CurveStatus { Straight, Bent };
CurveStatus classify();
void enumThatSoundsLikeAStatus(float *p) {
  k<<<classify(), 32>>>(p);
  k<<<1, classify() == Bent ? 2048 : 32>>>(p); // CHECK: :[[@LINE]]:3: warning: block of 2048
}
void inputThatSoundsLikeALimit(float *p, int limit) {
  if (limit >= 2048)
    k<<<1, 2048>>>(p); // CHECK: :[[@LINE]]:5: warning: block of 2048
}

#define COUNT 32
#define UNIFIED __managed__
/* not __managed__ */ float unmanaged[COUNT], beside[COUNT];
__managed__ float plain[COUNT];
UNIFIED
float behindAMacro[COUNT];
void memoryThatSoundsManaged() {
  k<<<1, 32>>>(unmanaged); // CHECK: :[[@LINE]]:3: warning: 'k' dereferences 'p', which points to a host global
  k<<<1, 32>>>(beside); // CHECK: :[[@LINE]]:3: warning: 'k' dereferences 'p', which points to a host global
  k<<<1, 32>>>(plain);
  k<<<1, 32>>>(behindAMacro);
}
