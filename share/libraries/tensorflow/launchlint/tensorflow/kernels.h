// An operator's class, and the contexts that it is given.
#pragma once
#include "tensor.h"
#include <functional>

namespace tensorflow {

struct AllocatorAttributes {
  void set_on_host(bool), set_gpu_compatible(bool);
};
struct OpInputList {
  int size() const;
  const Tensor &operator[](int) const, *begin() const, *end() const;
};

// The methods are const, so that an input stays the same from call to call.
#define LAUNCHLINT_FILLS(unused, name)                                         \
  template <class... Values_> Status name(Values_ &&...) const {               \
    __builtin_trap();                                                          \
  }
struct OpKernelConstruction : launchlint::OnDemand_<launchlint::Anything> {
  void CtxFailure(const Status &) const, SetStatus(const Status &) const;
  Status status() const;
  bool HasAttr(const string &) const;
  int num_inputs() const, num_outputs() const;
  LAUNCHLINT_FILLS(, GetAttr)
  Status allocate_temp(DataType, const TensorShape &, Tensor *,
                       AllocatorAttributes = {}) const;
};
struct OpKernelContext : OpKernelConstruction {
  const Tensor &input(int) const;
  Status input(const string &, const Tensor **) const;
  Tensor mutable_input(int, bool) const, *mutable_output(int) const;
  Status allocate_output(launchlint::Argument, const TensorShape &, Tensor **,
                         AllocatorAttributes = {}) const,
      forward_input_or_allocate_output(launchlint::Argument,
                                       launchlint::Argument,
                                       const TensorShape &, Tensor **) const;
  LAUNCHLINT_FILLS(, input_list)
  void set_output(int, const Tensor &) const;
  template <class Device_> const Device_ &eigen_device() const {
    __builtin_trap();
  }
  const launchlint::eigen::GpuDevice &eigen_gpu_device() const;
  const launchlint::eigen::ThreadPoolDevice &eigen_cpu_device() const;
};
#undef LAUNCHLINT_FILLS

struct OpKernel {
  explicit OpKernel(OpKernelConstruction *);
  virtual ~OpKernel();
  virtual void Compute(OpKernelContext *) = 0;
  const string &name() const, &type_string() const;
  int num_inputs() const, num_outputs() const;
};
struct AsyncOpKernel : OpKernel {
  using OpKernel::OpKernel;
  typedef std::function<void()> DoneCallback;
  virtual void ComputeAsync(OpKernelContext *, DoneCallback) = 0;
  void Compute(OpKernelContext *) override;
};

template <class A, class B> constexpr bool FastBoundsCheck(A index, B limit) {
  return index >= 0 && index < limit;
}

} // namespace tensorflow
