// How operators, their shapes and their kernels are registered.
#pragma once
#include "kernels.h"

namespace tensorflow {

namespace shape_inference {
struct ShapeHandle {};
struct DimensionHandle {
  DimensionHandle(int64 = 0);
};
typedef DimensionHandle DimensionOrConstant;
struct InferenceContext : launchlint::OnDemand_<launchlint::Anything> {
  static constexpr int64 kUnknownDim = -1;
  LAUNCHLINT_METHODS(ShapeHandle, input, output, MakeShape, UnknownShape,
                     UnknownShapeOfRank, Scalar, Vector, Matrix)
  LAUNCHLINT_METHODS(DimensionHandle, Dim, MakeDim, UnknownDim, NumElements)
  LAUNCHLINT_METHODS(int64, Rank, Value, num_inputs, num_outputs)
  LAUNCHLINT_METHODS(bool, RankKnown, ValueKnown, FullyDefined)
  LAUNCHLINT_METHODS(void, set_output)
  LAUNCHLINT_METHODS(Status, GetAttr, WithRank, WithRankAtLeast, WithRankAtMost,
                     WithValue, Merge, Concatenate, Subshape, ReplaceDim, Add,
                     Subtract, Multiply, Divide, MakeShapeFromShapeTensor)
};
Status UnchangedShape(InferenceContext *), UnknownShape(InferenceContext *),
    ScalarShape(InferenceContext *);
} // namespace shape_inference

struct OpDefBuilder {
  LAUNCHLINT_METHODS(OpDefBuilder, Input, Output, Attr, Doc, SetShapeFn,
                     SetIsStateful, SetIsCommutative, Deprecated)
};

} // namespace tensorflow

#define LAUNCHLINT_JOIN(a, b) a##b
#define LAUNCHLINT_NUMBERED(name, number) LAUNCHLINT_JOIN(name, number)
#define REGISTER_OP(name)                                                      \
  static auto LAUNCHLINT_NUMBERED(tensorflow_op_, __COUNTER__) =               \
      ::tensorflow::OpDefBuilder()
// Making the object instantiates a template's Compute, and so its launches.
#define REGISTER_KERNEL_BUILDER(builder, ...)                                  \
  inline ::tensorflow::OpKernel *LAUNCHLINT_NUMBERED(tensorflow_kernel_,       \
                                                     __COUNTER__)(             \
      ::tensorflow::OpKernelConstruction * context) {                          \
    return new __VA_ARGS__(context);                                           \
  }

#define TF_CALL_half(F) F(::launchlint::eigen::half)
#define TF_CALL_bfloat16(F) F(::tensorflow::bfloat16)
#define TF_CALL_float(F) F(float)
#define TF_CALL_double(F) F(double)
#define TF_CALL_bool(F) F(bool)
#define TF_CALL_int32(F) F(::tensorflow::int32)
#define TF_CALL_int64(F) F(::tensorflow::int64)
// As for PyTorch, a group of types is its widest and its most usual one.
#define TF_CALL_GPU_NUMBER_TYPES(F) F(double) F(float)
#define TF_CALL_GPU_NUMBER_TYPES_NO_HALF TF_CALL_GPU_NUMBER_TYPES
#define TF_CALL_GPU_ALL_TYPES TF_CALL_GPU_NUMBER_TYPES
#define TF_CALL_FLOAT_TYPES TF_CALL_GPU_NUMBER_TYPES
#define TF_CALL_NUMBER_TYPES TF_CALL_GPU_NUMBER_TYPES
#define TF_CALL_REAL_NUMBER_TYPES TF_CALL_GPU_NUMBER_TYPES
#define TF_CALL_INTEGRAL_TYPES(F) TF_CALL_int64(F) TF_CALL_int32(F)
