// Lists of sizes, and the views of a tensor, where the number of axes is known.
// Otherwise these decline, and Tensors.cpp gives a shape that is not known.
#include "Models/Model.h"
#include "Models/Tensors.h"

using namespace llvm;

namespace launchlint {

using Sizes = SmallVector<Value>;

static std::optional<Sizes> entriesOf(Value Array) {
  if (!Array || !Array.T->is(Op::Aggregate) ||
      any_of(Array.T->Members, [](const Member &Entry) {
        return Entry.Content.T->Type != LongType;
      }))
    return std::nullopt;
  return Sizes(map_range(Array.T->Members, std::mem_fn(&Member::Content)));
}

/// Of a tensor, a list of sizes or a vector.
static std::optional<Sizes> sizesOf(CallContext &Call, Value Holder) {
  static const ir::Type Long{{}, ir::TypeKind::Integer, 0, 0, LongType};
  if (Call.isInKernel())
    return std::nullopt;
  if (hasSizes(Holder.T))
    return entriesOf(shapeOf(Call, Holder));
  const std::optional<Sizes> Elements = elementsOfVector(Call, Holder, &Long);
  return Elements ? entriesOf(arrayOf(Call.Pool, *Elements)) : std::nullopt;
}

static std::optional<Sizes> sizesAt(CallContext &Call, unsigned Index) {
  if (Index >= Call.size())
    return std::nullopt;
  const Value List = Call.listAt(Index);
  return List ? entriesOf(List) : sizesOf(Call, Call.value(Index));
}

static std::optional<Sizes> ownSizes(CallContext &Call) {
  return sizesOf(Call, tensorAt(Call));
}

static std::optional<int64_t> numberAt(CallContext &Call, unsigned Index) {
  const Term *Number = Index < Call.size() ? Call.value(Index).T : nullptr;
  return Number && Number->isConstant() ? std::optional(Number->Number)
                                        : std::nullopt;
}

/// The argument as one of so many axes; a negative one counts from the last.
static std::optional<size_t>
axisAt(CallContext &Call, unsigned Index, size_t Rank,
       std::optional<int64_t> Default = std::nullopt) {
  const std::optional<int64_t> Number =
      Index < Call.size() ? numberAt(Call, Index) : Default;
  const size_t Axis = Number ? *Number + (*Number < 0 ? Rank : 0) : Rank;
  return Axis < Rank ? std::optional(Axis) : std::nullopt;
}

static Value productOf(TermPool &Pool, ArrayRef<Value> Factors) {
  const Term *Product = Pool.constant(1, LongType);
  for (const Value &Each : Factors)
    Product = Pool.binary(Op::Mul, Product, Each.T);
  return {Product};
}

static Value construct(CallContext &Call, Value Content) {
  Call.store(Call.object(), Call.objectType(), Content);
  return Call.nothing();
}

static Value makeList(CallContext &Call) {
  const std::optional<Sizes> All = Call.value(0).T->Type == LongType
                                       ? Sizes{Call.value(0)}
                                       : sizesAt(Call, 0);
  return All ? construct(Call, listOfSizes(Call.Pool, arrayOf(Call.Pool, *All)))
             : Value();
}

static Value makeVector(CallContext &Call) {
  const std::optional<Sizes> All = Call.size() == 0   ? Sizes()
                                   : Call.size() == 1 ? sizesAt(Call, 0)
                                                      : std::nullopt;
  return All ? construct(Call, vectorOf(Call.Pool, *All)) : Value();
}

static Value toVector(CallContext &Call) {
  const std::optional<Sizes> All = ownSizes(Call);
  return All ? vectorOf(Call.Pool, *All) : Value();
}

static Value append(CallContext &Call) {
  std::optional<Sizes> All = ownSizes(Call);
  const std::optional<Sizes> More = sizesAt(Call, 0);
  if (!All || !More)
    return {};
  append_range(*All, *More);
  return construct(Call, vectorOf(Call.Pool, *All));
}

static Value slice(CallContext &Call) {
  const std::optional<Sizes> All = ownSizes(Call);
  const std::optional<size_t> First = numberAt(Call, 0);
  if (!All || !First || *First > All->size())
    return {};
  const std::optional<size_t> Count =
      Call.size() == 1 ? All->size() - *First
                       : std::optional<size_t>(numberAt(Call, 1));
  return Count && *Count <= All->size() - *First
             ? listOfSizes(Call.Pool, arrayOf(Call.Pool, ArrayRef(*All).slice(
                                                             *First, *Count)))
             : Value();
}

static Value endOfList(CallContext &Call) {
  const std::optional<Sizes> All = ownSizes(Call);
  if (!All || All->empty())
    return {};
  return Call.callee().Name == "front" ? All->front() : All->back();
}

static Value product(CallContext &Call) {
  const std::optional<Sizes> All = sizesAt(Call, 0);
  return All ? productOf(Call.Pool, *All) : Value();
}

/// The view whose extents \p Change makes of the tensor's, if it can.
template <bool (*Change)(CallContext &, Sizes &)>
static Value view(CallContext &Call) {
  std::optional<Sizes> All = ownSizes(Call);
  return All && Change(Call, *All)
             ? tensorOf(Call, arrayOf(Call.Pool, *All),
                        typeOfTensor(Call, tensorAt(Call)))
             : Value();
}

static bool unsqueeze(CallContext &Call, Sizes &All) {
  const std::optional<size_t> Axis = axisAt(Call, 0, All.size() + 1);
  if (Axis)
    All.insert(All.begin() + *Axis, {Call.Pool.constant(1, LongType)});
  return Axis.has_value();
}

static bool squeeze(CallContext &Call, Sizes &All) {
  const std::optional<size_t> Axis = axisAt(Call, 0, All.size());
  if (!Axis || !All[*Axis].T->isConstant())
    return false;
  if (All[*Axis].T->Number == 1)
    All.erase(All.begin() + *Axis);
  return true;
}

static bool select(CallContext &Call, Sizes &All) {
  const std::optional<size_t> Axis = axisAt(Call, 0, All.size());
  if (Axis)
    All.erase(All.begin() + *Axis);
  return Axis.has_value();
}

static bool narrow(CallContext &Call, Sizes &All) {
  const std::optional<size_t> Axis = axisAt(Call, 0, All.size());
  if (Axis)
    All[*Axis] = Call.convert(Call.value(2), LongType);
  return Axis.has_value();
}

static bool transpose(CallContext &Call, Sizes &All) {
  const std::optional<size_t> First = axisAt(Call, 0, All.size(), 0),
                              Second = axisAt(Call, 1, All.size(), -1);
  if (!First || !Second)
    return false;
  std::swap(All[*First], All[*Second]);
  return true;
}

static bool flatten(CallContext &Call, Sizes &All) {
  const std::optional<size_t> First = axisAt(Call, 0, All.size(), 0),
                              Last = axisAt(Call, 1, All.size(), -1);
  if (!First || !Last || *Last < *First)
    return false;
  All[*First] =
      productOf(Call.Pool, ArrayRef(All).slice(*First, *Last - *First + 1));
  All.erase(All.begin() + *First + 1, All.begin() + *Last + 1);
  return true;
}

static bool isLeftOpen(Value Extent) {
  return Extent.T->isConstant() && Extent.T->Number < 0;
}

static bool reshape(CallContext &Call, Sizes &All) {
  std::optional<Sizes> New = sizesAt(Call, 0);
  if (!New)
    return false;
  if (Value *Open = find_if(*New, isLeftOpen); Open != New->end()) {
    *Open = {Call.Pool.constant(1, LongType)};
    *Open = {Call.Pool.binary(Op::Div, productOf(Call.Pool, All).T,
                              productOf(Call.Pool, *New).T)};
  }
  All = std::move(*New);
  return true;
}

static bool expand(CallContext &Call, Sizes &All) {
  std::optional<Sizes> New = sizesAt(Call, 0);
  if (!New)
    return false;
  for (const auto [Extent, Old] : zip(reverse(*New), reverse(All)))
    Extent = isLeftOpen(Extent) ? Old : Extent;
  All = std::move(*New);
  return true;
}

ArrayRef<ModelRow> shapeModels() {
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"c10::ArrayRef::ArrayRef", makeList, 1},
      {"c10::ArrayRef::vec", toVector, 0},
      {"c10::ArrayRef::slice", slice},
      {"c10::ArrayRef::front", endOfList}, {"c10::ArrayRef::back", endOfList},
      {"c10::SmallVector::SmallVector", makeVector},
      {"c10::SmallVector::append", append, 1},
      {"c10::multiply_integers", product, 1},
      {"at::Tensor::unsqueeze", view<unsqueeze>, 1},
      {"at::Tensor::squeeze", view<squeeze>, 1},
      {"at::Tensor::select", view<select>, 2},
      {"at::Tensor::narrow", view<narrow>, 3},
      {"at::Tensor::transpose", view<transpose>, 2},
      {"at::Tensor::t", view<transpose>, 0},
      {"at::Tensor::flatten", view<flatten>},
      {"at::Tensor::view", view<reshape>, 1}, {"at::Tensor::view_as", view<reshape>, 1},
      {"at::Tensor::reshape", view<reshape>, 1}, {"at::Tensor::reshape_as", view<reshape>, 1},
      {"at::Tensor::expand", view<expand>, 1}, {"at::Tensor::expand_as", view<expand>, 1},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
