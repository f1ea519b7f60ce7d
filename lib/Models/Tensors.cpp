// The tensors of PyTorch, TensorFlow and TVM. What the code does not spell out
// of one is an input, and the same on each call.
#include "Models/Tensors.h"
#include "Engine/Route.h"
#include "Models/GpuState.h"
#include "Models/Model.h"
#include "Platform/ElementTypes.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace launchlint {

/// In a tensor or a list of sizes: an array of the extents, or else the tensor
/// that has the same.
constexpr HiddenPart Extents{""};
constexpr HiddenPart TypeOfElements{""};
/// Listed if the call that made the tensor has laid it out with no gaps.
constexpr HiddenPart MadeDense{""};

bool belongsToTensors(const ir::Function &Function) {
  return any_of(std::array{"at", "c10", "caffe2", "torch", "tensorflow", "tvm",
                           "launchlint"},
                [&](StringRef Name) { return Function.isInNamespace(Name); });
}

static StringRef classNameOf(TypeRef Type) {
  return Type.withoutReference()->Name;
}

Value tensorAt(CallContext &Call) {
  return Call.object() ? Call.load(Call.object(), Call.objectType())
                       : Call.value(0);
}

/// What stands for all that is not listed in \p Object.
static const Term *identityOf(const Term *Object) {
  return Object->is(Op::Aggregate) && Object->Operands[0] ? Object->Operands[0]
                                                          : Object;
}

Value shapeOf(CallContext &Call, Value Object) {
  return mapChoices(Call.Pool, Object, [&](Value Arm) {
    const Member *Known = listed(Arm.T, Extents);
    return Known ? Known->Content : Value{identityOf(Arm.T)};
  });
}

Value typeOfTensor(CallContext &Call, Value Tensor) {
  return mapChoices(Call.Pool, Tensor, [&](Value Arm) {
    const Member *Known = listed(Arm.T, TypeOfElements);
    return Known ? Known->Content
                 : Value{Call.property(identityOf(Arm.T), "scalar_type",
                                       ScalarType)};
  });
}

Value denseTensor(TermPool &Pool, const Term *Identity, Value Shape,
                  Value Type) {
  SmallVector<Member> Parts{{&Extents, Shape},
                            {&MadeDense, {Pool.boolean(true)}}};
  if (Type)
    Parts.push_back({&TypeOfElements, Type});
  return {Pool.aggregate(Identity, Parts)};
}

Value listOfSizes(TermPool &Pool, Value Shape) {
  return {Pool.aggregate(Pool.symbol(Input, NoType), {{&Extents, Shape}})};
}

bool hasSizes(const Term *List) { return listed(List, Extents) != nullptr; }

static Value countOf(CallContext &Call, const Term *Object, StringRef Getter,
                     const Term *Index) {
  const Term *Count = Call.property(Object, Getter, LongType, Index);
  TermPool::keepNonNegative(Count);
  TensorShape &Shape = Call.log().Tensors.Of[Object];
  Shape.IsDerived |= !isCallersTensor(Object);
  if (!Index)
    (Getter == "dim" ? Shape.Rank : Shape.Count) = Count;
  else if (Index->isConstant())
    Shape.Extents[Index->Number] = Count;
  else if (const std::pair Other(Index, Count);
           !is_contained(Shape.OtherExtents, Other))
    Shape.OtherExtents.push_back(Other);
  return {Count};
}

/// Asks \p Listed about each shape that is spelled out. Any other gives the
/// input of this name.
static Value askShape(CallContext &Call, StringRef Getter, const Term *Index,
                      llvm::function_ref<Value(ArrayRef<Member>)> Listed) {
  if (Call.isInKernel())
    return {};
  return mapChoices(Call.Pool, shapeOf(Call, tensorAt(Call)), [&](Value Shape) {
    if (const Value Known =
            Shape.T->is(Op::Aggregate) ? Listed(Shape.T->Members) : Value())
      return Known;
    return countOf(Call, Shape.T, Getter, Index);
  });
}

static const Term *axisOf(CallContext &Call) {
  return Call.convert(Call.value(Call.size() - 1), LongType).T;
}

/// `x.dim() - 1` is the last axis of `x`.
static const Term *countedFromLast(CallContext &Call, const Term *Index) {
  const Term *Wide = Call.Pool.widened(Index);
  return !Call.isInKernel() && Wide->is(Op::Sub) &&
                 Wide->Operands[1]->isConstant() &&
                 Wide->Operands[1]->Number > 0 &&
                 Wide->Operands[0] ==
                     Call.log()
                         .Tensors.Of.lookup(shapeOf(Call, tensorAt(Call)).T)
                         .Rank
             ? Call.Pool.constant(-Wide->Operands[1]->Number, LongType)
             : Index;
}

Value tensorExtent(CallContext &Call, const Term *Index) {
  Index = countedFromLast(Call, Index);
  return askShape(Call, "size", Index, [&](ArrayRef<Member> All) {
    const size_t Axis = Index->Number + (Index->Number < 0 ? All.size() : 0);
    return Index->isConstant() && Axis < All.size() ? All[Axis].Content
                                                    : Value();
  });
}

static Value extent(CallContext &Call) {
  return tensorExtent(Call, axisOf(Call));
}

Value tensorRank(CallContext &Call) {
  return askShape(Call, "dim", nullptr, [&](ArrayRef<Member> All) {
    return Value{Call.Pool.constant(All.size(), LongType)};
  });
}

/// As of a tensor's leading axes, however many there are.
static Value productOfSlice(CallContext &Call) {
  const Term *Slice = Call.value(0).T;
  if (Call.isInKernel() || !Slice->is(Op::Symbol) || Slice->Members.empty() ||
      !hasSizes(Slice->Members.front().Content.T))
    return {};
  const Term *Shape = shapeOf(Call, Slice->Members.front().Content).T;
  if (!Shape->is(Op::Symbol))
    return {};
  const Value Product = Call.count();
  countOf(Call, Shape, "numel", nullptr);
  auto &Others = Call.log().Tensors.Of[Shape].OtherExtents;
  if (!is_contained(make_first_range(Others), nullptr))
    Others.emplace_back(nullptr, Product.T);
  return Product;
}

static Value productOf(CallContext &Call, ArrayRef<Member> Axes) {
  Value Product{Call.Pool.constant(1, LongType)};
  for (const Member &Axis : Axes)
    Product = {Call.Pool.binary(Op::Mul, Product.T, Axis.Content.T),
               Call.Pool.make<Trace>(Step::Computed, Op::Mul, Call.loc(),
                                     Product, Axis.Content, &Call.code())};
  return Product;
}

static Value elementCount(CallContext &Call) {
  return askShape(Call, "numel", nullptr,
                  [&](ArrayRef<Member> All) { return productOf(Call, All); });
}

Value tensorStride(CallContext &Call, const Term *Index) {
  return mapChoices(Call.Pool, tensorAt(Call), [&](Value Tensor) {
    const Term *Shape = shapeOf(Call, Tensor).T;
    const auto [Asked, IsFirst] =
        Call.log().Tensors.WithStrides.try_emplace(identityOf(Tensor.T));
    auto &[Own, Axes] = Asked->second;
    Own = Shape;
    if (!Index->isConstant())
      Axes.clear();
    else if (IsFirst || !Axes.empty())
      Axes.push_back(Index->Number);
    const size_t Axis =
        Index->Number + (Index->Number < 0 ? Shape->Members.size() : 0);
    if (Shape->is(Op::Aggregate) && listed(Tensor.T, MadeDense) &&
        Index->isConstant() && Axis < Shape->Members.size())
      return productOf(Call, Shape->Members.drop_front(Axis + 1));
    const Term *Stride =
        Call.property(identityOf(Tensor.T), "stride", LongType, Index);
    TermPool::keepNonNegative(Stride);
    if (Index->isConstant())
      Call.log().Tensors.Of[Shape].Strides.emplace_back(Index->Number, Stride);
    return Value{Stride};
  });
}

static Value stride(CallContext &Call) {
  return Call.isInKernel() ? Value() : tensorStride(Call, axisOf(Call));
}

static Value strides(CallContext &Call) {
  Call.log().Tensors.WithStrides[identityOf(tensorAt(Call).T)] = {};
  return {};
}

static Value isDense(CallContext &Call) {
  return mapChoices(Call.Pool, tensorAt(Call), [&](Value Tensor) {
    return Value{
        listed(Tensor.T, MadeDense)
            ? Call.Pool.boolean(true)
            : Call.property(identityOf(Tensor.T), "is_contiguous", BoolType)};
  });
}

/// Notes the tensors that a comparison which is not followed may tie together.
static Value comparedUnseen(CallContext &Call) {
  forEachOrigin({tensorAt(Call).T, Call.value(Call.size() - 1).T},
                [&](const Term *Symbol) {
                  if (!Symbol->isInteger())
                    Call.log().Tensors.Of[Symbol].IsCompared = true;
                  return true;
                });
  return {};
}

/// For two tensors, or two lists of their sizes.
static Value compareShapes(CallContext &Call) {
  const Value Left = tensorAt(Call), Right = Call.value(Call.size() - 1);
  const StringRef Class = classNameOf(Call.parameterType(0));
  if (Call.isInKernel() || (Class != "ArrayRef" && Class != "Tensor") ||
      (Class == "Tensor" && !Call.object()))
    return {};
  if (Class != "Tensor" && (!hasSizes(Left.T) || !hasSizes(Right.T)))
    return comparedUnseen(Call);
  const Term *A = shapeOf(Call, Left).T, *B = shapeOf(Call, Right).T;
  const Term *Same = Call.Pool.boolean(true);
  if (A->is(Op::Select) || B->is(Op::Select))
    return comparedUnseen(Call);
  if (A->is(Op::Aggregate))
    std::swap(A, B);
  const auto Require = [&](const Term *X, const Term *Y) {
    Same = Call.Pool.both(Same, Call.Pool.binary(Op::Equal, X, Y));
  };
  if (!B->is(Op::Aggregate) && A != B) {
    Same = Call.property(A, "is_same_size", BoolType, B);
    Call.log().Tensors.Sameness[Same] = {A, B};
    for (const Term *Each : {A, B})
      countOf(Call, Each, "numel", nullptr);
  } else if (A != B) {
    const bool IsListed = A->is(Op::Aggregate);
    Require(IsListed ? Call.Pool.constant(A->Members.size(), LongType)
                     : countOf(Call, A, "dim", nullptr).T,
            Call.Pool.constant(B->Members.size(), LongType));
    for (const Member &Axis : Same->isFalse() ? ArrayRef<Member>() : B->Members)
      Require(
          IsListed
              ? findMember(A, Axis.Key)->Content.T
              : countOf(Call, A, "size", static_cast<const Term *>(Axis.Key)).T,
          Axis.Content.T);
  }
  return {Call.callee().Name == "operator!=" ? Call.Pool.negate(Same) : Same};
}

static Value sizes(CallContext &Call) {
  return Call.Store.withMember(Call.input(), &Extents,
                               shapeOf(Call, tensorAt(Call)));
}

/// Other lists than those of sizes are left to the next model.
template <Value (*Ask)(CallContext &)> static Value ofSizes(CallContext &Call) {
  return hasSizes(tensorAt(Call).T) ? Ask(Call) : Value();
}

static Value scalarType(CallContext &Call) {
  return typeOfTensor(Call, tensorAt(Call));
}

/// Our declarations keep the type in a field of each class that tells it.
static Value describeType(CallContext &Call) {
  const ir::Variable *Field = Call.type()->field("ElementType");
  return Field ? Call.result({Call.Pool.aggregate(
                     nullptr, {{memberKeyOf(Field), scalarType(Call)}})})
               : Value();
}

Value typeAmong(CallContext &Call, unsigned First, Value Otherwise) {
  for (unsigned Index = First; Index < Call.size(); ++Index) {
    const TypeRef Type = Call.parameterType(Index).withoutReference();
    if (Type->isPointer())
      continue;
    const StringRef Class = classNameOf(Type);
    if (Class == "ScalarType")
      return Call.value(Index);
    if (Class == "Tensor")
      return typeOfTensor(Call, Call.value(Index));
    if (const ir::Variable *Field = Type->field("ElementType")) {
      const Value Asked = Call.Store.memberOf(Call.value(Index), Field);
      return mapChoices(Call.Pool, Asked, [&](Value Arm) {
        return Arm.T->isConstant() && Arm.T->Number < 0 ? Otherwise : Arm;
      });
    }
    if (!Call.isDefault(Index) && !Type->isArithmetic() &&
        !llvm::is_contained(
            {"Device", "DeviceType", "MemoryFormat", "ArrayRef", "Scalar"},
            Class))
      return {};
  }
  return Otherwise;
}

Value tensorOf(CallContext &Call, Value Shape, Value Type) {
  Value Tensor = Call.input();
  const StringRef Maker = Call.callee().Name;
  // These keep the order of the elements.
  const bool StaysDense = Call.object() &&
                          listed(tensorAt(Call).T, MadeDense) &&
                          is_contained({"view", "reshape", "flatten", "squeeze",
                                        "unsqueeze", "to", "clone", "detach"},
                                       Maker);
  if (Maker == "contiguous" || Maker.starts_with("new_") || StaysDense ||
      (!Call.object() && Maker != "empty_strided"))
    Tensor =
        Call.Store.withMember(Tensor, &MadeDense, {Call.Pool.boolean(true)});
  if (Shape)
    Tensor = Call.Store.withMember(Tensor, &Extents, Shape);
  Call.log().Tensors.Of[identityOf(Tensor.T)].IsDerived = true;
  return Type ? Call.Store.withMember(Tensor, &TypeOfElements, Type) : Tensor;
}

/// A copy or a conversion of the object, or of the first argument.
static Value alike(CallContext &Call) {
  if (!Call.object() && classNameOf(Call.parameterType(0)) != "Tensor")
    return {};
  const Value Source = tensorAt(Call);
  return tensorOf(Call, shapeOf(Call, Source),
                  typeAmong(Call, !Call.object(), typeOfTensor(Call, Source)));
}

/// A tensor with the extents that an argument lists.
static Value shaped(CallContext &Call) {
  const Value Tensor = tensorOf(
      Call, {}, typeAmong(Call, 0, Call.object() ? scalarType(Call) : Value()));
  const auto Indices = llvm::seq<unsigned>(0, Call.size());
  const auto Index = llvm::find_if(Indices, [&](unsigned Each) {
    return classNameOf(Call.parameterType(Each)) == "ArrayRef";
  });
  const Member *Listed =
      Index == Indices.end() ? nullptr : listed(Call.value(*Index).T, Extents);
  if (!Listed)
    return Tensor;
  Value Shape = Listed->Content;
  // An extent of -1 is worked out at run time.
  for (const Member &Axis :
       Shape.T->is(Op::Aggregate) ? Shape.T->Members : ArrayRef<Member>())
    if (Axis.Content.T->isConstant() && Axis.Content.T->Number < 0)
      Shape =
          Call.Store.withMember(Shape, Axis.Key,
                                countOf(Call, identityOf(Tensor.T), "size",
                                        static_cast<const Term *>(Axis.Key)));
  return Call.Store.withMember(Tensor, &Extents, Shape);
}

static Value counting(CallContext &Call) {
  if (Call.size() == 0 || !Call.parameterType(0)->isInteger())
    return {};
  const Member Length{Call.Pool.constant(0, LongType),
                      Call.convert(Call.value(0), LongType)};
  return tensorOf(Call, {Call.Pool.aggregate(nullptr, Length)},
                  typeAmong(Call, 1, {}));
}

/// Another view of the same elements.
static Value sameType(CallContext &Call) {
  return tensorOf(Call, {}, scalarType(Call));
}

static Value permuted(CallContext &Call) {
  const Member *Order = listed(Call.value(0).T, Extents);
  if (!Order || !Order->Content.T->is(Op::Aggregate) || Call.isInKernel())
    return sameType(Call);
  Value Shape = Order->Content;
  const auto Rank = static_cast<int64_t>(Shape.T->Members.size());
  Call.require(Call.Pool.binary(Op::Equal, tensorRank(Call).T,
                                Call.Pool.constant(Rank, LongType)));
  for (const Member &Axis : Order->Content.T->Members)
    Shape = Call.Store.withMember(Shape, Axis.Key,
                                  tensorExtent(Call, Axis.Content.T));
  return tensorOf(Call, Shape, scalarType(Call));
}

/// It stands for an option that was not asked for, until it is assigned.
static Value undefinedTensor(CallContext &Call) {
  if (Call.isInKernel())
    return {};
  const Term *Identity = Call.Pool.symbol(Input, NoType);
  Call.log().Tensors.Of[Identity].IsDerived = true;
  Call.store(
      Call.object(), Call.objectType(),
      Call.Store.withMember({Identity}, &MadeDense, {Call.Pool.boolean(true)}));
  return Call.nothing();
}

/// What no model has shaped is not a caller's to choose.
static Value otherMethod(CallContext &Call) {
  const Value Ran = runBody(Call);
  return Ran || classNameOf(Call.type()) != "Tensor" ||
                 Call.callee().has(ir::Function::Constructor) ||
                 Call.callee().Type->isReference()
             ? Ran
             : tensorOf(Call, {}, {});
}

/// The same for a function such as `at::cat`.
static Value otherFunction(CallContext &Call) {
  if (Call.isInKernel() || Call.callee().has(ir::Function::Method) ||
      Call.callee().Type->Name != "Tensor" || Call.callee().body())
    return {};
  const Value Made = Call.input();
  Call.log().Tensors.Of[Made.T].IsDerived = true;
  return Made;
}

/// A trial's tensors are on the GPU.
static Value isOnGpu(CallContext &Call) {
  return {Call.isTrial() ? Call.Pool.boolean(Call.callee().Name != "is_cpu")
                         : nullptr};
}

static Value isDefined(CallContext &Call) {
  return {hasSizes(tensorAt(Call).T) && listed(tensorAt(Call).T, MadeDense)
              ? Call.Pool.boolean(true)
              : nullptr};
}

static Value count(CallContext &Call) { return Call.count(); }

static Value logData(CallContext &Call, Value Pointer, TypeRef Element) {
  Buffer Data{.Code = &Call.code()};
  if (!Call.isInKernel()) {
    Data.Tensor = tensorAt(Call).T;
    Data.IsDense = isDense(Call).T;
    const Value Count = elementCount(Call);
    Data.Count = Count.T;
    const Term *Type = Element->Bytes == 0 ? scalarType(Call).T : nullptr;
    const ElementType *Known = Type && Type->isConstant()
                                   ? elementTypeNumbered(Type->Number)
                                   : nullptr;
    if (const int64_t Each = Known ? Known->Bytes : Element->Bytes; Each != 0)
      Data.Bytes = {Call.Pool.binary(Op::Mul, Count.T,
                                     Call.Pool.constant(Each, LongType)),
                    Count.Why};
  }
  Call.log().Buffers[Pointer.T] = Data;
  return Pointer;
}

Value tensorData(CallContext &Call, TypeRef Element) {
  return logData(Call,
                 {Call.Pool.symbol(Input, SizeType, describe(Call.input().T))},
                 Element);
}

static Value data(CallContext &Call) {
  const Value Pointer = Call.input();
  // Code tests the pointer to learn whether an optional tensor was given.
  if (Call.isTrial() && Pointer.T->is(Op::Symbol))
    TermPool::keepNonZero(Pointer.T);
  return logData(Call, Pointer, Call.type().pointee());
}

static Value setDevice(CallContext &Call) {
  chooseDevice(Call);
  return {};
}

/// The result of TensorFlow's launch is held as the runtime's status.
static Value isOk(CallContext &Call) {
  const Term *Status = tensorAt(Call).T;
  return {Status->isInteger() ? Call.Pool.negate(Status) : nullptr};
}

ArrayRef<ModelRow> tensorModels() {
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"at::Tensor::size", extent, 1},
      {"at::size", extent, 2},
      {"at::Tensor::numel", elementCount, 0},
      {"at::numel", elementCount, 1},
      {"at::Tensor::stride", stride, 1},
      {"at::Tensor::strides", strides, 0},
      {"at::Tensor::is_contiguous", isDense},
      {"at::Tensor::is_same_size", compareShapes, 1},
      {"c10::operator==", compareShapes, 2},
      {"c10::operator!=", compareShapes, 2},
      {"at::Tensor::dim", tensorRank, 0},
      {"at::Tensor::ndimension", tensorRank, 0},
      {"at::Tensor::sizes", sizes, 0},
      {"c10::ArrayRef::equals", compareShapes, 1},
      {"c10::ArrayRef::operator[]", ofSizes<extent>, 1},
      {"c10::ArrayRef::at", ofSizes<extent>, 1},
      {"c10::ArrayRef::size", ofSizes<tensorRank>, 0},
      {"c10::multiply_integers", productOfSlice, 1},
      {"at::Tensor::Tensor", undefinedTensor, 0},
      {"at::Tensor::scalar_type", scalarType, 0},
      {"at::Tensor::dtype", describeType, 0},
      {"at::Tensor::type", describeType, 0},
      {"at::Tensor::options", describeType, 0},
      {"at::Tensor::to", alike}, {"at::Tensor::toType", alike},
      {"at::Tensor::type_as", alike}, {"at::Tensor::contiguous", alike},
      {"at::Tensor::clone", alike}, {"at::Tensor::detach", alike},
      {"at::Tensor::cuda", alike}, {"at::Tensor::cpu", alike},
      {"at::*_like", alike},
      {"at::empty", shaped}, {"at::zeros", shaped}, {"at::ones", shaped},
      {"at::full", shaped}, {"at::rand", shaped}, {"at::randn", shaped},
      {"at::empty_strided", shaped}, {"at::from_blob", shaped},
      {"at::Tensor::new_*", shaped}, {"at::Tensor::view", shaped},
      {"at::Tensor::reshape", shaped}, {"at::Tensor::expand", shaped},
      {"at::arange", counting}, {"at::randperm", counting},
      {"at::Tensor::*squeeze", sameType}, {"at::Tensor::flatten", sameType},
      {"at::Tensor::permute", permuted, 1}, {"at::Tensor::transpose", sameType},
      {"at::Tensor::t", sameType}, {"at::Tensor::narrow", sameType},
      {"at::Tensor::select", sameType}, {"at::Tensor::slice", sameType},
      {"at::Tensor::*data_ptr", data, 0},
      {"at::Tensor::data", data, 0},
      {"at::Tensor::is_cuda", isOnGpu}, {"at::Tensor::is_cpu", isOnGpu},
      {"c10::Device::is_cuda", isOnGpu}, {"c10::Device::is_cpu", isOnGpu},
      {"c10::DeprecatedTypeProperties::is_cuda", isOnGpu},
      {"at::Tensor::defined", isDefined},
      {"at::Tensor::*", otherMethod},
      {"at::*", otherFunction},
      {"caffe2::TypeMeta::*", runBody},
      {"c10::TensorOptions::*", runBody},
      {"c10::DeprecatedTypeProperties::*", runBody},
      {"cuda::set_device", setDevice},
      {"cuda::*SetDevice", setDevice},
      {"tensorflow::Tensor::dim_size", count, 1},
      {"tensorflow::Tensor::dims", count, 0},
      {"tensorflow::Tensor::NumElements", count, 0},
      {"tensorflow::Status::ok", isOk, 0},
      {"tvm::ffi::Tensor*::size", extent, 1},
      {"tvm::ffi::Tensor*::numel", elementCount, 0},
      {"tvm::ffi::Tensor*::*dim", tensorRank, 0},
      {"tvm::ffi::Tensor*::shape", sizes, 0},
      {"tvm::ffi::Tensor*::sizes", sizes, 0},
      {"tvm::ffi::Shape*::operator[]", ofSizes<extent>, 1},
      {"tvm::ffi::Shape*::size", ofSizes<tensorRank>, 0},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
