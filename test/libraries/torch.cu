// RUN: %parses %s
// An extension's usual path: checks, allocation, a dispatch, a launch, bindings.
#include <ATen/AccumulateType.h>
#include <ATen/Dispatch_v2.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <class T> using Rows = torch::PackedTensorAccessor32<T, 2, torch::RestrictPtrTraits>;

template <class T> __global__ void C10_LAUNCH_BOUNDS_1(256) addRows(const Rows<T> rows, T *sums) {
  CUDA_KERNEL_LOOP(i, rows.size(0)) {
    at::acc_type<T, true> first = rows[i][0];
    gpuAtomicAdd(sums, static_cast<T>(first * 2));
    atomicAdd(sums + 1, rows[i][1] + T(1));
  }
}
template <class T> __global__ void twice(T *values) { values[threadIdx.x] += values[threadIdx.x]; }

__global__ void mix(at::Half *h, at::BFloat16 *b, c10::Float8_e4m3fn *e, c10::complex<float> *z) {
  __half native = h[0];
  h[1] = native;
  h[2] = h[0] < h[1] ? h[0] * 2 : -h[1];
  h[3] += 0.5f;
  e[0] = float(b[0] * b[1]) + sqrtf(h[0]);
  z[0] = 2.f * z[1] * z[2] + z[3].real();
}

torch::Tensor sumRows(const torch::Tensor &rows, c10::optional<at::Tensor> bias) {
  TORCH_CHECK(rows.is_cuda() && rows.dtype() != torch::kInt32, "got ", rows.sizes())
  TORCH_CHECK_EQ(rows.dim(), 2) << "a matrix";
  AT_ASSERTM(rows.device().type() == at::kCUDA, "on the GPU");
  if (bias.has_value() && bias->sizes() != at::IntArrayRef{2})
    AT_ERROR("two biases");
  const at::cuda::OptionalCUDAGuard guard(device_of(rows));
  auto sums = torch::zeros({2}, rows.options().dtype(torch::kFloat).device(torch::kCUDA, 0));
  const int64_t blocks = std::min<int64_t>(at::ceil_div(rows.size(0), int64_t(256)),
                                           at::cuda::getCurrentDeviceProperties()->maxGridSize[0]);
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, rows.scalar_type(), "sum", [&] {
    addRows<scalar_t><<<blocks, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        rows.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>(), sums.data_ptr<scalar_t>());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  auto [largest, where] = rows.max(1);
  sums[0] = largest.view({-1, 1}).sum().item<float>();
  return at::cat({sums * 2, where.index({torch::indexing::Slice(0, torch::indexing::None)})}, 0);
}

void everyDispatch(at::Tensor t) {
  const auto run = [&](auto *values) { twice<<<1, 32>>>(values); };
#define BODY [&] { run(t.data_ptr<scalar_t>()); }
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(t.type(), "", (BODY));
  AT_DISPATCH_REDUCED_FLOATING_TYPES(t.scalar_type(), "", BODY);
  AT_DISPATCH_INTEGRAL_TYPES_AND(at::kBool, t.scalar_type(), "", BODY);
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(at::kBool, at::kHalf, at::kBFloat16, t.scalar_type(), "", BODY);
  AT_DISPATCH_INDEX_TYPES(t.scalar_type(), "", [&] { run(t.data_ptr<index_t>()); });
  AT_DISPATCH_V2(t.scalar_type(), "", AT_WRAP([&] { twice<scalar_t><<<1, 32>>>(nullptr); }),
                 AT_EXPAND(AT_ALL_TYPES), at::kHalf);
  AT_DISPATCH_SWITCH(t.scalar_type(), "",
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(BODY) AT_DISPATCH_CASE(at::kBFloat16, BODY));
  for (const auto i : c10::irange(t.dim()))
    AT_CUDA_CHECK(cudaMemset(t.data_ptr(), 0, t.sizes()[i]));
}

struct Sum : torch::autograd::Function<Sum> {
  static at::Tensor forward(torch::autograd::AutogradContext *context, at::Tensor rows) {
    context->save_for_backward({rows});
    context->saved_data["count"] = rows.size(0);
    return sumRows(rows, c10::nullopt);
  }
};
at::Tensor sum(at::Tensor rows) { return Sum::apply(rows); }

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.doc() = "sums";
  m.def("sum_rows", &sumRows, py::arg("rows"), py::arg("bias") = py::none(),
        py::call_guard<py::gil_scoped_release>());
}
TORCH_LIBRARY(sums, m) { m.def("sum(Tensor rows) -> Tensor"); }
TORCH_LIBRARY_IMPL(sums, CUDA, m) { m.impl("sum", TORCH_FN(sum)); }
