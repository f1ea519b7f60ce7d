// The standard library's holders of one object: smart pointers and optionals.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

constexpr HiddenPart Owned{""};
constexpr HiddenPart Deleter{""};
constexpr HiddenPart IsEngaged{"", ".has_value()"};
constexpr HiddenPart Held{"", ".value()"};

/// The first argument of the class template that \p Type is, if its name ends
/// like this. The rows also match libcu++'s `cuda::std`.
static TypeRef heldIn(TypeRef Type, StringRef Name) {
  const TypeRef Class = Type.withoutReference();
  return Class->Name.ends_with(Name) ? Class->argument(0) : TypeRef();
}

static const Term *addressOf(CallContext &Call, const HiddenPart &Part,
                             TypeRef Type) {
  return Call.Store.mapPointer(Call.object(), Call.objectType(),
                               [&](const Region *Whole) {
                                 return Call.Store.hidden(Whole, Part, Type);
                               });
}

static Value pointerIn(CallContext &Call, Value Owner) {
  return Call.Store.partOf(Owner, &Owned, SizeType, "");
}

static Value ownerOf(CallContext &Call, Value Pointer, Value Deletes = {}) {
  return {Call.Pool.aggregate(
      nullptr,
      {{&Owned, Pointer},
       {&Deleter,
        Deletes ? Deletes : Value{Call.Pool.aggregate(nullptr, {})}}})};
}

static Value ownerAt(CallContext &Call) {
  return Call.load(Call.object(), Call.objectType());
}

/// What other code has put there is data, as in a vector.
static Value get(CallContext &Call) {
  const Value Pointer = pointerIn(Call, ownerAt(Call));
  return Pointer.T->is(Op::Symbol) && Pointer.T->has(Opaque) &&
                 Pointer.T->Operands[0]
             ? Value()
             : Pointer;
}

static Value getElement(CallContext &Call) {
  const Value Pointer = get(Call);
  return {Pointer
              ? Call.Store.advance(
                    Pointer.T, Call.Pool.convert(Call.argument(0).T, LongType),
                    Call.type())
              : nullptr};
}

static Value isSet(CallContext &Call) {
  const Value Pointer = get(Call);
  return Pointer ? Call.convert(Pointer, BoolType) : Pointer;
}

void destroyOwner(CallContext &Call) {
  if (!Call.object() || heldIn(Call.objectType(), "_ptr").isNull())
    return;
  const Value Owner = ownerAt(Call);
  const Value Pointer = pointerIn(Call, Owner);
  const Term *Given = Call.Store.partOf(Owner, &Deleter, NoType, "").T;
  const ir::Function *Declared = Call.callee().Delegate;
  if (Pointer.T->isFalse())
    return;
  if (functionOf(Given) || closureOf(Given))
    Call.callBack(Given, nullptr, Pointer);
  else if (Declared && Declared->has(ir::Function::Destructor))
    Call.destroy(Pointer.T, Declared->Class);
  else if (Declared)
    Call.callBack(functionTerm(Call.Pool, Declared),
                  addressOf(Call, Deleter, TypeRef()), Pointer);
}

/// A constructor, an assignment or `reset`.
static Value setOwner(CallContext &Call) {
  const Value Null{Call.Pool.constant(0, SizeType)};
  Value Owner = ownerOf(Call, Null);
  const TypeRef From = Call.parameterType(0);
  if (!heldIn(From, "_ptr").isNull() && Call.size() == 1) {
    if (!heldIn(From, "weak_ptr").isNull())
      return {};
    // Of a copy it is not known whether it is the last.
    Owner = ownerOf(Call, pointerIn(Call, Call.value(0)));
    if (From->is(ir::TypeKind::RValueReference)) {
      Owner = Call.value(0);
      Call.store(Call.argument(0).T, From.withoutReference(),
                 ownerOf(Call, Null));
    }
  } else if (Call.size() != 0 && Call.size() <= 2 &&
             (From->isPointer() || From->is(ir::TypeKind::NullPointer))) {
    const bool KeepsDeleter = !Call.callee().has(ir::Function::Constructor) &&
                              !heldIn(Call.objectType(), "unique_ptr").isNull();
    Owner = ownerOf(Call, Call.argument(0),
                    Call.size() == 2 ? Call.value(1)
                    : KeepsDeleter
                        ? Call.Store.partOf(ownerAt(Call), &Deleter, NoType, "")
                        : Value());
  } else if (Call.size() != 0) {
    return {};
  }
  if (!Call.callee().has(ir::Function::Constructor))
    destroyOwner(Call);
  Call.assign(Call.object(), Call.objectType(), Owner);
  return {Call.object()};
}

static Value release(CallContext &Call) {
  const Value Pointer = pointerIn(Call, ownerAt(Call));
  Call.store(Call.object(), Call.objectType(),
             Call.Store.withMember(ownerAt(Call), &Owned,
                                   {Call.Pool.constant(0, SizeType)}));
  return Pointer;
}

/// The first argument as a \p Type; empty if that takes a constructor.
static Value argumentAs(CallContext &Call, TypeRef Type) {
  const TypeRef From = Call.parameterType(0).withoutReference();
  if ((From == Type))
    return Call.value(0);
  return From->isInteger() && Type->isInteger()
             ? Call.convert(Call.value(0), Type->Integer, Call.loc())
             : Value();
}

/// std::make_unique and std::make_shared.
static Value makeOwner(CallContext &Call) {
  const TypeRef Type = heldIn(Call.type(), "_ptr");
  if (Type.isNull() || Type->has(ir::Type::Standard))
    return {};
  if (Type->isArray()) {
    const Region *Whole = Call.Store.allocate(Call.code(), TypeRef());
    if (Type->Element->isScalar())
      Call.write(Whole, {Call.Pool.aggregate(nullptr, {})});
    return ownerOf(
        Call, {Call.Pool.address(Call.Store.element(
                  Whole, Call.Pool.constant(0, LongType), Type->Element))});
  }
  // Its own allocator may hand out managed memory.
  if (Type->has(ir::Type::OwnAllocator))
    return {};
  const Region *Place = Call.Store.allocate(Call.code(), Type);
  const ir::Function *Constructor = Call.callee().Delegate;
  if (Constructor && !Constructor->has(ir::Function::System))
    Call.construct(*Constructor, Place);
  else if (const Value Copy =
               Call.size() == 1 ? argumentAs(Call, Type) : Value())
    Call.assign(Call.Pool.address(Place), Type, Copy);
  else if (Call.size() == 0 && !Type->has(ir::Type::OwnDefault))
    Call.write(Place, Call.defaultValueOf(Type));
  else
    return {};
  return ownerOf(Call, {Call.Pool.address(Place)});
}

Value optionalOf(TermPool &Pool, Value Content) {
  return {Content ? Pool.aggregate(nullptr, {{&IsEngaged, {Pool.boolean(true)}},
                                             {&Held, Content}})
                  : Pool.aggregate(nullptr, {})};
}

static bool isNullopt(TypeRef Type) {
  return Type.withoutReference()->Name == "nullopt_t";
}

/// A constructor, an assignment, `emplace` or `reset`.
static Value setOptional(CallContext &Call) {
  const TypeRef Type = heldIn(Call.objectType(), "optional");
  const bool Clears = Call.size() == 0 ? Call.callee().apiName() != "emplace"
                                       : isNullopt(Call.parameterType(0));
  const Value Content =
      Call.size() == 1 && !Clears ? argumentAs(Call, Type) : Value();
  if (!Clears && !Content)
    return {};
  Call.assign(Call.object(), Call.objectType(), optionalOf(Call.Pool, Content));
  return {Call.callee().apiName() == "emplace" ? addressOf(Call, Held, Type)
                                               : Call.object()};
}

static Value isEngaged(CallContext &Call, Value Optional) {
  return Call.Store.partOf(Optional, &IsEngaged, BoolType, IsEngaged.Suffix);
}

static Value hasValue(CallContext &Call) {
  return isEngaged(Call, ownerAt(Call));
}

static Value heldValue(CallContext &Call) {
  return {addressOf(Call, Held, heldIn(Call.objectType(), "optional"))};
}

static Value valueOr(CallContext &Call) {
  const TypeRef Type = heldIn(Call.objectType(), "optional");
  const Value Otherwise = argumentAs(Call, Type);
  return Otherwise ? choose(Call.Pool, hasValue(Call).T,
                            Call.load(heldValue(Call).T, Type), Otherwise)
                   : Otherwise;
}

static Value dereference(CallContext &Call) {
  if (!dereferences(Call))
    return {};
  return heldIn(Call.objectType(), "optional").isNull() ? get(Call)
                                                        : heldValue(Call);
}

/// With a null pointer or with std::nullopt, on either side.
template <bool IsEqual> static Value compareWithNone(CallContext &Call) {
  for (const unsigned Side : {0U, 1U}) {
    const TypeRef Own = Call.parameterType(Side);
    const TypeRef Other = Call.parameterType(1 - Side);
    const Term *IsSome = nullptr;
    if (!heldIn(Own, "_ptr").isNull() && Other->is(ir::TypeKind::NullPointer))
      IsSome = Call.convert(pointerIn(Call, Call.value(Side)), BoolType).T;
    else if (!heldIn(Own, "optional").isNull() && isNullopt(Other))
      IsSome = isEngaged(Call, Call.value(Side)).T;
    if (IsSome)
      return {IsEqual ? Call.Pool.negate(IsSome) : IsSome};
  }
  return {};
}

ArrayRef<ModelRow> ownerModels() {
  // libstdc++ has some of std::shared_ptr's methods in bases.
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"std::unique_ptr::unique_ptr", setOwner},
      {"std::unique_ptr::operator=", setOwner, 1},
      {"std::unique_ptr::reset", setOwner},
      {"std::unique_ptr::release", release},
      {"std::shared_ptr::shared_ptr", setOwner},
      {"std::shared_ptr::operator=", setOwner, 1},
      {"std::*shared_ptr::reset", setOwner},
      {"std::unique_ptr::get", get},
      {"std::*shared_ptr::get", get},
      {"std::unique_ptr::operator bool", isSet},
      {"std::*shared_ptr::operator bool", isSet},
      {"std::unique_ptr::operator[]", getElement},
      {"std::unique_ptr::operator*", dereference, 0},
      {"std::shared_ptr::operator*", dereference, 0},
      {"std::__shared_ptr_access::operator*", dereference, 0},
      {"std::make_unique", makeOwner},
      {"std::make_shared", makeOwner},
      {"std::optional::optional", setOptional},
      {"std::optional::operator=", setOptional, 1},
      {"std::optional::emplace", setOptional},
      {"std::optional::reset", setOptional},
      {"std::optional::has_value", hasValue},
      {"std::optional::operator bool", hasValue},
      {"std::optional::value", heldValue},
      {"std::optional::value_or", valueOr},
      {"std::optional::operator*", dereference, 0},
      {"std::operator==", compareWithNone<true>, 2},
      {"std::operator!=", compareWithNone<false>, 2},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
