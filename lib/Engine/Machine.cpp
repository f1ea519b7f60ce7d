#include "Engine/Machine.h"
#include "Engine/Route.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace launchlint {

Machine::Machine(Environment &Env, const RunSettings &Settings,
                 Memory::Contents Initially)
    : Env(Env), Pool(Env.Pool), Settings(Settings),
      Store(Pool, std::move(Initially)), Errors(Env, Settings) {}

Value Machine::unknown(const ir::Instruction &E, Provenance From) {
  return {Pool.symbol(From, E.termType())};
}

Value Machine::constant(const ir::Instruction &Code) {
  const Term *Number = Pool.constant(Code.Number, Code.Type->Integer);
  if (Settings.InKernel || !Code.At.isValid())
    return {Number};
  return {Number,
          Pool.make<Trace>(Code.has(ir::Instruction::Instantiated)
                               ? Step::Instantiated
                               : Step::Written,
                           Op::Constant, Code.At, Value(), Value(), &Code)};
}

bool Machine::isRelevant(const ir::Function &Body) const {
  return Body.does(ir::Relevant) ||
         (Settings.Towards && Settings.Towards->has(Body));
}

const Slice *Machine::sliceFor(const ir::Function &Body) {
  if (!Settings.Towards || Settings.IsInFull ||
      !(Top ? Settings.Towards->legOf(Body).IsSliced &&
                  !Env.Wanted.contains(Body.key())
            : Settings.IsSliced))
    return nullptr;
  const auto [Slot, IsNew] = Slices.try_emplace(&Body);
  std::optional<Slice> &Part = Slot->second;
  if (IsNew)
    Part = sliceOf(Env, Body, Settings);
  return Part ? &*Part : nullptr;
}

Value Machine::temporary(const ir::Instruction &E, Value Content) {
  const Region *Place = Store.temporary(E, Top->Depth);
  Store.write(S, Place, Content);
  return {Pool.address(Place)};
}

void Machine::act(const Term *Address, Access Step) {
  if (!Settings.InKernel)
    return;
  Step.Taken = S.Taken;
  Step.Stack = Top->Step;
  notify(&Observer::acted, Address, Step);
}

void Machine::store(const Term *Address, TypeRef Type, Value Content,
                    Location Loc) {
  act(Address,
      {.Loc = Loc, .Writes = true, .Type = Type, .Content = Content.T});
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
      !Address->is(Op::Select) && !Type->isFloating())
    Store.forgetEscaped(S);
  const ir::Variable *Named = nullptr;
  for (const Region *R = Place; R; R = R->Parent)
    if (R->Decl && (!Named || R->Type->has(ir::Type::Dim3)))
      Named = R->Decl;
  Store.store(S, Address, Type,
              through(Pool, Step::Assigned, Content, Loc, Named));
}

const Term *Machine::fieldAddress(const Term *Object, const ir::Variable &Field,
                                  bool ThroughReference) {
  if (Object->Type != SizeType)
    return Pool.lostAfter(Object, SizeType,
                          unmodelled("a member of a temporary"));
  const Term *Address =
      Store.mapPointer(Object, Field.Class, [&](const Region *Whole) {
        return Store.field(Whole, &Field);
      });
  return ThroughReference && Field.Type->isReference()
             ? Store.load(S, Address, Field.Type).T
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

void Machine::require(const Term *Condition, Location At) {
  if (isTrial() && !Condition->isTrue())
    Result.Refusals.push_back(
        {At,
         Condition->isFalse() ? S.Taken
                              : extend(Pool, S.Taken, Pool.negate(Condition)),
         Condition->isFalse()});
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
