// The executor's part that finds a callee and follows the call into its body.
#include "Engine/Interpreter.h"
#include "Engine/Operators.h"
#include "Engine/Route.h"
#include "Support/Portable.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

Value Executor::call(const ir::Instruction &Code) {
  ArrayRef<ir::ValueId> Written = Code.Operands;
  if (const Slice *Part = M.Top->Part)
    for (const ir::ValueId Id : Written)
      if (!Part->IsNeeded.test(Id))
        M.Top->Values[Id] = M.unknown(M.Top->Code->Code[Id], Input);
  const Term *Pointer = Code.has(ir::Instruction::Indirect)
                            ? M.valueOf(takeFirst(Written)).T
                            : nullptr;
  const Term *This = Code.has(ir::Instruction::HasObject)
                         ? M.valueOf(takeFirst(Written)).T
                         : nullptr;
  if (This && This->Type != SizeType)
    This =
        Pool.lostAfter(This, SizeType, unmodelled("a member of a temporary"));
  Invocation Call{Code.Callee, This, {}, &Code, Written, Code.At};
  for (const ir::ValueId Argument : Written)
    Call.Arguments.push_back(M.valueOf(Argument));
  if (M.Top->Part &&
      M.Top->Part->OnlyLooksUp.test(&Code - M.Top->Code->Code.data()))
    return I.Unseen.resultOf(Call, Input, /*OnlyComputes=*/true);
  Value Returned = Pointer ? callThrough(Pointer, Call, Code.Other)
                   : Code.has(ir::Instruction::Virtual) ? callVirtual(Call)
                                                        : invoke(Call);
  if (Code.termType().Bits)
    Returned = convert(Pool, Returned, Code.termType(), Code.At);
  return Code.has(ir::Instruction::Folds) &&
                 none_of(
                     Call.Arguments,
                     [](Value Argument) { return Argument.T->Sources != 0; })
             ? I.Eval.prefer(Returned, M.constant(Code))
             : Returned;
}

/// The object may be of the class of any of them, or of yet another.
Value Executor::callOneOf(ArrayRef<const Function *> Overriders,
                          const Invocation &Call) {
  if (Overriders.empty())
    return I.Unseen.skip(Call, nullptr,
                         opaque(Cause::Unmodelled, "a virtual call"));
  const Function &Body = *takeFirst(Overriders);
  if (passesOn(I, Body, Call))
    return callOneOf(Overriders, Call);
  // The function that made the object may tell its class.
  const Loss *Maker = Call.This->is(Op::Symbol) ? Call.This->Why : nullptr;
  const Term *IsIt = Pool.symbol(
      Maker && Maker->Kind == Cause::Elsewhere
          ? opaque(Maker->Kind, Maker->Detail).with(Freedom::Presumed)
          : Input,
      BoolType);
  Invocation Exact = Call;
  Exact.Callee = &Body;
  Exact.IsVirtual = false;
  return M.fork(IsIt, [&](bool Truth) {
    return Truth ? enter(Body, Exact) : callOneOf(Overriders, Call);
  });
}

Value Executor::callVirtual(Invocation Call) {
  if (const Term *This = Call.This;
      isFollowedChoice(This) &&
      !exceeds(This->Depth + 1, Budget::CalleeChoices))
    return M.fork(This->Operands[0], [&](bool Truth) {
      Call.This = This->Operands[Truth ? 1 : 2];
      return callVirtual(Call);
    });
  if (Call.This->is(Op::Address) &&
      Call.This->Place->root()->Kind != Storage::Pointee)
    for (const Function *Final : Call.This->Place->Type->Methods)
      if (standsFor(*Final, *Call.Callee)) {
        Call.Callee = Final;
        return invoke(Call);
      }
  if (Call.Callee->has(Function::System))
    return M.Env.Models.call(I, Call);
  Call.IsVirtual = true;
  if (M.isTrial()) {
    SmallVector<const Function *> Bodies(
        M.Env.Linked.overridersOf(*Call.Callee));
    if (const Function *Own = M.Env.Linked.definitionOf(*Call.Callee))
      Bodies.push_back(Own);
    return callOneOf(Bodies, Call);
  }
  return callOneOf(M.Settings.Towards
                       ? M.Settings.Towards->overridersOf(*Call.Callee)
                       : SmallVector<const Function *>(),
                   Call);
}

Value Executor::callThrough(const Term *Pointer, Invocation Call,
                            TypeRef Type) {
  if (Pointer->is(Op::Select) &&
      !exceeds(Pointer->Depth + 1, Budget::CalleeChoices))
    return M.fork(Pointer->Operands[0], [&](bool Truth) {
      return callThrough(Pointer->Operands[Truth ? 1 : 2], Call, Type);
    });
  Call.Callee = functionOf(Pointer);
  if (const ir::Type *Closure = closureOf(Pointer)) {
    Call.Callee =
        Closure->Methods.size() == 1 ? Closure->Methods.front() : nullptr;
    const Region *Copy = Store.closureObject(Pointer, M.Top->Depth);
    Store.write(M.S, Copy, {Pointer});
    Call.This = Pool.address(Copy);
  }
  if (Call.Callee && Call.Callee->Parameters.size() == Call.Arguments.size() &&
      !Call.Callee->has(Function::Virtual))
    return invoke(Call);
  Call.Callee = nullptr;
  M.Result.CallsUnseenCode = true;
  constexpr Provenance From =
      opaque(Cause::Unmodelled, "a call through an unknown pointer");
  I.Unseen.handOver(Call, From, true);
  Store.forgetShared(M.S, From);
  if (Type.isNull())
    return Store.unknown(From, Type);
  M.notify(&Observer::calledPointer, M.S, Type->Id, M.positionOf(Call.Loc));
  return Store.unknown(Type->Element->has(ir::Type::Status) ? Assumed : From,
                       Type->Element);
}

bool Executor::usesSharedMemory(const Function &Body, const Invocation &Call) {
  bool Uses = Body.has(Function::NamesShared) ||
              any_of(Body.Names.Callees, [](const Function *Callee) {
                return Callee->body() && Callee->has(Function::NamesShared);
              });
  const auto Note = [&](const Region *Place) {
    const ir::Variable *Variable = Place->root()->Decl;
    Uses |= Variable && Variable->has(ir::Variable::Shared);
  };
  // The pointer may be a member of what is passed.
  const auto NoteWithContent = [&](const Region *Place) {
    Note(Place);
    Store.forEachTarget(Store.read(M.S, Place).T, Note);
  };
  Store.forEachTarget(Call.This, NoteWithContent);
  for (const Value &Argument : Call.Arguments)
    Store.forEachTarget(Argument.T, NoteWithContent);
  return Uses;
}

/// An essential call is followed for as long as the run lasts.
std::optional<Provenance> Executor::obstacleTo(const Function &Body,
                                               bool IsEssential) {
  const bool IsTooDeep = M.Nesting >= limitOf(Budget::CallDepth);
  if (IsTooDeep || (!IsEssential && M.Steps + Body.Size > M.Settings.Steps)) {
    const Budget Spent =
        IsTooDeep ? Budget::CallDepth : M.Settings.stepBudget();
    giveUp(Spent);
    M.Result.OverBudget |= IsEssential || M.isRelevant(Body);
    return lostTo(Spent);
  }
  // Recursion is followed only for as long as constants steer it.
  for (const Frame *Active = M.Top; Active; Active = Active->Caller)
    if (Active->Step->Function == &Body && Active->Entered != M.S.Taken)
      return unmodelled("a recursive call");
  if (Body.has(Function::Invalid))
    return lostTo(Cause::Unparsed);
  return Body.body()->isUsable() ? std::nullopt : std::optional(IrregularFlow);
}

/// Logging is most of the steps in some projects, and changes nothing that a
/// launch reads.
static bool onlyMakesAMessage(const Function &Body) {
  return Body.has(Function::Formats) && Body.body()->isUsable() &&
         (!Body.Type->is(ir::TypeKind::Void) ||
          all_of(Body.body()->Blocks, std::mem_fn(&ir::Block::Returns)));
}

Value Executor::enter(const Function &Body, const Invocation &Call) {
  if (const ir::Variable *Static = Call.Code && Call.Code->is(ir::Opcode::Call)
                                       ? Call.Code->Named
                                       : nullptr;
      Static && Store.isWritten(M.S, *Static))
    return Store.unknown(RunTimeValue, Body.Type);
  if (!M.isRelevant(Body) && onlyMakesAMessage(Body)) {
    for (const Value &Argument : Call.Arguments)
      M.use(Argument.T->is(Op::Address) ? Store.read(M.S, Argument.T->Place).T
                                        : Argument.T);
    return Store.unknown(RunTimeValue, Body.Type);
  }
  const bool IsLarge = !M.isRelevant(Body) && Body.Size / M.Settings.Effort >
                                                  limitOf(Budget::HelperSize);
  if (IsLarge && !M.Settings.InKernel)
    giveUp(Budget::HelperSize);
  else if (const std::optional<Provenance> Obstacle = obstacleTo(
               Body, M.Settings.InKernel && usesSharedMemory(Body, Call));
           !Obstacle)
    return followOnce(Body, Call);
  else if (!IsLarge)
    return I.Unseen.skip(Call, &Body, *Obstacle);
  return I.Unseen.skip(Call, &Body,
                       opaque(Cause::Budget, nameOf(Budget::HelperSize)));
}

Value Executor::invoke(const Invocation &Call) {
  const Function &Callee = *Call.Callee;
  M.notify(&Observer::invoked, M.S, Call, M.positionOf(Call.Loc));
  if (Callee.has(Function::System))
    return M.Env.Models.call(I, Call);
  M.notify(&Observer::calling, M.S, Callee, M.positionOf(Call.Loc));
  const bool IsWanted = M.isTrial() || M.Env.Wanted.contains(Callee.key());
  const Route *Towards = M.Settings.Towards;
  // The body of a device function is made when it is first asked for.
  const bool IsAtHand =
      Callee.has(Function::Defined) && (Callee.Size != 0 || Callee.body());
  const Function *Body = IsAtHand ? &Callee : nullptr;
  if (!Body && !M.Settings.InKernel &&
      (IsWanted || (Towards && Towards->mayLeadTo(Callee))))
    Body = M.Env.Linked.definitionOf(Callee);
  if (Body && (IsAtHand || IsWanted || Towards->has(*Body)) &&
      (IsWanted || !passesOn(I, *Body, Call)))
    return enter(*Body, Call);
  return I.Unseen.skipElsewhere(Call);
}

static bool isAllConstants(const Term *T) {
  return !anyPart(T, [](const Term *Part) {
    return !Part->isConstant() &&
           (!Part->is(Op::Aggregate) || Part->Operands[0]);
  });
}

/// A table that is written as a constexpr function is searched again and again.
Value Executor::followOnce(const Function &Body, const Invocation &Call) {
  if (!Body.has(Function::Constexpr) || Call.This ||
      !all_of(Call.Arguments, [](Value Each) { return Each.T->isConstant(); }))
    return follow(Body, Call);
  std::vector<const void *> Key{&Body};
  for (const Value &Argument : Call.Arguments)
    Key.push_back(Argument.T);
  if (const auto Known = M.Env.ConstantResults.find(Key);
      Known != M.Env.ConstantResults.end())
    return {Known->second};
  const uint64_t Before = M.Steps;
  const Value Result = follow(Body, Call);
  if (M.Alive && M.Steps - Before >= limitOf(Tuning::RememberedCallSteps) &&
      isAllConstants(Result.T))
    M.Env.ConstantResults[std::move(Key)] = Result.T;
  return Result;
}

Value Executor::follow(const Function &Body, const Invocation &Call) {
  const SaveAndRestore Deeper(M.Nesting, M.Nesting + 1);
  Frame Callee{.Step = Pool.make<CallStep>(M.Top->Step, &Body, Call.Loc,
                                           Call.Code, Pool.nextId()),
               .Code = Body.body(),
               .Caller = M.Top,
               .Depth = M.Top->Depth + 1,
               .This = Call.This,
               .Part = M.sliceFor(Body)};
  M.Result.Followed.insert(&Body);
  for (const auto [Index, Parameter] : enumerate(Body.Parameters)) {
    Value Argument =
        Index < Call.Arguments.size()
            ? Call.Arguments[Index]
            : Store.unknown(lostTo(Cause::Unparsed), Parameter->Type);
    if (!M.Settings.InKernel)
      Argument = through(
          Pool, Step::Passed, Argument,
          Index < Call.Written.size() &&
                  !M.writtenAt(Call, Index)->is(ir::Opcode::DefaultArgument)
              ? M.writtenAt(Call, Index)->At
              : Call.Loc,
          Parameter);
    Store.write(M.S, Store.local(*Parameter, Callee.Depth), Argument);
  }
  // What goes to `...` is out of our sight.
  for (const Value &Extra :
       drop_begin(Call.Arguments,
                  std::min(Call.Arguments.size(), Body.Parameters.size())))
    I.Unseen.handOver(Extra.T, Call,
                      opaque(Cause::Unmodelled, "a variadic function"), true);
  const bool Returns = runBody(Callee);
  moveTo(Pool, Call.Code);
  if (!Returns)
    return Store.unknown(unmodelled("a call that does not return"), Body.Type);
  const Value Returned = Store.read(M.S, Store.returnSlot(Body, Callee.Depth));
  llvm::erase_if(M.S.Store, [&](const Binding &B) {
    return B.Root->Frame >= Callee.Depth;
  });
  return Callee.Part
             ? I.Unseen.disturb(Call, &Body, M.Env.definedElsewhere(Body))
             : Returned;
}

} // namespace launchlint
