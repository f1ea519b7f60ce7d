// Names the places in memory.
#include "Engine/Memory.h"

using namespace llvm;

namespace launchlint {

const Region *Memory::intern(Region Like, const void *Identity) {

  const void *Owner =
      Like.Kept ? static_cast<const void *>(Like.Kept) : Like.Parent;
  const Region *&Slot =
      Regions[{Like.Frame << 4 | static_cast<unsigned>(Like.Kind), Owner,
               Identity, Like.Kind == Storage::Element ? Like.Type->Id : 0}];
  if (!Slot) {
    Like.Id = ++RegionCount;
    Slot = Pool.make<Region>(Like);
  }
  return Slot;
}

const Region *Memory::local(const ir::Variable &Variable, unsigned Frame) {
  return intern({.Kind = Storage::Local,
                 .Type = Variable.Type,
                 .Frame = Frame,
                 .Decl = &Variable},
                &Variable);
}

const Region *Memory::global(const ir::Variable &Variable) {
  return intern(
      {.Kind = Storage::Global, .Type = Variable.Type, .Decl = &Variable},
      Variable.key());
}

const Region *Memory::temporary(const ir::Instruction &Code, unsigned Frame) {
  return intern({.Kind = Storage::Temporary, .Type = Code.Type, .Frame = Frame},
                &Code);
}

const Region *Memory::literal(const ir::Instruction &Code) {
  return intern({.Kind = Storage::Temporary,
                 .Type = Code.Type,
                 .Text = Code.Number == 1 ? Pool.text(Code.Text) : nullptr},
                &Code);
}

const Region *Memory::returnSlot(const ir::Function &Function, unsigned Frame) {
  return intern(
      {.Kind = Storage::Temporary, .Type = Function.Type, .Frame = Frame},
      &Function);
}

const Region *Memory::closureObject(const Term *Closure, unsigned Frame) {
  return intern(
      {.Kind = Storage::Temporary, .Type = closureOf(Closure), .Frame = Frame},
      Closure);
}

const Region *Memory::allocate(const ir::Instruction &Code, TypeRef Type) {
  return intern({.Kind = Storage::Heap, .Type = Type, .Allocation = &Code},
                Pool.make<char>());
}

const Region *Memory::ghost(const Ghost &Kind, const void *Subject,
                            unsigned Frame) {
  return intern({.Kind = Storage::Ghost, .Frame = Frame, .Kept = &Kind},
                Subject);
}

const Region *Memory::field(const Region *Parent, const ir::Variable *Field) {
  return intern({.Kind = Storage::Field,
                 .Parent = Parent,
                 .Type = Field->Type,
                 .Decl = Field},
                Field->key());
}

const Region *Memory::element(const Region *Parent, const Term *Index,
                              TypeRef Type) {
  Index = Pool.convert(Index->is(Op::AfterLoop) ? Index->Operands[0] : Index,
                       LongType);
  return intern({.Kind = Storage::Element,
                 .Parent = Parent,
                 .Type = Type,
                 .Index = Index},
                Index);
}

const Region *Memory::hidden(const Region *Parent, const HiddenPart &Part,
                             TypeRef Type) {
  return intern(
      {.Kind = Storage::Hidden, .Parent = Parent, .Type = Type, .Part = &Part},
      &Part);
}

} // namespace launchlint
