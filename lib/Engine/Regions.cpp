// Names the places in memory.
#include "Engine/Memory.h"
#include "Program/Types.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace launchlint {

const Region *Memory::intern(Region Like, const void *Identity) {
  if (!Like.Type.isNull())
    Like.Type = Like.Type.getCanonicalType().getUnqualifiedType();
  const void *Owner =
      Like.Kept ? static_cast<const void *>(Like.Kept) : Like.Parent;
  const Region *&Slot = Regions[{
      Like.Frame << 4 | static_cast<unsigned>(Like.Kind), Owner, Identity,
      Like.Kind == Storage::Element ? Like.Type.getAsOpaquePtr() : nullptr}];
  if (!Slot) {
    Like.Id = ++RegionCount;
    Slot = Pool.make<Region>(Like);
  }
  return Slot;
}

const Region *Memory::local(const VarDecl &Variable, unsigned Frame) {
  return intern({.Kind = Storage::Local,
                 .Type = Variable.getType(),
                 .Frame = Frame,
                 .Decl = &Variable},
                &Variable);
}

const Region *Memory::global(const VarDecl &Variable) {
  const VarDecl *First = Variable.getCanonicalDecl();
  return intern(
      {.Kind = Storage::Global, .Type = Variable.getType(), .Decl = First},
      First);
}

const Region *Memory::temporary(const Expr &Code, unsigned Frame) {
  return intern(
      {.Kind = Storage::Temporary, .Type = Code.getType(), .Frame = Frame},
      &Code);
}

const Region *Memory::literal(const StringLiteral &Code) {
  return intern({.Kind = Storage::Temporary,
                 .Type = Code.getType(),
                 .Text = Code.getCharByteWidth() == 1
                             ? Pool.text(Code.getString())
                             : nullptr},
                &Code);
}

const Region *Memory::returnSlot(const FunctionDecl &Function, unsigned Frame) {
  return intern({.Kind = Storage::Temporary,
                 .Type = Function.getReturnType(),
                 .Frame = Frame},
                &Function);
}

const Region *Memory::closureObject(const Term *Closure, unsigned Frame) {
  return intern({.Kind = Storage::Temporary,
                 .Type = typeOf(closureOf(Closure)),
                 .Frame = Frame},
                Closure);
}

const Region *Memory::allocate(const Expr &Code, QualType Type) {
  return intern({.Kind = Storage::Heap, .Type = Type, .Allocation = &Code},
                Pool.make<char>());
}

const Region *Memory::ghost(const Ghost &Kind, const void *Subject,
                            unsigned Frame) {
  return intern({.Kind = Storage::Ghost, .Frame = Frame, .Kept = &Kind},
                Subject);
}

const Region *Memory::field(const Region *Parent, const FieldDecl *Field) {
  return intern({.Kind = Storage::Field,
                 .Parent = Parent,
                 .Type = Field->getType(),
                 .Decl = Field},
                Field);
}

const Region *Memory::element(const Region *Parent, const Term *Index,
                              QualType Type) {
  Index = Pool.convert(Index->is(Op::AfterLoop) ? Index->Operands[0] : Index,
                       LongType);
  return intern({.Kind = Storage::Element,
                 .Parent = Parent,
                 .Type = Type,
                 .Index = Index},
                Index);
}

const Region *Memory::hidden(const Region *Parent, const HiddenPart &Part,
                             QualType Type) {
  return intern(
      {.Kind = Storage::Hidden, .Parent = Parent, .Type = Type, .Part = &Part},
      &Part);
}

} // namespace launchlint
