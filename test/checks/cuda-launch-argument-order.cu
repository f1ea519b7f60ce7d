// RUN: %check %s
__global__ void blur(float *p, int width, int height);
__global__ void copy(float *p, int rows, int columns, int rowStride, int columnStride);

void exchanged(float *p, int Width, int height_) {
  blur<<<1, 32>>>(p, height_, Width);
  // CHECK: :[[@LINE-1]]:3: warning: 'height_' is passed for 'width' of 'blur', and 'Width' for 'height'; the two arguments seem to be exchanged [cuda-launch-argument-order]
  // FIXED: blur<<<1, 32>>>(p, Width, height_);
}

void inOrder(float *p, int width, int height) { blur<<<1, 32>>>(p, width, height); }
void bothWays(float *p, int width, int height) {
  blur<<<1, 32>>>(p, width, height);
  blur<<<1, 32>>>(p, height, width);
}
void transposed(float *p, int rows, int columns, int rowStride, int columnStride) {
  copy<<<1, 32>>>(p, columns, rows, columnStride, rowStride);
}
