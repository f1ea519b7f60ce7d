// What the standard library's containers and wrappers hold.
#include "Models/Model.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace launchlint {

constexpr HiddenPart VectorData{"a std::vector's data"};
constexpr HiddenPart VectorSize{""};
constexpr HiddenPart TupleElements{""};

/// For a class of plain data, whose methods can be run like the project's.
static Value runBody(CallContext &Call) {
  const Value Folded = Call.fold();
  return Folded ? Folded : Call.follow();
}

/// std::ignore = status
static Value assignToEmpty(CallContext &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Call.callee());
  return Method && Method->getParent()->isEmpty() ? Call.nothing() : Value();
}

/// Null for a vector of bool, and for one whose allocator may hand out pinned
/// or managed memory.
static QualType elementTypeOf(const CallContext &Call) {
  const auto *Vector = dyn_cast<ClassTemplateSpecializationDecl>(
      Call.objectType()->getAsCXXRecordDecl());
  if (!Vector || Vector->getTemplateArgs().size() != 2)
    return {};
  const QualType Element = Vector->getTemplateArgs()[0].getAsType();
  const CXXRecordDecl *Allocator =
      Vector->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  return !Element->isBooleanType() && Allocator && Allocator->isInStdNamespace()
             ? Element
             : QualType();
}

static Value makeVector(CallContext &Call) {
  if (Call.size() == 0 || elementTypeOf(Call).isNull())
    return {};
  const Term *First = Call.argument(0).T;
  const bool IsList =
      Call.written(0) &&
      isa<CXXStdInitializerListExpr>(Call.written(0)->IgnoreImplicit()) &&
      First->is(Op::Aggregate) && First->Members.size() == 2 &&
      First->Members[0].Content.T->is(Op::Address);
  if (!IsList && !Call.parameterType(0)->isIntegerType())
    return {};
  Call.store(Call.object(), Call.objectType(),
             Call.Store.withMember(
                 {Call.Pool.symbol(Input, NoType)}, &VectorSize,
                 IsList ? First->Members[1].Content : Call.argument(0)));
  if (IsList && Call.object()->is(Op::Address))
    Call.write(Call.Store.hidden(Call.object()->Place, VectorData),
               Call.read(First->Members[0].Content.T->Place->Parent));
  return Call.nothing();
}

static Value sizeHeldBy(CallContext &Call) {
  return Call.Store.partOf(Call.load(Call.object(), Call.objectType()),
                           &VectorSize, SizeType, ".size()");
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
  const QualType Element = elementTypeOf(Call);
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
  const OverloadedOperatorKind Operator = Call.callee().getOverloadedOperator();
  const Term *Pointer = heldBy(Call, Call.object());
  if (Pointer && (Operator == OO_Star || Operator == OO_Arrow))
    return {Pointer};
  if (!Pointer || Operator != OO_PlusPlus)
    return {};
  Call.write(Call.object()->Place,
             {Call.Store.advance(Pointer, Call.Pool.constant(1, LongType),
                                 Pointer->Place->Type)});
  return {Call.object()};
}

static Value betweenIterators(CallContext &Call) {
  const QualType First = Call.parameterType(0);
  const CXXRecordDecl *Class =
      First.isNull() ? nullptr
                     : First.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !llvm::is_contained({"__normal_iterator", "__wrap_iter"},
                                    Class->getName()))
    return {};
  const OverloadedOperatorKind Operator = Call.callee().getOverloadedOperator();
  if (Operator != OO_EqualEqual && Operator != OO_ExclaimEqual)
    return Call.unknown();
  const Term *A = heldBy(Call, Call.argument(0).T);
  const Term *B = heldBy(Call, Call.argument(1).T);
  const Term *Same =
      A && B
          ? Call.compare(Op::Equal, A, B)
          : Call.Pool.symbol(unmodelled("a comparison of iterators"), BoolType);
  return {Operator == OO_EqualEqual ? Same : Call.Pool.negate(Same)};
}

/// A std::function is held as the function or the lambda that it wraps.
static Value wrapFunction(CallContext &Call) {
  Call.assign(Call.object(), Call.objectType(), Call.value(0));
  return {Call.object()};
}

static Value callFunction(CallContext &Call) {
  return Call.forwardTo(Call.load(Call.object(), Call.objectType()).T);
}

/// The element types of a std::tuple; none for another type.
static ArrayRef<TemplateArgument> elementsOf(QualType Type) {
  const auto *Tuple = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type.isNull() ? nullptr
                    : Type.getNonReferenceType()->getAsCXXRecordDecl());
  if (!Tuple || !Tuple->isInStdNamespace() || Tuple->getName() != "tuple")
    return {};
  return Tuple->getTemplateArgs()[0].getPackAsArray();
}

/// A tuple is held as an array, with an address for each reference.
static const Term *tupleElement(CallContext &Call, const Term *Tuple,
                                size_t Index, QualType Type) {
  const Term *Slot =
      Call.Store.mapPointer(Tuple, QualType(), [&](const Region *Whole) {
        return Call.Store.element(
            Call.Store.hidden(Whole, TupleElements),
            Call.Pool.constant(static_cast<int64_t>(Index), LongType), Type);
      });
  return Type->isReferenceType() ? Call.load(Slot, Type).T : Slot;
}

static Value tupleGet(CallContext &Call) {
  const ArrayRef<TemplateArgument> Elements = elementsOf(Call.parameterType(0));
  if (Elements.empty())
    return {};
  const TemplateArgument &Which =
      Call.callee().getTemplateSpecializationArgs()->get(0);
  if (Which.getKind() != TemplateArgument::Integral)
    return {};
  const size_t Index = Which.getAsIntegral().getZExtValue();
  return {tupleElement(Call, Call.argument(0).T, Index,
                       Elements[Index].getAsType())};
}

/// Makes a tuple from its elements, or constructs or assigns one.
static Value setTuple(CallContext &Call) {
  const bool Makes = !Call.object();
  const bool Assigns = Call.callee().getOverloadedOperator() == OO_Equal;
  const ArrayRef<TemplateArgument> Own = elementsOf(Call.code().getType());
  const ArrayRef<TemplateArgument> Given =
      elementsOf(Call.size() == 1 ? Call.parameterType(0) : QualType());
  const bool IsCopy = !Makes && Given.size() == Own.size();
  if (Own.empty() || (!IsCopy && Own.size() != Call.size()))
    return {};
  constexpr Provenance Converted = unmodelled("a converted element of a tuple");
  const Term *Whole =
      Makes ? Call.temporary({Call.Pool.symbol(Converted, NoType)}).T
            : Call.object();
  for (const auto [Index, Element] : llvm::enumerate(Own)) {
    const QualType Type = Element.getAsType();
    const QualType From =
        (IsCopy ? Given[Index].getAsType() : Call.parameterType(Index))
            .getNonReferenceType();
    Value Content = IsCopy ? Value{tupleElement(Call, Call.argument(0).T, Index,
                                                Given[Index].getAsType())}
                           : Call.argument(Index);
    const bool Binds = Type->isReferenceType() && !Assigns;
    const QualType To = Type.getNonReferenceType();
    if (!Binds && Call.Context.hasSameUnqualifiedType(From, To))
      Content = Call.load(Content.T, From);
    else if (!Binds && From->isIntegerType() && To->isIntegerType())
      Content = Call.convert(Call.load(Content.T, From),
                             intTypeOf(To, Call.Context), Call.loc());
    else if (!Binds)
      Content = Call.Store.unknown(Converted, To);
    Call.store(
        tupleElement(Call, Whole, Index, Binds ? Call.Context.VoidPtrTy : Type),
        Binds ? Type : To, Content);
  }
  return Makes ? Call.load(Whole, Call.code().getType()) : Value{Whole};
}

/// Any other method of a std::tie may write to what is tied.
static Value changeTuple(CallContext &Call) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Call.callee());
      Method && !Method->isConst())
    Call.havoc(Call.object(), unmodelled("a method of a tuple"), true);
  return {};
}

ArrayRef<ModelRow> standardClassModels() {
  static constexpr ModelRow Rows[] = {
      {"std::vector::vector", makeVector},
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
      {"std::function::function", wrapFunction, 1},
      {"std::function::operator=", wrapFunction, 1},
      {"std::function::operator()", callFunction},
      {"get", tupleGet, 1},
      {"std::make_tuple", setTuple},
      {"std::tie", setTuple},
      {"std::tuple::tuple", setTuple},
      {"std::tuple::operator=", setTuple},
      {"tuple::*", changeTuple},
      {"*::operator=", assignToEmpty},
      {"array::*", runBody},
      {"pair::*", runBody},
      {"initializer_list::*", runBody},
  };
  return Rows;
}

} // namespace launchlint
