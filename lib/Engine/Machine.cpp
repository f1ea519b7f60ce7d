#include "Engine/Machine.h"
#include "Program/Types.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace launchlint {

Machine::Machine(FileContext &File, const RunSettings &Settings,
                 Memory::Contents Initially)
    : File(File), Pool(File.Pool), Settings(Settings),
      Store(File.Context, Pool, std::move(Initially)), Errors(File, Settings) {}

Value Machine::unknown(const Expr &E, Provenance From) {
  // A list of initialisers has no type of its own.
  const bool IsAddress = !E.getType().isNull() && E.isGLValue();
  return {Pool.symbol(From, IsAddress ? SizeType
                                      : intTypeOf(E.getType(), File.Context))};
}

Value Machine::temporary(const Expr &E, Value Content) {
  const Region *Place = Store.temporary(E, Top->Depth);
  Store.write(S, Place, Content);
  return {Pool.address(Place)};
}

Value Machine::load(const Term *Address, QualType Type, const Expr &Code) {
  notify(&Observer::accessed, S, Address, Type, positionOf(Code.getExprLoc()),
         false);
  if (Type.isVolatileQualified()) {
    const auto *Name = dyn_cast<DeclRefExpr>(Code.IgnoreParenImpCasts());
    use(Store.load(S, Address, Type).T);
    return Store.unknown(Settings.InKernel ? unmodelled("volatile memory")
                                           : Input,
                         Type, Name ? Name->getDecl()->getNameAsString() : "");
  }
  return Store.load(S, Address, Type);
}

void Machine::store(const Term *Address, QualType Type, Value Content,
                    SourceLocation Loc) {
  notify(&Observer::accessed, S, Address, Type, positionOf(Loc), true);
  const Region *Place = Address->is(Op::Address) ? Address->Place : nullptr;
  if (!Place || Place->Parent || Place->Kind != Storage::Local ||
      Place->Escaped)
    use(Content.T);
  // Other threads write a kernel's memory too.
  if (Settings.InKernel && (!Place || Place->root()->Kind == Storage::Global ||
                            Place->root()->Kind == Storage::Pointee))
    return;
  if (!Place || (Place->root()->Kind != Storage::Local &&
                 Place->root()->Kind != Storage::Temporary))
    Store.forEachTarget(Content.T, [](const Region *Target) {
      Target->root()->Escaped = true;
    });
  if ((!Place || Place->root()->Kind == Storage::Pointee) &&
      !Address->is(Op::Select) && !Type->isFloatingType())
    Store.forgetEscaped(S);
  const ValueDecl *Named = nullptr;
  for (const Region *R = Place; R; R = R->Parent)
    if (R->Decl && (!Named || isDim3(R->Type)))
      Named = R->Decl;
  Store.store(S, Address, Type,
              through(Pool, Step::Assigned, Content, Loc, Named));
}

const Term *Machine::fieldAddress(const Term *Object, const FieldDecl &Field) {
  if (Object->Type != SizeType)
    return Pool.lostAfter(Object, SizeType,
                          unmodelled("a member of a temporary"));
  const Term *Address = Store.mapPointer(
      Object, typeOf(Field.getParent()),
      [&](const Region *Whole) { return Store.field(Whole, &Field); });
  return Field.getType()->isReferenceType()
             ? Store.load(S, Address, Field.getType()).T
             : Address;
}

Value Machine::fork(const Term *Condition,
                    llvm::function_ref<Value(bool)> Arm) {
  Condition = decide(Pool, S.Taken, Condition);
  if (Condition->isConstant())
    return Arm(Condition->isTrue());
  const State Before = S;
  std::vector<State> Ends;
  SmallVector<Value, 2> Results;
  Value Last;
  for (const bool Truth : {true, false}) {
    S = Before;
    S.Taken = extend(Pool, S.Taken, Truth ? Condition : Pool.negate(Condition));
    Alive = true;
    Last = Arm(Truth);
    if (Alive) {
      Ends.push_back(std::move(S));
      Results.push_back(Last);
    }
  }
  Alive = !Ends.empty();
  S = Alive ? Store.merge(std::move(Ends)) : State();
  return Alive ? choose(Pool, Condition, Results.front(), Results.back())
               : Last;
}

void Machine::require(const Term *Condition) {
  if (Condition->isConstant())
    Alive &= Condition->isTrue();
  else
    S.Taken = extend(Pool, S.Taken, Condition, 0.5, /*ShareOfSurvivors=*/1);
}

void Machine::assumeUnknownTest(ArrayRef<Value> Tested, Provenance From) {
  if (Tested.empty())
    return;
  Term *Holds = Pool.symbol(From, BoolType);
  Holds->Members = Pool.copy(llvm::map_to_vector(
      Tested, [](Value Each) { return Member{nullptr, Each}; }));
  S.Taken = extend(Pool, S.Taken, Holds, /*Share=*/1);
}

} // namespace launchlint
