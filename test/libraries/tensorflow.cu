// RUN: %parses %s
// A custom operator, from its registration to its launch.
#include "tensorflow/core/framework/op.h"
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/framework/shape_inference.h"
#include "tensorflow/core/util/gpu_kernel_helper.h"

using namespace tensorflow;

REGISTER_OP("Scale").Input("rows: T").Output("scaled: T").SetShapeFn([](shape_inference::InferenceContext *c) {
  shape_inference::ShapeHandle rows;
  TF_RETURN_IF_ERROR(c->WithRank(c->input(0), 2, &rows));
  c->set_output(0, c->MakeShape({c->Dim(rows, 0), 3}));
  return OkStatus();
});

template <class T> __global__ void scale(int count, const T *from, T *to, float factor) {
  GPU_1D_KERNEL_LOOP(i, count) { to[i] = ldg(from + i) * factor; }
}

template <class T> class ScaleOp : public OpKernel {
  float factor;

public:
  explicit ScaleOp(OpKernelConstruction *context) : OpKernel(context) {
    OP_REQUIRES_OK(context, context->GetAttr("factor", &factor));
  }
  void Compute(OpKernelContext *context) override {
    const Tensor &rows = context->input(0);
    OP_REQUIRES(context, rows.dims() == 2, errors::InvalidArgument("got ", rows.shape().DebugString()));
    Tensor *scaled = nullptr;
    OP_REQUIRES_OK(context, context->allocate_output(0, TensorShape{rows.dim_size(0), 3}, &scaled));
    const auto &device = context->eigen_device<Eigen::GpuDevice>();
    const GpuLaunchConfig config = GetGpuLaunchConfig(rows.NumElements(), device);
    scale<<<config.block_count, config.thread_per_block, 0, device.stream()>>>(
        config.virtual_thread_count, rows.flat<T>().data(), &scaled->template flat<T>()(0), factor);
  }
};

#define REGISTER(T) REGISTER_KERNEL_BUILDER(Name("Scale").Device(DEVICE_GPU).TypeConstraint<T>("T"), ScaleOp<T>);
TF_CALL_GPU_NUMBER_TYPES(REGISTER);
