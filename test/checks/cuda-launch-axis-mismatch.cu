// RUN: %check %s
__global__ void fill(float *p, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) p[y * width + x] = 0;
}

void crossed(float *p, int width, int height) {
  fill<<<dim3((height + 15) / 16, (width + 15) / 16), dim3(16, 16)>>>(p, width, height);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is sized for 'height' and grid.y for 'width', but 'fill' bounds x by 'width' and y by 'height'; part of the data gets no thread [cuda-launch-axis-mismatch]
}

void straight(float *p, int width, int height) {
  fill<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(p, width, height);
}

void square(float *p, int side) {
  const int width = side, height = side;
  fill<<<dim3((height + 15) / 16, (width + 15) / 16), dim3(16, 16)>>>(p, width, height);
}

struct Image { float *pixels; int width, height; };
__global__ void clear(Image image) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < image.width && y < image.height) image.pixels[y * image.width + x] = 0;
}
void inAStruct(Image image) {
  clear<<<dim3((image.height + 15) / 16, (image.width + 15) / 16), dim3(16, 16)>>>(image);
  // CHECK: :[[@LINE-1]]:3: warning: grid.x is sized for 'image.height'
}
