// Where a thread stands in its cooperative groups.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

namespace {
/// A place in a block or in the grid.
struct Position3 {
  CallContext &Call;
  /// The first axes of the index and of the size, as `coordinate` counts them.
  int64_t Index, Size;

  const Term *count(IntType Type) const {
    const Term *Product = Call.Pool.constant(1, Type);
    for (const int64_t Axis : {0, 1, 2})
      Product =
          Call.Pool.binary(Op::Mul, Product, Call.coordinate(Size + Axis).T);
    return Product;
  }
  const Term *rank(IntType Type) const {
    const Term *Sum = Call.Pool.constant(0, Type);
    for (const int64_t Axis : {2, 1, 0})
      Sum = Call.Pool.binary(
          Op::Add,
          Call.Pool.binary(Op::Mul, Sum, Call.coordinate(Size + Axis).T),
          Call.coordinate(Index + Axis).T);
    return Sum;
  }
};
} // namespace

constexpr int64_t ThreadIdx = 0, BlockIdx = 3, BlockDim = 6, GridDim = 9;

static bool isNamed(CallContext &Call, std::initializer_list<StringRef> Names) {
  return Call.isInKernel() && is_contained(Names, Call.callee().Name);
}

static Value dim3At(CallContext &Call, int64_t First) {
  Value Whole{Call.Pool.symbol(Unset, NoType)};
  for (const auto [Axis, Field] : enumerate(Call.type()->Fields))
    Whole = Call.Store.withMember(
        Whole, memberKeyOf(Field),
        Call.coordinate(First + static_cast<int64_t>(Axis)));
  return Call.type()->Fields.size() == 3 ? Whole : Value();
}

const Term *rankInBlock(CallContext &Call) {
  return Position3{Call, ThreadIdx, BlockDim}.rank(AxisType);
}

static Value ofBlock(CallContext &Call) {
  const Position3 Own{Call, ThreadIdx, BlockDim};
  if (isNamed(Call, {"thread_rank"}))
    return {Own.rank(AxisType)};
  if (isNamed(Call, {"size", "num_threads"}))
    return {Own.count(AxisType)};
  if (isNamed(Call, {"thread_index"}))
    return dim3At(Call, ThreadIdx);
  if (isNamed(Call, {"group_index"}))
    return dim3At(Call, BlockIdx);
  return isNamed(Call, {"group_dim", "dim_threads"}) ? dim3At(Call, BlockDim)
                                                     : Value();
}

static Value ofGrid(CallContext &Call) {
  const Position3 Own{Call, ThreadIdx, BlockDim},
      Block{Call, BlockIdx, GridDim};
  TermPool &Pool = Call.Pool;
  if (isNamed(Call, {"thread_rank"}))
    return {Pool.binary(
        Op::Add,
        Pool.binary(Op::Mul, Block.rank(SizeType), Own.count(AxisType)),
        Own.rank(AxisType))};
  if (isNamed(Call, {"size", "num_threads"}))
    return {Pool.binary(Op::Mul, Block.count(SizeType), Own.count(AxisType))};
  if (isNamed(Call, {"block_rank"}))
    return {Block.rank(SizeType)};
  return {isNamed(Call, {"num_blocks"}) ? Block.count(SizeType) : nullptr};
}

/// A tile of a warp or more is taken to be cut from the block.
static Value ofTile(CallContext &Call) {
  const ArrayRef<ir::TemplateArgument> Arguments = Call.objectType()->Arguments;
  if (Arguments.empty() || Arguments[0].Number.value_or(0) == 0)
    return {};
  TermPool &Pool = Call.Pool;
  const Position3 Own{Call, ThreadIdx, BlockDim};
  const Term *Width =
      Pool.constant(static_cast<int64_t>(*Arguments[0].Number), AxisType);
  if (isNamed(Call, {"thread_rank"}))
    return {Pool.binary(Op::Rem, Own.rank(AxisType), Width)};
  if (isNamed(Call, {"size", "num_threads"}))
    return {Width};
  if (Width->Number < WarpSize)
    return {};
  if (isNamed(Call, {"meta_group_rank"}))
    return {Pool.binary(Op::Div, Own.rank(AxisType), Width)};
  if (!isNamed(Call, {"meta_group_size"}))
    return {};
  return {Pool.binary(Op::Div,
                      Pool.binary(Op::Add, Own.count(AxisType),
                                  Pool.constant(Width->Number - 1, AxisType)),
                      Width)};
}

ArrayRef<ModelRow> groupModels() {
  static constexpr ModelRow Rows[] = {
      {"thread_block::*", ofBlock, 0, /*ServesStatic=*/true},
      {"grid_group::*", ofGrid, 0, /*ServesStatic=*/true},
      {"*thread_block_tile::*", ofTile, 0, /*ServesStatic=*/true},
      {"*_tile_base::*", ofTile, 0, /*ServesStatic=*/true},
  };
  return Rows;
}

} // namespace launchlint
