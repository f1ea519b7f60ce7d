// A program with faults, for `tools/dev run`. On a GPU it prints "done" and has
// blurred nothing.
#include <cstdio>
#include <cstdlib>

#define CHECK(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)

__global__ void blur(float *pixels, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) pixels[y * width + x] *= 0.5f;
}

static void blurImage(float *pixels, int width, int height, int tile) {
  const dim3 block(tile, tile);
  const dim3 grid((width + tile - 1) / tile, (height + tile - 1) / tile);
  blur<<<grid, block>>>(pixels, width, height);
  CHECK(cudaDeviceSynchronize());
}

int main() {
  float *pixels;
  CHECK(cudaMalloc(&pixels, 1920 * 1080 * sizeof(float)));
  blurImage(pixels, 1920, 1080, 48);
  std::puts("done");
}
