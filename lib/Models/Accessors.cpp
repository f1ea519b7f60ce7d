// PyTorch's packed accessors, which carry a tensor's shape into a kernel.
#include "Models/Model.h"
#include "Models/Tensors.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace launchlint {

/// The axes are listed from the last, as -1, so that a slice keeps both lists.
constexpr HiddenPart Extents{"", ".size"};
constexpr HiddenPart Strides{"", ".stride"};
constexpr HiddenPart FirstElement{""};

/// 0 if it is not known.
static int64_t rankOf(TypeRef Accessor) {
  return Accessor->Arguments.size() < 2
             ? 0
             : static_cast<int64_t>(Accessor->Arguments[1].Number.value_or(0));
}

static Value pack(CallContext &Call) {
  TermPool &Pool = Call.Pool;
  const int64_t Rank = rankOf(Call.type());
  if (Rank == 0 || Call.isInKernel())
    return {};
  Call.require(Pool.binary(Op::Equal, tensorRank(Call).T,
                           Pool.constant(Rank, LongType)));
  const auto List = [&](Value (*Ask)(CallContext &, const Term *)) {
    Value All{Pool.aggregate(nullptr, {})};
    for (const int64_t Axis : seq(Rank))
      All = Call.Store.withMember(All, Pool.constant(Axis - Rank, LongType),
                                  Ask(Call, Pool.constant(Axis, LongType)));
    return All;
  };
  Value Packed =
      Call.Store.withMember(Call.input(), &Extents, List(tensorExtent));
  Packed = Call.Store.withMember(Packed, &Strides, List(tensorStride));
  return Call.Store.withMember(Packed, &FirstElement,
                               tensorData(Call, Call.type()->argument(0)));
}

static Value partOf(CallContext &Call, const HiddenPart &Part,
                    IntType Type = NoType) {
  return Call.Store.partOf(Call.load(Call.object(), Call.objectType()), &Part,
                           Type, Part.Suffix);
}

static Value entryOf(CallContext &Call, const HiddenPart &List, int64_t Axis) {
  return Call.Store.partOf(
      partOf(Call, List),
      Call.Pool.constant(Axis - rankOf(Call.objectType()), LongType), LongType,
      "(" + Twine(Axis) + ")");
}

template <const HiddenPart &List> static Value entry(CallContext &Call) {
  const Term *Axis = Call.value(0).T;
  return Axis->isConstant() && Call.isInKernel()
             ? Call.convert(entryOf(Call, List, Axis->Number),
                            Call.type()->Integer)
             : Value();
}

static Value data(CallContext &Call) {
  return Call.isInKernel() ? partOf(Call, FirstElement, SizeType) : Value();
}

static Value slice(CallContext &Call) {
  if (!Call.isInKernel())
    return {};
  const Value First{Call.Store.advance(
      data(Call).T,
      Call.Pool.binary(Op::Mul, entryOf(Call, Strides, 0).T,
                       Call.convert(Call.value(0), LongType).T),
      Call.objectType()->argument(0))};
  return rankOf(Call.objectType()) == 1
             ? First
             : Call.Store.withMember(
                   Call.load(Call.object(), Call.objectType()), &FirstElement,
                   First);
}

ArrayRef<ModelRow> accessorModels() {
  static constexpr ModelRow Rows[] = {
      {"at::Tensor::*packed_accessor", pack, 0},
      {"at::Tensor::packed_accessor*", pack, 0},
      {"at::TensorAccessor*::operator[]", slice, 1},
      {"at::TensorAccessor*::size", entry<Extents>, 1},
      {"at::TensorAccessor*::stride", entry<Strides>, 1},
      {"at::TensorAccessor*::data", data, 0},
  };
  return Rows;
}

} // namespace launchlint
