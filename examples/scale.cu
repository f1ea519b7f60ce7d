// A PyTorch op that works until a tensor has over 65535 channels.
#include <torch/extension.h>

#include <c10/cuda/CUDAException.h>

__global__ void scaleRows(float *data, int64_t length, float factor) {
  float *row = data + (int64_t{blockIdx.x} * gridDim.y + blockIdx.y) * length;
  for (int64_t i = threadIdx.x; i < length; i += blockDim.x) row[i] *= factor;
}

void scaleInPlace(torch::Tensor x, double factor) {
  TORCH_CHECK(x.dim() == 3 && x.is_contiguous(), "x must be dense, with 3 axes");
  const dim3 grid(x.size(0), x.size(1));
  scaleRows<<<grid, 128>>>(x.data_ptr<float>(), x.size(2), factor);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("scale", &scaleInPlace); }
