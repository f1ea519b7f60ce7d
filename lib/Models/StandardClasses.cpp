// What the standard library's tuples and wrappers hold.
#include "Models/Model.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace launchlint {

constexpr HiddenPart TupleElements{""};

Value runBody(CallContext &Call) {
  const Value Folded = Call.fold();
  return Folded ? Folded : Call.follow();
}

Value copyObject(CallContext &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Call.callee());
  if (!Method)
    return {};
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  if (Constructor ? !Constructor->isCopyOrMoveConstructor()
                  : !Method->isCopyAssignmentOperator() &&
                        !Method->isMoveAssignmentOperator())
    return {};
  const Value Content = Call.value(0);
  if (Call.parameterType(0)->isRValueReferenceType())
    Call.store(Call.argument(0).T, Call.objectType(),
               {Call.Pool.symbol(PresumedInput, NoType)});
  Call.assign(Call.object(), Call.objectType(), Content);
  return {Call.object()};
}

/// std::ignore = status
static Value assignToEmpty(CallContext &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Call.callee());
  return Method && Method->getParent()->isEmpty() ? Call.nothing() : Value();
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
