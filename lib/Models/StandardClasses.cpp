// What the standard library's containers and wrappers hold.
#include "Engine/Interpreter.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace launchlint {

Value Interpreter::modelVector(const Invocation &Call,
                               const CXXRecordDecl &Vector) {
  static const char SizeKey = 0;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Vector);
  if (!Instance || Instance->getTemplateArgs().size() != 2 || !Call.Code)
    return {};
  const QualType Element = Instance->getTemplateArgs()[0].getAsType();
  const CXXRecordDecl *Allocator =
      Instance->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  const QualType Class = Context.getCanonicalTagType(&Vector);
  // Another allocator may hand out pinned or managed memory.
  if (Element->isBooleanType() || !Allocator || !Allocator->isInStdNamespace())
    return {};
  const auto At = [&](const Term *Index) {
    return Store.mapPointer(Call.This, Class, [&](const Region *Whole) {
      return Store.element(Store.buffer(Whole), Index, Element);
    });
  };
  const auto Index = [&](int64_t Number) {
    return Pool.constant(Number, LongType);
  };

  if (isa<CXXConstructorDecl>(Call.Callee)) {
    const Term *First =
        Call.Arguments.empty() ? nullptr : Call.Arguments.front().T;
    const bool IsList = First && !Call.Written.empty() &&
                        isa<CXXStdInitializerListExpr>(
                            Call.Written.front()->IgnoreImplicit()) &&
                        First->is(Op::Aggregate) &&
                        First->Members.size() == 2 &&
                        First->Members[0].Content.T->is(Op::Address);
    const bool IsCount =
        First && Call.Callee->getParamDecl(0)->getType()->isIntegerType();
    if (!IsList && !IsCount)
      return {};
    Store.store(S, Call.This, Class,
                Store.withMember({Pool.symbol(Input, NoType)}, &SizeKey,
                                 IsList ? First->Members[1].Content
                                        : Call.Arguments.front()));
    if (IsList && Call.This->is(Op::Address))
      Store.write(S, Store.buffer(Call.This->Place),
                  Store.read(S, First->Members[0].Content.T->Place->Parent));
    return lost(*Call.Code);
  }
  const StringRef Name = apiName(*Call.Callee);
  const Value Size = Store.partOf(Store.load(S, Call.This, Class), &SizeKey,
                                  SizeType, ".size()");
  if (Name == "size")
    return Size;
  if (Name == "empty")
    return {Pool.negate(Size.T)};
  if (Name == "data" || Name == "front" || Name == "begin" || Name == "cbegin")
    return {At(Index(0))};
  if (Name == "end" || Name == "cend")
    return {At(Size.T)};
  if ((Name == "at" || Call.Callee->getOverloadedOperator() == OO_Subscript) &&
      Call.Arguments.size() == 1)
    return {At(Call.Arguments.front().T)};
  return {};
}

/// A vector's iterator is held as a plain pointer.
Value Interpreter::modelIterator(const Invocation &Call) {
  const OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  const auto Held = [&](const Term *Object) -> const Term * {
    const Term *Pointer = Object && Object->is(Op::Address)
                              ? Store.read(S, Object->Place).T
                              : nullptr;
    return Pointer && Pointer->is(Op::Address) &&
                   Pointer->Place->Kind == Storage::Element
               ? Pointer
               : nullptr;
  };
  if (!Call.This && Call.Arguments.size() == 2 &&
      (Operator == OO_EqualEqual || Operator == OO_ExclaimEqual)) {
    const Term *A = Held(Call.Arguments[0].T);
    const Term *B = Held(Call.Arguments[1].T);
    const Term *Same = A && B ? compare(Op::Equal, A, B) : Pool.lost(BoolType);
    return {Operator == OO_EqualEqual ? Same : Pool.negate(Same)};
  }
  const Term *Pointer = Held(Call.This);
  if (!Pointer || !Call.Arguments.empty())
    return {};
  if (Operator == OO_Star || Operator == OO_Arrow)
    return {Pointer};
  if (Operator != OO_PlusPlus)
    return {};
  Store.write(S, Call.This->Place,
              {Store.advance(Pointer, Pool.constant(1, LongType),
                             Pointer->Place->Type)});
  return {Call.This};
}

/// A std::function is held as the function or the lambda that it wraps.
Value Interpreter::modelFunctionObject(const Invocation &Call) {
  const QualType Class = Context.getCanonicalTagType(
      cast<CXXMethodDecl>(Call.Callee)->getParent());
  const OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if (Operator == OO_Call) {
    Invocation Wrapped = Call;
    Wrapped.This = nullptr;
    return callThrough(Store.load(S, Call.This, Class).T, Wrapped,
                       Call.Callee->getReturnType());
  }
  if (Call.Arguments.size() != 1 ||
      (!isa<CXXConstructorDecl>(Call.Callee) && Operator != OO_Equal))
    return {};
  store(Call.This, Class, argumentValue(Call, 0), Call.Loc);
  return {Call.This};
}

/// The element types of a std::tuple; none for another type.
static ArrayRef<TemplateArgument> elementsOf(QualType Type) {
  const auto *Tuple = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type.getNonReferenceType()->getAsCXXRecordDecl());
  if (!Tuple || !Tuple->isInStdNamespace() || Tuple->getName() != "tuple")
    return {};
  return Tuple->getTemplateArgs()[0].getPackAsArray();
}

/// A tuple is held as an array, with an address for each reference.
Value Interpreter::modelTuple(const Invocation &Call, StringRef Name) {
  const FunctionDecl &Callee = *Call.Callee;
  const auto Key = [&](size_t Index) {
    return Pool.constant(static_cast<int64_t>(Index), LongType);
  };
  const auto ElementAt = [&](const Term *Tuple, size_t Index, QualType Type) {
    const Term *Slot =
        Store.mapPointer(Tuple, QualType(), [&](const Region *Whole) {
          return Store.element(Store.buffer(Whole), Key(Index), Type);
        });
    return Type->isReferenceType() ? Store.load(S, Slot, Type).T : Slot;
  };
  const ArrayRef<TemplateArgument> Given =
      Call.Arguments.size() == 1 && Callee.getNumParams() == 1
          ? elementsOf(Callee.getParamDecl(0)->getType())
          : ArrayRef<TemplateArgument>();
  if (Name == "get" && !Given.empty()) {
    const TemplateArgument &Which =
        Callee.getTemplateSpecializationArgs()->get(0);
    if (Which.getKind() != TemplateArgument::Integral)
      return {};
    const size_t Index = Which.getAsIntegral().getZExtValue();
    return {ElementAt(Call.Arguments[0].T, Index, Given[Index].getAsType())};
  }

  const bool Assigns = Callee.getOverloadedOperator() == OO_Equal;
  const bool Makes = Name == "make_tuple" || Name == "tie";
  if (!Call.Code || !(Makes || Assigns || isa<CXXConstructorDecl>(Callee)))
    return {};
  const ArrayRef<TemplateArgument> Own = elementsOf(Call.Code->getType());
  const bool IsCopy = !Makes && Given.size() == Own.size();
  if (Own.empty() || (!IsCopy && Own.size() != Call.Arguments.size()) ||
      (!Makes && !Call.This)) {
    return {};
  }
  const Term *Whole =
      Makes ? temporary(*Call.Code, {Pool.lost(NoType)}).T : Call.This;
  for (const auto [Index, Element] : llvm::enumerate(Own)) {
    const QualType Type = Element.getAsType();
    const QualType From = (IsCopy ? Given[Index].getAsType()
                                  : Callee.getParamDecl(Index)->getType())
                              .getNonReferenceType();
    Value Content = IsCopy ? Value{ElementAt(Call.Arguments[0].T, Index,
                                             Given[Index].getAsType())}
                           : Call.Arguments[Index];
    const bool Binds = Type->isReferenceType() && !Assigns;
    if (!Binds)
      Content = Context.hasSameUnqualifiedType(From, Type.getNonReferenceType())
                    ? Store.load(S, Content.T, From)
                    : Store.unknown(Lost, Type.getNonReferenceType());
    Store.store(S, ElementAt(Whole, Index, Binds ? Context.VoidPtrTy : Type),
                Binds ? Type : Type.getNonReferenceType(), Content);
  }
  return Makes ? Store.load(S, Whole, Call.Code->getType()) : Value{Whole};
}

} // namespace launchlint
