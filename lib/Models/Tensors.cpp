// The tensors of PyTorch and TensorFlow. A const method gives the same input on
// each call by default, so only their counts need a model.
#include "Models/GpuState.h"
#include "Models/Model.h"

namespace launchlint {

static Value count(CallContext &Call) { return Call.count(); }

static Value data(CallContext &Call) {
  const Value Pointer = Call.unknown();
  Call.log().TensorData.insert(Pointer.T);
  return Pointer;
}

static Value setDevice(CallContext &Call) {
  chooseDevice(Call);
  return {};
}

llvm::ArrayRef<ModelRow> tensorModels() {
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"at::Tensor::size", count, 1},
      {"at::Tensor::numel", count, 0},
      {"at::Tensor::dim", count, 0},
      {"at::Tensor::ndimension", count, 0},
      {"at::Tensor::*data_ptr", data, 0},
      {"at::Tensor::data", data, 0},
      {"at::Tensor::packed_accessor*", data, 0},
      {"cuda::set_device", setDevice},
      {"cuda::*SetDevice", setDevice},
      {"tensorflow::Tensor::dim_size", count, 1},
      {"tensorflow::Tensor::dims", count, 0},
      {"tensorflow::Tensor::NumElements", count, 0},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
