// What a std::vector holds, and where its iterators point.
#include "Models/Model.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

constexpr HiddenPart VectorData{"a std::vector's data"};
constexpr HiddenPart VectorSize{"", ".size()"};

/// Null for a vector of bool, and for one whose allocator may hand out pinned
/// or managed memory.
static TypeRef elementTypeOf(const CallContext &Call) {
  const TypeRef Vector = Call.objectType();
  return !Vector->argument(0)->is(ir::TypeKind::Bool) &&
                 Vector->argument(1)->has(ir::Type::Standard)
             ? Vector->argument(0)
             : TypeRef();
}

static Value sizeHeldBy(CallContext &Call) {
  return Call.Store.partOf(Call.load(Call.object(), Call.objectType()),
                           &VectorSize, SizeType, VectorSize.Suffix);
}

static void setPart(CallContext &Call, const HiddenPart &Part, Value Content) {
  Call.store(Call.object(), Call.objectType(),
             Call.Store.withMember(Call.load(Call.object(), Call.objectType()),
                                   &Part, Content));
}

Value arrayOf(TermPool &Pool, ArrayRef<Value> Elements) {
  SmallVector<Member> Members;
  for (const Value &Each : Elements)
    Members.push_back({Pool.constant(Members.size(), LongType), Each});
  return {Pool.aggregate(nullptr, Members)};
}

Value vectorOf(TermPool &Pool, ArrayRef<Value> Elements) {
  return {Pool.aggregate(
      nullptr, {{&VectorSize, {Pool.constant(Elements.size(), SizeType)}},
                {&VectorData, arrayOf(Pool, Elements)}})};
}

std::optional<SmallVector<Value>>
elementsOfVector(CallContext &Call, Value Vector, TypeRef Element) {
  const Member *Size = listed(Vector.T, VectorSize),
               *Data = listed(Vector.T, VectorData);
  if (!Size || !Data || !Size->Content.T->isConstant() ||
      Size->Content.T->Number > limitOf(Budget::TableEntries))
    return std::nullopt;
  SmallVector<Value> All;
  for (int64_t Index = 0; Index < Size->Content.T->Number; ++Index)
    All.push_back(Call.Store.elementOf(
        Data->Content, Call.Pool.constant(Index, LongType), Element));
  return All;
}

/// \p Count elements, each \p Filler or else zero.
static Value filled(CallContext &Call, const Term *Count, Value Filler) {
  TermPool &Pool = Call.Pool;
  if (!elementTypeOf(Call)->isScalar())
    return {Pool.symbol(PresumedInput, NoType)};
  if (!Filler || Filler.T->isFalse())
    return {Pool.aggregate(nullptr, {})};
  if (!Count->isConstant() || Count->Number > limitOf(Budget::TableEntries))
    return {Pool.lostAfter(Filler.T, NoType, unmodelled("a vector's filler"))};
  return arrayOf(Pool, SmallVector<Value>(Count->Number, Filler));
}

namespace {
struct Elements {
  const Term *Count;
  Value Data;
};
} // namespace

/// Those between two arguments that point into one array of the vector's type.
static std::optional<Elements> rangeAt(CallContext &Call, unsigned Index) {
  const auto PlaceOf = [&](unsigned Own) -> const Region * {
    const Term *Pointer = Own < Call.size() ? Call.value(Own).T : nullptr;
    return Pointer && Pointer->is(Op::Address) &&
                   Pointer->Place->Kind == Storage::Element &&
                   (Pointer->Place->Type == elementTypeOf(Call))
               ? Pointer->Place
               : nullptr;
  };
  const Region *First = PlaceOf(Index);
  const Region *End = PlaceOf(Index + 1);
  if (!First || !End || First->Parent != End->Parent)
    return std::nullopt;
  TermPool &Pool = Call.Pool;
  const Value All = Call.read(First->Parent);
  return Elements{Pool.binary(Op::Sub, Pool.convert(End->Index, SizeType),
                              Pool.convert(First->Index, SizeType)),
                  First->Index->isFalse()
                      ? All
                      : Value{Pool.lostAfter(
                            All.T, NoType, unmodelled("a part of an array"))}};
}

static Value makeVector(CallContext &Call) {
  if (elementTypeOf(Call).isNull())
    return {};
  Value Size{Call.Pool.constant(0, SizeType)};
  Value Data{Call.Pool.aggregate(nullptr, {})};
  if (const Value List = Call.size() != 0 ? Call.listAt(0) : Value()) {
    Size = {Call.Pool.constant(List.T->Members.size(), SizeType)};
    Data = List;
  } else if (Call.size() != 0 && Call.parameterType(0)->isInteger()) {
    Size = Call.argument(0);
    const bool HasFiller =
        Call.size() > 1 &&
        (Call.parameterType(1).withoutReference() == elementTypeOf(Call));
    Data = filled(Call, Size.T, HasFiller ? Call.value(1) : Value());
  } else if (const std::optional<Elements> Range = rangeAt(Call, 0)) {
    Size = {Range->Count};
    Data = Range->Data;
  } else if (Call.size() != 0) {
    return {};
  }
  Call.store(Call.object(), Call.objectType(),
             {Call.Pool.aggregate(nullptr,
                                  {{&VectorSize, Size}, {&VectorData, Data}})});
  return {Call.object()};
}

/// What other code has filled in is data, as it is after a push_back here.
static Value vectorSize(CallContext &Call) {
  const Value Size = elementTypeOf(Call).isNull() ? Value() : sizeHeldBy(Call);
  return Size && Size.T->is(Op::Symbol) && Size.T->has(Opaque) ? Value() : Size;
}

static Value vectorIsEmpty(CallContext &Call) {
  const Value Size = vectorSize(Call);
  return Size ? Value{Call.Pool.negate(Size.T)} : Size;
}

static Value addressAt(CallContext &Call, const Term *Index) {
  const TypeRef Element = elementTypeOf(Call);
  if (Element.isNull())
    return {};
  return {Call.Store.mapPointer(
      Call.object(), Call.objectType(), [&](const Region *Whole) {
        return Call.Store.element(Call.Store.hidden(Whole, VectorData), Index,
                                  Element);
      })};
}

static Value vectorBegin(CallContext &Call) {
  return addressAt(Call, Call.Pool.constant(0, LongType));
}
static Value vectorEnd(CallContext &Call) {
  return addressAt(Call, sizeHeldBy(Call).T);
}
static Value vectorAt(CallContext &Call) {
  return addressAt(Call, Call.argument(0).T);
}

static const Term *lastIndexOf(CallContext &Call) {
  return Call.Pool.binary(Op::Sub, sizeHeldBy(Call).T,
                          Call.Pool.constant(1, SizeType));
}

static Value vectorBack(CallContext &Call) {
  return addressAt(Call, lastIndexOf(Call));
}

static Value append(CallContext &Call) {
  const TypeRef Element = elementTypeOf(Call);
  if (Element.isNull() || !vectorSize(Call) ||
      !(Call.parameterType(0).withoutReference() == Element))
    return {};
  const Term *Size = sizeHeldBy(Call).T;
  const Value Slot = addressAt(Call, Size);
  // Data at an unknown index hides no value that the code spells out.
  if (Size->isConstant() || maySpellOut(Size) ||
      !isRunTimeValue(Call.value(0).T))
    Call.assign(Slot.T, Element, Call.value(0));
  else
    setPart(Call, VectorData, {Call.Pool.symbol(PresumedInput, NoType)});
  setPart(Call, VectorSize,
          {Call.Pool.binary(Op::Add, Size, Call.Pool.constant(1, SizeType))});
  return Slot;
}

static Value insertRange(CallContext &Call) {
  const Value Size = vectorSize(Call);
  const std::optional<Elements> Range = Size ? rangeAt(Call, 1) : std::nullopt;
  if (!Range)
    return {};
  TermPool &Pool = Call.Pool;
  const Value Before = Call.Store.partOf(
      Call.load(Call.object(), Call.objectType()), &VectorData, NoType, "");
  setPart(Call, VectorData,
          Size.T->isFalse()
              ? Range->Data
              : Value{Pool.lostAfter(Before.T, Range->Data.T, NoType,
                                     unmodelled("a vector's joined parts"))});
  setPart(Call, VectorSize, {Pool.binary(Op::Add, Size.T, Range->Count)});
  return {Pool.symbol(unmodelled("the place of an insertion"), NoType)};
}

static Value dropLast(CallContext &Call) {
  if (!vectorSize(Call))
    return {};
  setPart(Call, VectorSize, {lastIndexOf(Call)});
  return Call.nothing();
}

/// Also `clear`.
static Value resize(CallContext &Call) {
  if (elementTypeOf(Call).isNull())
    return {};
  const Value Size = Call.size() == 0 ? Value{Call.Pool.constant(0, SizeType)}
                                      : Call.argument(0);
  if (sizeHeldBy(Call).T->isFalse() || Call.size() == 0)
    setPart(Call, VectorData,
            filled(Call, Size.T, Call.size() > 1 ? Call.value(1) : Value()));
  else
    setPart(Call, VectorData, {Call.Pool.symbol(PresumedInput, NoType)});
  setPart(Call, VectorSize, Size);
  return Call.nothing();
}

static Value keep(CallContext &Call) { return Call.nothing(); }

/// A vector's iterator is held as a plain pointer. Null if that is not known.
static const Term *heldBy(const CallContext &Call, const Term *Iterator) {
  const Term *Pointer =
      Iterator->is(Op::Address) ? Call.read(Iterator->Place).T : nullptr;
  return Pointer && Pointer->is(Op::Address) &&
                 Pointer->Place->Kind == Storage::Element
             ? Pointer
             : nullptr;
}

static Value iteratorOperator(CallContext &Call) {
  const Term *Pointer = heldBy(Call, Call.object());
  if (Pointer && dereferences(Call))
    return {Pointer};
  if (!Pointer || Call.callee().Name != "operator++")
    return {};
  Call.write(Call.object()->Place,
             {Call.Store.advance(Pointer, Call.Pool.constant(1, LongType),
                                 Pointer->Place->Type)});
  return {Call.object()};
}

static Value betweenIterators(CallContext &Call) {
  if (!is_contained({"__normal_iterator", "__wrap_iter"},
                    Call.parameterType(0).withoutReference()->Name))
    return {};
  const StringRef Operator = Call.callee().Name;
  if (Operator != "operator==" && Operator != "operator!=")
    return Call.unknown();
  const Term *A = heldBy(Call, Call.argument(0).T);
  const Term *B = heldBy(Call, Call.argument(1).T);
  const Term *Same =
      A && B
          ? Call.compare(Op::Equal, A, B)
          : Call.Pool.symbol(unmodelled("a comparison of iterators"), BoolType);
  return {Operator == "operator==" ? Same : Call.Pool.negate(Same)};
}

ArrayRef<ModelRow> vectorModels() {
  static constexpr ModelRow Rows[] = {
      {"std::vector::vector", makeVector},
      {"std::vector::operator=", makeVector, 1},
      {"std::vector::push_back", append, 1},
      {"std::vector::emplace_back", append, 1},
      {"std::vector::insert", insertRange, 3},
      {"std::vector::pop_back", dropLast},
      {"std::vector::resize", resize},
      {"std::vector::clear", resize},
      {"std::vector::reserve", keep},
      {"std::vector::shrink_to_fit", keep},
      {"std::vector::back", vectorBack},
      {"std::vector::size", vectorSize},
      {"std::vector::empty", vectorIsEmpty},
      {"std::vector::data", vectorBegin},
      {"std::vector::front", vectorBegin},
      {"std::vector::begin", vectorBegin},
      {"std::vector::cbegin", vectorBegin},
      {"std::vector::end", vectorEnd},
      {"std::vector::cend", vectorEnd},
      {"std::vector::at", vectorAt, 1},
      {"std::vector::operator[]", vectorAt, 1},
      {"__normal_iterator::operator*", iteratorOperator, 0},
      {"__wrap_iter::operator*", iteratorOperator, 0},
      {"operator*", betweenIterators, 2},
  };
  return Rows;
}

} // namespace launchlint
