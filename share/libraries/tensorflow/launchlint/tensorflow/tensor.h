// Tensors and their shapes, with the little of Eigen that they show.
#pragma once
#include "status.h"
#include <vector>

struct CUstream_st;

namespace launchlint::eigen {
typedef ptrdiff_t DenseIndex, Index;
struct ThreadPoolDevice : OnDemand_<Anything> {};
struct GpuDevice : OnDemand_<Anything> {
  CUstream_st *const &stream() const;
  bool ok() const;
  int getNumGpuMultiProcessors() const, maxGpuThreadsPerBlock() const,
      maxGpuThreadsPerMultiProcessor() const, sharedMemPerBlock() const,
      majorDeviceVersion() const, minorDeviceVersion() const;
};
#define LAUNCHLINT_SIXTEEN_BITS(unused, Name)                                  \
  struct Name {                                                                \
    unsigned short x;                                                          \
    Name() = default;                                                          \
    LAUNCHLINT_BOTH Name(float);                                               \
    LAUNCHLINT_BOTH operator float() const;                                    \
    LAUNCHLINT_BOTH Name &operator+=(float), &operator-=(float),               \
        &operator*=(float), &operator/=(float);                                \
  };
LAUNCHLINT_EACH(LAUNCHLINT_SIXTEEN_BITS, , half, bfloat16)
#undef LAUNCHLINT_SIXTEEN_BITS
} // namespace launchlint::eigen
// Eigen's own, if present, are found first.
namespace Eigen {
using namespace launchlint::eigen;
}

namespace tensorflow {

using launchlint::eigen::bfloat16;
enum DataType {
  DT_INVALID,
  DT_FLOAT,
  DT_DOUBLE,
  DT_INT32,
  DT_UINT8,
  DT_INT16,
  DT_INT8,
  DT_STRING,
  DT_COMPLEX64,
  DT_INT64,
  DT_BOOL,
  DT_BFLOAT16 = 14,
  DT_UINT16 = 17,
  DT_COMPLEX128,
  DT_HALF,
  DT_UINT32 = 22,
  DT_UINT64
};
template <class T> struct DataTypeToEnum {
  static const DataType value;
  static DataType v();
};
int DataTypeSize(DataType);
string DataTypeString(DataType);

class TensorShape {
  void *Identity;

public:
  LAUNCHLINT_CONSTRUCTOR(TensorShape)
  int dims() const;
  int64 dim_size(int) const, num_elements() const;
  std::vector<int64> dim_sizes() const;
  bool IsSameSize(const TensorShape &) const,
  operator==(const TensorShape &) const, operator!=(const TensorShape &) const;
  string DebugString() const;
  LAUNCHLINT_MUTATORS(void, AddDim, InsertDim, RemoveDim, RemoveLastDims,
                      set_dim, AppendShape, Clear)
  LAUNCHLINT_MUTATORS(Status, AddDimWithStatus)
};
typedef TensorShape PartialTensorShape;
struct TensorShapeUtils {
  LAUNCHLINT_FUNCTIONS(static bool, IsScalar, IsVector, IsVectorOrHigher,
                       IsMatrix, IsMatrixOrHigher, IsSquareMatrix, StartsWith)
  LAUNCHLINT_FUNCTIONS(static Status, MakeShape)
};

/// A view of a tensor's elements, of any rank.
template <class Element_>
struct TensorMap : launchlint::OnDemand_<launchlint::Anything> {
  template <class... Values_> LAUNCHLINT_BOTH TensorMap(const Values_ &...) {}
  LAUNCHLINT_BOTH Element_ *data() const;
  LAUNCHLINT_BOTH int64 size() const, dimension(int) const;
  LAUNCHLINT_METHOD(LAUNCHLINT_BOTH Element_ &, operator())

private:
  Element_ *Elements;
};
template <class T, int Rank = 1, class Index = int64> struct TTypes {
  typedef TensorMap<T> Tensor, Flat, Vec, Matrix, Scalar, ConstTensor,
      ConstFlat, ConstVec, ConstMatrix, ConstScalar;
};

class Tensor : public launchlint::OnDemand_<launchlint::Anything> {
  void *Identity;

public:
  Tensor();
  Tensor(DataType, const TensorShape &);
  int dims() const;
  int64 dim_size(int) const, NumElements() const;
  size_t TotalBytes() const;
  const TensorShape &shape() const;
  DataType dtype() const;
  void *data() const;
  string tensor_data() const, DebugString() const;
  bool IsInitialized() const, IsSameSize(const Tensor &) const,
      CopyFrom(const Tensor &, const TensorShape &);
  Tensor Slice(int64, int64) const;
#define LAUNCHLINT_VIEW(unused, name)                                          \
  template <class Element_, size_t Rank_ = 1>                                  \
  TensorMap<Element_> name(launchlint::Argument = {}) const {                  \
    __builtin_trap();                                                          \
  }
  LAUNCHLINT_EACH(LAUNCHLINT_VIEW, , flat, vec, matrix, scalar, tensor, shaped,
                  unaligned_flat, flat_inner_dims, flat_outer_dims)
#undef LAUNCHLINT_VIEW
};

} // namespace tensorflow
