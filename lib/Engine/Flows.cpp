#include "Engine/Flows.h"

using namespace llvm;

namespace launchlint {

using ir::Function;
using ir::Instruction;
using ir::Opcode;
using ir::ValueId;

const char Inlet::Anything = 0;
static const void *const Any = &Inlet::Anything;

void Flows::Flow::add(const Flow &Other) {
  Spelled |= Other.Spelled;
  IsSet |= Other.IsSet;
  From.insert(Other.From.begin(), Other.From.end());
}

const Reaches &Flows::reachesIn(const Function &Body) {
  return AllReaches.try_emplace(&Body, *Body.body()).first->second;
}

const Function *Flows::bodyOf(const Instruction &Call) {
  const Function *Body = Call.is(Opcode::Call) && Call.Callee &&
                                 !Call.Callee->has(Function::System)
                             ? Linked.definitionOf(*Call.Callee)
                             : nullptr;
  return Body && Body->body() ? Body : nullptr;
}

Flows::Flow Flows::atCall(const Function &In, const Instruction &Call,
                          const Flow &InCallee) {
  Flow Result{InCallee.Spelled, InCallee.IsSet};
  for (const Inlet &Each : InCallee.From)
    if (Each.Operand < Call.Operands.size())
      Result.add(ofValue(In, Call.Operands[Each.Operand], Each.Field));
  return Result;
}

/// For what a library, or a literal, makes of its parts.
Flows::Flow Flows::ofOperands(const Function &In, const Instruction &Step,
                              const void *Field) {
  Flow Result;
  for (const ValueId Operand : Step.Operands) {
    const Instruction &Part = In.body()->Code[Operand];
    const bool IsNumber =
        !Part.has(Instruction::Address) && Part.Type->isArithmetic();
    if (!IsNumber || !Field || Field == Any)
      Result.add(ofValue(In, Operand,
                         IsNumber || Part.is(Opcode::Function) ? nullptr
                         : Field                               ? Field
                                                               : Any));
  }
  return Result;
}

bool mayShape(Op Operator, int64_t Constant) {
  constexpr int64_t LeastLimit = 64;
  return Constant >= LeastLimit ||
         is_contained({Op::Div, Op::Rem, Op::Shr, Op::BitAnd}, Operator);
}

Flows::Flow Flows::ofArithmetic(const Function &In, const Instruction &Step) {
  const Flow &Left = ofValue(In, Step.Operands.front(), nullptr);
  const Flow &Right = ofValue(In, Step.Operands.back(), nullptr);
  const auto Shapes = [&](ValueId Id) {
    const Instruction *Side = &In.body()->Code[Id];
    while (Side->is(Opcode::Convert))
      Side = &In.body()->Code[Side->Operands[0]];
    return ofValue(In, Id, nullptr).Spelled != 0 &&
           mayShape(static_cast<Op>(Step.Variant),
                    Side->is(Opcode::Constant) ? Side->Number : 0);
  };
  Flow Result;
  if (!Left.isData() && !Right.isData()) {
    Result.add(Left);
    Result.add(Right);
  }
  Result.Spelled = Left.Spelled & Right.Spelled;
  if (Step.is(Opcode::Arithmetic) && any_of(Step.Operands, Shapes))
    Result.Spelled |= SpelledNumber;
  return Result;
}

namespace {
/// What lies on the way to an address.
struct Way {
  const void *LastField = nullptr;
  bool IsInContainer = false;
  /// It leads into a part of a container's element.
  bool IsNested = false;
  bool IsGlobal = false;
};
} // namespace

static Way wayTo(const ir::Body &Code, ValueId Id) {
  Way Found;
  const Instruction *Step = &Code.Code[Id];
  for (; !Step->Operands.empty() && !Step->is(Opcode::Load) &&
         !Step->is(Opcode::Read) && !Step->is(Opcode::Temporary);
       Step = &Code.Code[Step->Operands[Step->is(Opcode::Select)]])
    if (Step->is(Opcode::Field) && !Found.LastField) {
      Found.LastField = Step->Named->key();
    } else if (Step->is(Opcode::Call) && Step->Operands.size() > 1) {
      Found.IsNested |= Found.IsInContainer || Found.LastField;
      Found.IsInContainer = true;
    }
  Found.IsGlobal = Step->is(Opcode::Variable) &&
                   Step->Named->Is == ir::Variable::Role::Global &&
                   !Step->Named->has(ir::Variable::System);
  return Found;
}

Flows::Flow Flows::ofLoad(const Function &In, ValueId Address,
                          const void *Field) {
  const auto [Last, IsInContainer, IsNested, IsGlobal] =
      wayTo(*In.body(), Address);
  const Reach &Place = reachesIn(In)[Address];
  if (Place.Depth != 0 &&
      (IsNested || (IsInContainer && Field && Field != Any)))
    return {};
  Flow Result = ofMemory(In, Place,
                         Field && Field != Any ? Field
                         : Last                ? Last
                         : IsInContainer       ? Any
                                               : Field);
  if (IsGlobal)
    Result.Spelled |= SpelledNumber;
  // As with `std::max`, which gives a reference.
  if (const Instruction &Call = In.body()->Code[Address];
      Call.is(Opcode::Call) && !Call.has(Instruction::HasObject) && !Field)
    Result.add(ofOperands(In, Call, nullptr));
  return Result;
}

Flows::Flow Flows::ofResult(const Function &In, const Instruction &Call,
                            const void *Field) {
  if (Call.has(Instruction::Folds))
    return {SpelledNumber};
  if (const Function *Body = bodyOf(Call)) {
    Flow Returned;
    for (const Instruction &Step : Body->body()->Code)
      if (Step.is(Opcode::Return))
        Returned.add(ofValue(*Body, Step.Operands[0], Field));
    return atCall(In, Call, Returned);
  }
  // What a call that did not resolve gives is lost, and a run says so.
  if (!Call.Callee || !Call.Callee->has(Function::System))
    return Call.Callee ? Flow() : Flow{SpelledNumber};
  if (Call.Type->isPointer() && !Field)
    return !Call.has(Instruction::HasObject) ||
                   Call.Callee->has(Function::Standard)
               ? Flow{HostAddress}
               : Flow();
  // What is parsed or read is data, whatever the other arguments.
  return any_of(Call.Operands,
                [&](ValueId Id) {
                  return In.body()->Code[Id].Type->isPointer() &&
                         !In.body()->Code[Id].has(Instruction::Address);
                }) &&
                 Call.Type->isArithmetic()
             ? Flow()
             : ofOperands(In, Call, Field);
}

Flows::Flow Flows::ofInstruction(const Function &In, ValueId Id,
                                 const void *Field) {
  const Instruction &Step = In.body()->Code[Id];
  const Reach &Place = reachesIn(In)[Id];
  const bool IsCall = Step.is(Opcode::Call) || Step.is(Opcode::CallUnresolved);
  if (Place.Root && Field) {
    Flow Result = ofLoad(In, Id, Field);
    if (IsCall && Place.Root == &Step)
      Result.add(ofResult(In, Step, Field));
    return Result;
  }
  if (IsCall)
    return ofResult(In, Step, Field);
  switch (Step.Kind) {
  case Opcode::Constant:
  case Opcode::Zero:
  case Opcode::Real:
  case Opcode::Function:
    return {SpelledNumber};
  case Opcode::Variable:
  case Opcode::Temporary:
  case Opcode::New:
  case Opcode::Literal:
    return {HostAddress};
  case Opcode::Load:
  case Opcode::Read:
    return ofLoad(In, Step.Operands[0], Field);
  case Opcode::Arithmetic:
  case Opcode::Compare:
    return ofArithmetic(In, Step);
  case Opcode::Member:
    return ofValue(In, Step.Operands[0], Field ? Field : Step.Named->key());
  case Opcode::Field:
  case Opcode::Advance:
  case Opcode::FirstElement:
    return ofValue(In, Step.Operands[0], nullptr);
  case Opcode::WithMember:
    if (Step.Named->key() == Field)
      return ofValue(In, Step.Operands[1], nullptr);
    [[fallthrough]];
  case Opcode::Array:
    return ofOperands(In, Step, Field);
  default:
    Flow Result;
    for (const ValueId Operand :
         drop_begin(Step.Operands, Step.is(Opcode::Select)))
      if (Operand != ir::NoValue)
        Result.add(ofValue(In, Operand, Field));
    return Result;
  }
}

const Flows::Flow &Flows::ofValue(const Function &In, ValueId Id,
                                  const void *Field) {
  const auto [Slot, IsNew] = Values.try_emplace({&In.body()->Code[Id], Field});
  if (IsNew) {
    Slot->second = ofInstruction(In, Id, Field);
    Slot->second.IsSet = false;
  }
  return Slot->second;
}

Flows::Flow Flows::ofTouch(const Function &In, const Touch &By,
                           const void *Field) {
  const Instruction &Step = In.body()->Code[By.By];
  if (By.Alias.Root)
    return ofMemory(In, By.Alias,
                    !Field || By.Place.Field == Field ? Any : Field);
  if (const Function *Body = bodyOf(Step)) {
    Flow Set = ofMemory(*Body, Reach::ofOperand(*Body, By.Operand), Field);
    Set.From.erase({By.Operand, Field ? Field : Any});
    return atCall(In, Step, Set);
  }
  Flow Result;
  if (Step.is(Opcode::Call)) {
    if (Step.Callee && Step.Callee->has(Function::Standard) &&
        (!Field || Field == Any || By.Place.Field == Field ||
         Step.Callee->has(Function::Copies) || By.Place.Depth == 0))
      Result = ofOperands(In, Step, By.Place.Field == Field ? Any : Field);
  } else if (!Step.Operands.empty() && !Step.is(Opcode::Havoc) &&
             !Step.is(Opcode::Escape) && !Step.is(Opcode::WithMember) &&
             !Step.is(Opcode::Array) && !Step.is(Opcode::CallUnresolved)) {
    const ValueId Content = Step.Operands.back();
    const bool IsWhole = !In.body()->Code[Content].Type->isScalar();
    const void *Last = Step.Operands.size() == 2
                           ? wayTo(*In.body(), Step.Operands[0]).LastField
                           : nullptr;
    if (!IsWhole && Field != Any && Last != Field && By.Place.Field != Field)
      return {};
    Result = ofValue(In, Content,
                     !IsWhole                 ? nullptr
                     : Field && Field != Last ? Field
                                              : Any);
  }
  Result.IsSet = true;
  return Result;
}

const Flows::Flow &Flows::ofMemory(const Function &In, Reach Place,
                                   const void *Field) {
  const auto [Slot, IsNew] =
      Memories.try_emplace({&In, Place.Root, Place.Field, Place.Depth, Field});
  if (!IsNew || !Place.Root)
    return Slot->second;
  Flow Result;
  for (const Touch &Each : reachesIn(In).touchesOf(Place))
    Result.add(ofTouch(In, Each, Field));
  // What lies behind a second pointer is data.
  for (const size_t Index :
       seq(In.Parameters.size() + In.has(Function::Method)))
    if (const Reach Given = Reach::ofOperand(In, Index);
        Given.Root == Place.Root && Place.Depth <= Given.Depth)
      Result.From.insert({Index, Place.Depth < Given.Depth   ? nullptr
                                 : Field || Given.Depth == 0 ? Field
                                                             : Any});
  return Slot->second = std::move(Result);
}

bool Flows::callersMaySpell(const Function &Callee, Inlet Given,
                            uint8_t Kinds) {
  const auto [Slot, IsNew] = Inlets.try_emplace({&Callee, Given, Kinds});
  if (!IsNew || (Given.Field && Linked.knownCallersOf(Callee).IsWidelyUsed))
    return Slot->second;
  // What a lambda has captured is not worked out.
  return Slot->second =
             Callee.Enclosing ||
             Linked.anyCaller(
                 Callee,
                 [&](const Caller &Each) {
                   return (Each.How == Caller::Way::Direct ||
                           Each.How == Caller::Way::Virtual) &&
                          any_of(Each.Function->body()->Code,
                                 [&](const Instruction &Call) {
                                   return Call.is(Opcode::Call) &&
                                          Call.Callee == Each.Callee &&
                                          maySpell(*Each.Function, Call, Given,
                                                   Kinds);
                                 });
                 }) ||
             Linked.knownCallersOf(Callee).Unknown.Kind ==
                 Doubt::Cause::Unreadable;
}

bool Flows::maySpell(const Function &In, ValueId Id, const void *Field,
                     uint8_t Kinds) {
  const Flow &Found = ofValue(In, Id, Field);
  return (Found.Spelled & Kinds) != 0 ||
         any_of(Found.From, [&](const Inlet &Each) {
           return callersMaySpell(In, Each, Kinds);
         });
}

bool Flows::maySpell(const Function &Caller, const Instruction &Call,
                     Inlet Given, uint8_t Kinds) {
  return Given.Operand < Call.Operands.size() &&
         maySpell(Caller, Call.Operands[Given.Operand], Given.Field, Kinds);
}

bool Flows::maySet(const Instruction &Call, Inlet Given) {
  const Function *Body = Given.Field ? bodyOf(Call) : nullptr;
  if (!Body)
    return true;
  Reach Place = Reach::ofOperand(*Body, Given.Operand);
  Place.Field = Given.Field;
  return ofMemory(*Body, Place, Given.Field).IsSet;
}

bool Flows::mayRefuse(const Instruction &Code) {
  const bool IsCall =
      Code.is(Opcode::Call) && Code.Callee &&
      !Code.Callee->has(Function::System) && !Code.has(Instruction::Virtual) &&
      !Code.has(Instruction::Address) && !Code.Type->isPointer();
  if (!IsCall && !Code.is(Opcode::Require) && !Code.is(Opcode::AssumeTested) &&
      !(Code.is(Opcode::CallUnresolved) && Code.has(Instruction::Statement)))
    return false;
  const Function *Body = bodyOf(Code);
  return Body ? !Body->does(ir::Launches) &&
                    influenceIn(*Body) == Influence::Refusal
              : !IsCall || Code.Callee->Type->is(ir::TypeKind::Void);
}

bool isGuard(const ir::Body &Code, const ir::Block &Each) {
  return Each.Test != ir::NoValue && Each.Returns &&
         any_of(Each.Next, [&](const ir::Edge &Way) {
           return Way.MayLeave ||
                  (Way.To != ir::NoBlock && !Code.Blocks[Way.To].Returns);
         });
}

Influence Flows::influenceIn(const Function &Body) {
  const auto [Slot, IsNew] = Influences.try_emplace(&Body);
  if (!IsNew || !Body.body())
    return Slot->second;
  const ir::Body &Code = *Body.body();
  ReachSet Given;
  for (const size_t Index :
       seq(Body.Parameters.size() + Body.has(Function::Method))) {
    Given.insert(Reach::ofOperand(Body, Index));
    Given.insert({Reach::ofOperand(Body, Index).Root});
  }
  const BitVector Depends = reachesIn(Body).dependentsOf(Given);
  Influence Most = Influence::None;
  for (const ir::Block &Each : Code.Blocks)
    if (Each.Test != ir::NoValue && Depends[Each.Test])
      Most = std::max(Most, isGuard(Code, Each) ? Influence::Refusal
                                                : Influence::Path);
  if (Most != Influence::Refusal && any_of(Depends.set_bits(), [&](ValueId Id) {
        return mayRefuse(Code.Code[Id]);
      }))
    Most = Influence::Refusal;
  return Slot->second = Most;
}

} // namespace launchlint
