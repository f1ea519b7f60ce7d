// RUN: %check %s
#include <cstdlib>
template <int Width> __global__ void step(float *p);

static void silent(float *p, int width) {
  switch (width) {
  case 64: step<64><<<1, 64>>>(p); break;
  // CHECK: :[[@LINE-1]]:12: warning: a kernel is launched for 64, 128, and none for 96; the work is left undone in silence [cuda-launch-dispatch-gap]
  case 128: step<128><<<1, 128>>>(p); break;
  }
}
static void chain(float *p, int width) {
  if (width == 64) step<64><<<1, 64>>>(p);
  // CHECK: :[[@LINE-1]]:20: warning: a kernel is launched for 64, 128, and none for 256; the work is left undone in silence [cuda-launch-dispatch-gap]
  else if (width == 128) step<128><<<1, 128>>>(p);
}
static void refuses(float *p, int width) {
  if (width == 64) step<64><<<1, 64>>>(p);
  else if (width == 128) step<128><<<1, 128>>>(p);
  else abort();
}
static void covered(float *p, int width) {
  if (width == 64) step<64><<<1, 64>>>(p);
  else if (width == 128) step<128><<<1, 128>>>(p);
}

void run(float *p, int any) {
  silent(p, 64);
  silent(p, 96);
  chain(p, 128);
  chain(p, 256);
  covered(p, 128);
  covered(p, 0);
  covered(p, any);
  refuses(p, 64);
  refuses(p, 96);
}

// A row of plain tests beside another launch adds steps for some values.
static void extraSteps(float *p, int mode) {
  step<32><<<1, 32>>>(p);
  if (mode == 1) step<64><<<1, 64>>>(p);
  if (mode == 2) step<128><<<1, 128>>>(p);
}
static void row(float *p, int width) {
  if (width == 64) step<64><<<1, 64>>>(p);
  if (width == 128) step<128><<<1, 128>>>(p);
}
void runRows(float *p) {
  extraSteps(p, 3);
  row(p, 64);
}
