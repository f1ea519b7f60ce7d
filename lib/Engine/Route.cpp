#include "Engine/Route.h"
#include "Engine/Interpreter.h"
#include "Support/Portable.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

SmallVector<const void *, 2> fieldKeysOf(const Term *Symbol) {
  SmallVector<const void *, 2> Keys;
  for (; Symbol != wholeOf(Symbol); Symbol = Symbol->Operands[0])
    if (Symbol->Name.starts_with("."))
      Keys.push_back(Symbol->PartKey);
  return Keys;
}

std::optional<Inlet> Interest::inletOf(const Term *Symbol) const {
  const Term *Root = wholeOf(Symbol);
  const auto Found = find(Parameters, Root);
  if (Root != This && Found == Parameters.end())
    return std::nullopt;
  const auto Fields = fieldKeysOf(Symbol);
  return Inlet{
      Root == This ? 0 : size_t(Found - Parameters.begin()) + (This != nullptr),
      Symbol == Root   ? nullptr
      : Fields.empty() ? &Inlet::Anything
                       : Fields.front()};
}

void Route::add(const ir::Function &Body, Leg How) {
  if (Legs.insert_or_assign(&Body, How).second)
    ByName[Body.Name].push_back(&Body);
}

void Route::addLambdasAround(const ir::Function &Caller) {
  for (const ir::Function *Lambda = &Caller; Lambda->Enclosing;
       Lambda = Lambda->Enclosing)
    add(*Lambda, {});
}

SmallVector<const ir::Function *>
Route::overridersOf(const ir::Function &Method) const {
  return filtered(ByName.lookup(Method.Name), [&](const ir::Function *Each) {
    return standsFor(*Each, Method);
  });
}

void forEachOrigin(ArrayRef<const Term *> Terms,
                   function_ref<bool(const Term *)> Action, bool WithTests) {
  SmallVector<const Term *, 32> Work(Terms);
  SmallPtrSet<const Term *, 32> Seen;
  while (!Work.empty()) {
    const Term *T = Work.pop_back_val();
    if (!T || T->isConstant() || !Seen.insert(T).second ||
        (T->is(Op::Symbol) && !Action(T)))
      continue;
    if (T->is(Op::Address))
      Work.push_back(T->Place->root()->Pointer);
    append_range(Work,
                 drop_begin(T->Operands, T->is(Op::Select) && !WithTests));
    for (const Member &Part : T->Members)
      Work.push_back(Part.Content.T);
  }
}

/// What the call gives for one of the callee's inputs.
static const Term *actualOf(Machine &M, const Interest &Callee,
                            const Invocation &Call, const Term *Symbol) {
  if (Symbol == Callee.This)
    return Call.This ? Call.This : Symbol;
  if (const auto Found = find(Callee.Parameters, Symbol);
      Found != Callee.Parameters.end())
    return Call.Arguments[Found - Callee.Parameters.begin()].T;
  if (const ir::Variable *Global = M.Env.GlobalOf.lookup(Symbol))
    return M.Store.read(M.S, M.Store.global(*Global)).T;
  const Term *Whole = Symbol->Operands[0];
  // A pointer's part with no key is the array that it leads into.
  if (!Symbol->PartKey)
    return actualOf(M, Callee, Call, Whole);
  if (!Whole->Operands[0] || Whole->PartKey)
    return M.Store
        .partOf({actualOf(M, Callee, Call, Whole)}, Symbol->PartKey,
                Symbol->Type, Symbol->Name)
        .T;
  const Term *Pointer =
      M.Pool.convert(actualOf(M, Callee, Call, Whole), SizeType);
  if (Pointer->is(Op::Symbol)) {
    const Region *Array = M.Store.target(Pointer, TypeRef())->Parent;
    return M.Store
        .partOf(M.Store.read(M.S, Array), Symbol->PartKey, Symbol->Type,
                Symbol->Name)
        .T;
  }
  return Pointer->is(Op::Address) &&
                 Symbol->PartKey == M.Pool.constant(0, LongType)
             ? M.Store.read(M.S, Pointer->Place).T
             : Pointer;
}

/// Adds the unknowns of a value that spells nothing out. Says whether it is
/// one.
static bool addData(const Term *T, uint8_t MakesFaults, Inputs &Into) {
  if (T->is(Op::Symbol)) {
    Into[T] |= MakesFaults;
    return MakesFaults == 0 || !hidingLossIn(T) || T->Operands[0];
  }
  // Memory that came from the caller's caller is no news either.
  if (T->is(Op::Address))
    return T->Place->root()->Pointer &&
           addData(T->Place->root()->Pointer, MakesFaults, Into);
  if (T->isConstant())
    return MakesFaults == HostAddress;
  if (T->is(Op::Select) || T->is(Op::Convert) || T->is(Op::AfterLoop))
    return T->Depth <= limitOf(Tuning::BoundsDepth) &&
           all_of(T->inputs().drop_front(T->is(Op::Select)),
                  [&](const Term *Arm) {
                    return addData(Arm, MakesFaults, Into);
                  });
  const auto IsPlain = [&](const Term *Side) {
    return Side->isConstant() ? !mayShape(T->Kind, Side->Number)
                              : addData(Side, MakesFaults, Into);
  };
  return T->isInteger() && T->Depth <= limitOf(Tuning::BoundsDepth) &&
         all_of(T->inputs(), IsPlain);
}

/// Whether code that no run has been sent to yet may tell its value.
static bool mayBeSetElsewhere(Machine &M, const Term *Symbol) {
  const auto IsUnsought = [&](const ir::Declaration *Each) {
    return !M.Env.Wanted.contains(Each->key()) &&
           (Each->Is != ir::Declaration::Role::Function ||
            !M.Settings.Towards->mayLeadTo(
                static_cast<const ir::Function &>(*Each)));
  };
  if (const ir::Variable *Global = M.Env.GlobalOf.lookup(wholeOf(Symbol)))
    return IsUnsought(Global);
  return Symbol->Why && Symbol->Why->Kind == Cause::Elsewhere &&
         any_of(M.Env.declarationsIn(*Symbol->Why), IsUnsought);
}

static bool isTested(const Path *Taken, const Inputs &Given) {
  bool IsTested = false;
  forEachOrigin(conditionsOf(Taken), [&](const Term *Symbol) {
    IsTested |=
        Given.contains(Symbol) &&
        (Symbol->Type != SizeType || Given.lookup(Symbol) == SpelledNumber);
    return !IsTested;
  });
  return IsTested;
}

bool passesOn(Interpreter &I, const ir::Function &Body,
              const Invocation &Call) {
  Machine &M = I.M;
  const Route::Leg Leg =
      M.Settings.Towards ? M.Settings.Towards->legOf(Body) : Route::Leg();
  // The file's own runs go through all its direct calls.
  const ir::Module *Home = &M.Env.Linked.Home;
  if (Leg.IsAlwaysEntered || M.Settings.IsInFull ||
      (Body.Owner == Home && M.Top->Step->Function->Owner == Home &&
       !Call.IsVirtual && !M.Settings.Towards->MayRead) ||
      Call.Arguments.size() < Leg.Inputs->Parameters.size() ||
      M.Env.Models.affectsLaunches(I))
    return false;
  Inputs Given;
  SmallPtrSet<const Term *, 8> Numbers;
  for (const auto &[Symbol, MakesFaults] : Leg.Inputs->Symbols) {
    const Term *Actual = actualOf(M, *Leg.Inputs, Call, Symbol);
    const bool IsData = addData(Actual, MakesFaults, Given);
    // A formula, or one value in two places, may rule a fault out.
    const bool IsFree = Symbol->Type == SizeType && MakesFaults != SpelledNumber
                            ? IsData
                            : M.Pool.widened(Actual)->is(Op::Symbol) &&
                                  Numbers.insert(Actual).second;
    if ((!IsData && MakesFaults != 0) || (M.Settings.SeeksGuards && !IsFree))
      return false;
  }
  if (any_of(Given,
             [&](const auto &Each) {
               return Each.second != 0 && mayBeSetElsewhere(M, Each.first);
             }) ||
      (M.Settings.SeeksGuards && isTested(M.S.Taken, Given)))
    return false;
  for (const auto &[Symbol, MakesFaults] : Given)
    M.Result.PassedOn[Symbol] |= MakesFaults;
  M.Result.Relayed.insert(&Body);
  M.Errors.leftBy(M.S, Body, M.positionOf(Call.Loc));
  return true;
}

} // namespace launchlint
