// Records the values with which a launch is reached.
#include "Engine/Interpreter.h"

using namespace clang;

namespace launchlint {

Axes Interpreter::axesOf(Value Dim3, QualType Type) {
  Axes Sizes;
  for (const auto [Axis, Name] : llvm::enumerate(std::array{"x", "y", "z"})) {
    const FieldDecl *Field = fieldNamed(Type, Name);
    Sizes[Axis] = Field ? convert(Store.memberOf(Dim3, Field), AxisType, {})
                        : Value{Pool.lost(AxisType)};
  }
  return Sizes;
}

Axes Interpreter::axesOf(ArrayRef<const Expr *> Written) {
  // In a template, the settings have not been converted to dim3 yet.
  if (const auto *List = dyn_cast<InitListExpr>(Written.front());
      List && List->getType()->isVoidType())
    Written = List->inits();
  if (Written.size() == 1 && !Written.front()->getType()->isArithmeticType() &&
      !Written.front()->getType()->isEnumeralType())
    return axesOf(rvalueOf(Written.front()), Written.front()->getType());
  Axes Sizes;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Sizes[Axis] = Axis < Written.size()
                      ? convert(rvalueOf(Written[Axis]), AxisType,
                                Written[Axis]->getExprLoc())
                      : Value{Pool.constant(1, AxisType)};
  return Sizes;
}

namespace {
/// A struct, read by the names of its fields.
struct Fields {
  Memory &Store;
  Value Whole;
  QualType Type;

  Fields operator[](StringRef Name) const {
    const FieldDecl *Field = fieldNamed(Type, Name);
    if (!Field)
      return {Store, Store.unknown(Lost, QualType()), QualType()};
    return {Store, Store.memberOf(Whole, Field), Field->getType()};
  }
};
} // namespace

void Interpreter::readClusterAttribute(Visit &V, Value Config, QualType Type) {
  constexpr int64_t ClusterDimension = 4;
  constexpr int64_t MostAttributes = 16;
  const Fields Settings{Store, Config, Type};
  const Fields List = Settings["attrs"];
  const Term *Count = Settings["numAttrs"].Whole.T;
  if (!Count->isConstant() || List.Type.isNull() || !List.Type->isPointerType())
    return;
  const QualType Entry = List.Type->getPointeeType();
  for (int64_t Index = 0; Index < std::min(Count->Number, MostAttributes);
       ++Index) {
    const Term *Address =
        Store.advance(List.Whole.T, Pool.constant(Index, LongType), Entry);
    const Fields Attribute{Store, Store.load(S, Address, Entry), Entry};
    if (const Term *Id = Attribute["id"].Whole.T;
        !Id->isConstant() || Id->Number != ClusterDimension)
      continue;
    const Fields Size =
        Attribute[V.Site->Form == LaunchForm::DriverConfig ? "value" : "val"]
                 ["clusterDim"];
    V.Cluster = axesOf(Size.Whole, Size.Type);
  }
}

void Interpreter::readConfig(Visit &V) {
  const QualType Type = V.Site->Config->getType()->getPointeeType();
  const Value Config =
      Store.load(S, Pool.convert(rvalueOf(V.Site->Config).T, SizeType), Type);
  const Fields Settings{Store, Config, Type};
  if (V.Site->Form == LaunchForm::DriverConfig) {
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      V.Grid[Axis] = convert(
          Settings[std::string("gridDim") + "XYZ"[Axis]].Whole, AxisType, {});
      V.Block[Axis] = convert(
          Settings[std::string("blockDim") + "XYZ"[Axis]].Whole, AxisType, {});
    }
    V.SharedBytes = Settings["sharedMemBytes"].Whole;
  } else {
    V.Grid = axesOf(Settings["gridDim"].Whole, Settings["gridDim"].Type);
    V.Block = axesOf(Settings["blockDim"].Whole, Settings["blockDim"].Type);
    V.SharedBytes = Settings["dynamicSmemBytes"].Whole;
  }
  readClusterAttribute(V, Config, Type);
}

/// How many entries there are from \p First on, or 0 if that is not known.
uint64_t Interpreter::entriesFrom(const Region &First) {
  // A lone pointer serves as the array of a kernel with one parameter.
  if (First.Kind == Storage::Local)
    return First.Type->isVoidPointerType();
  if (First.Kind != Storage::Element || !First.term()->isFalse())
    return 0;
  const Region *Array = First.Parent;
  if (const Term *List = Store.read(S, Array).T; Array->Kind == Storage::Buffer)
    return List->is(Op::Aggregate) && !List->Operands[0] ? List->Members.size()
                                                         : 0;
  const ConstantArrayType *Type =
      Array->Type.isNull() ? nullptr
                           : Context.getAsConstantArrayType(Array->Type);
  return Type && Type->getElementType()->isPointerType() ? Type->getZExtSize()
                                                         : 0;
}

void Interpreter::readArgumentArray(Visit &V) {
  constexpr uint64_t MostArguments = 64;
  const Term *First = rvalueOf(V.Site->ArgumentArray).T;
  const uint64_t Count =
      First->is(Op::Address) ? entriesFrom(*First->Place) : 0;
  V.ArgumentsComplete = Count != 0 && Count <= MostArguments;
  for (int64_t Index = 0; V.ArgumentsComplete && std::cmp_less(Index, Count);
       ++Index) {
    const QualType Type = First->Place->Type;
    const Term *Entry =
        Store
            .load(S, Store.advance(First, Pool.constant(Index, LongType), Type),
                  Type)
            .T;
    if (Entry->isFalse())
      break;
    const Region *Object = Entry->is(Op::Address) ? Entry->Place : nullptr;
    V.ArgumentObjects.push_back(Object);
    V.Arguments.push_back(Object ? unlessRegistered(Store.read(S, Object))
                                 : Value{Pool.lost(NoType)});
  }
}

Value Interpreter::launch(const LaunchSite &Site) {
  Visit V;
  V.Site = &Site;
  V.Stack = Top->Step;
  V.Taken = S.Taken;
  V.Kind = Settings.Kind;
  V.Kernel = rvalueOf(Site.Kernel);
  V.SharedBytes = Site.SharedBytes ? rvalueOf(Site.SharedBytes)
                                   : Value{Pool.constant(0, SizeType)};
  if (Site.Config) {
    readConfig(V);
  } else {
    V.Grid = axesOf(Site.Grid);
    V.Block = axesOf(Site.Block);
  }
  V.SharedBytes = convert(V.SharedBytes, SizeType, {});
  V.SharedLimit = sharedLimitOf(V.Kernel.T);
  // Only for a reference does a resolved launch leave its argument unloaded.
  const bool IsResolved = Site.Form == LaunchForm::Chevrons &&
                          !Site.Call->isInstantiationDependent() &&
                          !Site.Function->isTemplated() &&
                          !Site.Call->containsErrors();
  for (const Expr *Argument : Site.Arguments)
    V.Arguments.push_back(unlessRegistered(
        IsResolved || Argument->getType()->isArrayType() ? valueOf(Argument)
                                                         : rvalueOf(Argument)));
  if (Site.ArgumentArray)
    readArgumentArray(V);

  // The kernel may write any memory that it is given.
  for (const Value &Argument : V.Arguments)
    Store.scramble(S, Argument.T, Input, false);
  Result.Visits.push_back(std::move(V));

  const Position Here = positionOf(Site.Call->getExprLoc());
  const Term *Outcome = Status.raise(S, &Site, "", Here);
  if (Top->Graph &&
      Top->Graph->unparsed().mayCheckAfter(Site.Call->getEndLoc()))
    Status.forgive(S, Here);
  return {Outcome};
}

} // namespace launchlint
