// What the standard library's tuples and wrappers hold.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

constexpr HiddenPart TupleElements{""};

Value runBody(CallContext &Call) {
  const Value Folded = Call.fold();
  return Folded ? Folded : Call.follow();
}

Value copyObject(CallContext &Call) {
  if (!Call.callee().has(ir::Function::Copies))
    return {};
  const Value Content = Call.value(0);
  if (Call.parameterType(0)->is(ir::TypeKind::RValueReference))
    Call.store(Call.argument(0).T, Call.objectType(),
               {Call.Pool.symbol(PresumedInput, NoType)});
  Call.assign(Call.object(), Call.objectType(), Content);
  return {Call.object()};
}

/// std::ignore = status
static Value assignToEmpty(CallContext &Call) {
  return Call.objectType()->has(ir::Type::Empty) ? Call.nothing() : Value();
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
static ArrayRef<ir::TemplateArgument> elementsOf(TypeRef Type) {
  const TypeRef Tuple = Type.withoutReference();
  return Tuple->has(ir::Type::Standard) && Tuple->Name == "tuple"
             ? ArrayRef(Tuple->Arguments)
             : ArrayRef<ir::TemplateArgument>();
}

/// A tuple is held as an array, with an address for each reference.
static const Term *tupleElement(CallContext &Call, const Term *Tuple,
                                size_t Index, TypeRef Type) {
  const Term *Slot =
      Call.Store.mapPointer(Tuple, TypeRef(), [&](const Region *Whole) {
        return Call.Store.element(
            Call.Store.hidden(Whole, TupleElements),
            Call.Pool.constant(static_cast<int64_t>(Index), LongType), Type);
      });
  return Type->isReference() ? Call.load(Slot, Type).T : Slot;
}

static Value tupleGet(CallContext &Call) {
  const ArrayRef<ir::TemplateArgument> Elements =
      elementsOf(Call.parameterType(0));
  if (Elements.empty())
    return {};
  if (!Call.callee().FirstNumber)
    return {};
  const size_t Index = *Call.callee().FirstNumber;
  return {tupleElement(Call, Call.argument(0).T, Index, Elements[Index].Type)};
}

/// Makes a tuple from its elements, or constructs or assigns one.
static Value setTuple(CallContext &Call) {
  const bool Makes = !Call.object();
  const bool Assigns = Call.callee().Name == "operator=";
  const ArrayRef<ir::TemplateArgument> Own = elementsOf(Call.type());
  const ArrayRef<ir::TemplateArgument> Given =
      elementsOf(Call.size() == 1 ? Call.parameterType(0) : TypeRef());
  const bool IsCopy = !Makes && Given.size() == Own.size();
  if (Own.empty() || (!IsCopy && Own.size() != Call.size()))
    return {};
  constexpr Provenance Converted = unmodelled("a converted element of a tuple");
  const Term *Whole =
      Makes ? Call.temporary({Call.Pool.symbol(Converted, NoType)}).T
            : Call.object();
  for (const auto [Index, Element] : llvm::enumerate(Own)) {
    const TypeRef Type = Element.Type;
    const TypeRef From =
        (IsCopy ? Given[Index].Type : Call.parameterType(Index))
            .withoutReference();
    Value Content = IsCopy ? Value{tupleElement(Call, Call.argument(0).T, Index,
                                                Given[Index].Type)}
                           : Call.argument(Index);
    const bool Binds = Type->isReference() && !Assigns;
    const TypeRef To = Type.withoutReference();
    if (!Binds && (From == To))
      Content = Call.load(Content.T, From);
    else if (!Binds && From->isInteger() && To->isInteger())
      Content =
          Call.convert(Call.load(Content.T, From), To->Integer, Call.loc());
    else if (!Binds)
      Content = Call.Store.unknown(Converted, To);
    Call.store(
        tupleElement(Call, Whole, Index, Binds ? &ir::AddressType : Type),
        Binds ? Type : To, Content);
  }
  return Makes ? Call.load(Whole, Call.type()) : Value{Whole};
}

/// Any other method of a std::tie may write to what is tied.
static Value changeTuple(CallContext &Call) {
  if (Call.object() && !Call.callee().has(ir::Function::Const))
    Call.havoc(Call.object(), unmodelled("a method of a tuple"), true);
  return {};
}

ArrayRef<ModelRow> standardClassModels() {
  static constexpr ModelRow Rows[] = {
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
      {"std::*::*", copyObject, 1},
  };
  return Rows;
}

} // namespace launchlint
