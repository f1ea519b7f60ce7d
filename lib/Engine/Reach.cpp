#include "Engine/Reach.h"
#include "Support/Portable.h"

using namespace llvm;

namespace launchlint {

using ir::Function;
using ir::Instruction;
using ir::Opcode;

/// The root of a method's object.
static const char Object = 0;

Reach Reach::ofOperand(const Function &Callee, size_t Index) {
  const size_t First = Callee.has(Function::Method);
  if (Index < First)
    return {&Object, nullptr, 1};
  if (Index - First >= Callee.Parameters.size())
    return {};
  const ir::Variable &Parameter = *Callee.Parameters[Index - First];
  return {Parameter.key(), nullptr, !Parameter.Type.pointee().isNull()};
}

bool ReachSet::insert(const Reach &Added) {
  auto &Known = ByRoot[Added.Root];
  if (!Added.Root || any_of(Known, [&](const Reach &Each) {
        return Each.overlaps(Added) && (!Each.Field || Added.Field);
      }))
    return false;
  Known.push_back(Added);
  return true;
}

bool ReachSet::overlaps(const Reach &Other) const {
  const auto Known = ByRoot.find(Other.Root);
  return Known != ByRoot.end() && any_of(Known->second, [&](const Reach &Each) {
           return Each.overlaps(Other);
         });
}

Reaches::Reaches(const ir::Body &Code) : Code(Code) {
  for (const auto [Id, Step] : enumerate(Code.Code)) {
    OfValues.push_back(reachOf(Step));
    addTouchesOf(Id);
  }
}

Reach Reaches::reachOf(const Instruction &Step) const {
  if (Step.is(Opcode::Variable))
    return {Step.Named->key()};
  if (Step.is(Opcode::This))
    return {&Object, nullptr, 1};
  if (Step.is(Opcode::Temporary) || Step.is(Opcode::New))
    return {&Step};
  if (!Step.has(Instruction::Address) && Step.Type.pointee().isNull())
    return {};
  const size_t Source = Step.is(Opcode::Select);
  Reach From =
      Source < Step.Operands.size() ? OfValues[Step.Operands[Source]] : Reach();
  // A method gives a part of its object, and a library's function its argument.
  const bool IsSystem = Step.Callee && Step.Callee->has(Function::System);
  if (!From.Root ||
      (Step.is(Opcode::Call) && !IsSystem && !Step.has(Instruction::HasObject)))
    return {&Step};
  if (Step.is(Opcode::Field) && !From.Field)
    From.Field = Step.Named->key();
  return Step.is(Opcode::Load) || Step.is(Opcode::Read) ||
                 (Step.is(Opcode::Call) && !Step.has(Instruction::Address) &&
                  !(IsSystem && Step.Callee->has(Function::HasConstTwin)))
             ? From.behind()
             : From;
}

void Reaches::addTouchesOfCall(ir::ValueId Id) {
  const Instruction &Call = Code.Code[Id];
  const Function *Callee = Call.Callee;
  const size_t First = Call.has(Instruction::HasObject);
  for (const auto [Index, Operand] : enumerate(Call.Operands))
    if (const Reach &Place = OfValues[Operand];
        Place.Root &&
        (!Callee ||
         (Index < First ? !Callee->has(Function::Const) &&
                              !Callee->has(Function::HasConstTwin)
          : Index - First < Callee->Parameters.size()
              ? Callee->Parameters[Index - First]->Type->leadsToMutable()
              : !Callee->has(Function::Formats))))
      Touches[Place.Root].push_back({Place, Id, Index});
}

void Reaches::addTouchesOf(ir::ValueId Id) {
  const Instruction &Step = Code.Code[Id];
  const auto Add = [&](const Reach &Place, const Reach &Alias = {}) {
    if (Place.Root)
      Touches[Place.Root].push_back({Place, Id, 0, Alias});
  };
  const auto Link = [&](const Reach &A, const Reach &B) {
    if (A.Root && B.Root) {
      Add(A, B);
      Add(B, A);
    }
  };
  const auto ReachOf = [&](size_t Index) {
    return OfValues[Step.Operands[Index]];
  };
  switch (Step.Kind) {
  case Opcode::Call:
  case Opcode::CallUnresolved:
    return addTouchesOfCall(Id);
  case Opcode::Store:
  case Opcode::Initialise:
    Add(ReachOf(0));
    return Link(ReachOf(0).behind(), ReachOf(1));
  case Opcode::InitialiseStatic:
    return Add({Step.Named->key()});
  case Opcode::Select:
    return Link(ReachOf(1), ReachOf(2));
  case Opcode::Havoc:
  case Opcode::Escape:
  case Opcode::WithMember:
  case Opcode::Array:
    for (const ir::ValueId Operand : Step.Operands)
      Add(OfValues[Operand]);
    return;
  case Opcode::Temporary:
  case Opcode::New:
  case Opcode::MarkMade:
    return Add({&Step});
  default:
    return;
  }
}

SmallVector<Touch> Reaches::touchesOf(const Reach &Place) const {
  const auto All = Touches.find(Place.Root);
  SmallVector<Touch> Found;
  if (All != Touches.end())
    copy_if(All->second, std::back_inserter(Found),
            [&](const Touch &Each) { return Each.Place.overlaps(Place); });
  return Found;
}

BitVector Reaches::dependentsOf(ReachSet Sources,
                                const BitVector *Statuses) const {
  BitVector Depends = Statuses ? *Statuses : BitVector(Code.Code.size());
  for (const auto [Id, Step] : enumerate(Code.Code)) {
    if (Depends[Id] || Step.is(Opcode::Launch) ||
        (!Statuses && Step.Type->has(ir::Type::Status)))
      continue;
    // Of an object, only the fields that are named count.
    Depends[Id] = any_of(Step.Operands, [&](ir::ValueId Each) {
      return Depends[Each] ||
             (!Step.is(Opcode::Field) && Sources.overlaps(OfValues[Each]));
    });
    if ((Step.is(Opcode::Store) || Step.is(Opcode::Initialise)) &&
        Depends[Step.Operands[1]])
      Sources.insert(OfValues[Step.Operands[0]]);
  }
  return Depends;
}

} // namespace launchlint
