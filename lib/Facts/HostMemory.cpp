#include "Facts/HostMemory.h"

using namespace llvm;

namespace launchlint {

Remark hostMemoryOf(const Region *Place) {
  for (const Region *Whole = Place; Whole; Whole = Whole->Parent)
    if (Whole->Part && !Whole->Part->HostMemory.empty())
      return {{}, Whole->Part->HostMemory.str()};
  const Region *Root = Place->root();
  const ir::Variable *Variable = Root->Decl;
  if (const ir::Instruction *Allocation = Root->Allocation)
    return {Allocation->At.place(), Allocation->is(ir::Opcode::New)
                                        ? "memory from new"
                                        : "memory from malloc"};
  if (Root->Kind == Storage::Temporary && Root->Type->isArray())
    return {{}, "a literal in host memory"};
  if (Root->Kind == Storage::Local)
    return {Variable->At.place(), "the host's stack"};
  if (Root->Kind != Storage::Global || Variable->has(ir::Variable::OnDevice) ||
      Variable->has(ir::Variable::Shared) ||
      Variable->has(ir::Variable::MayBeManaged))
    return {};
  return {Variable->At.place(), "a host global"};
}

bool mayPointToHost(const Term *T, unsigned Depth) {
  if (T->is(Op::Address))
    return T->Place->root()->Kind != Storage::Pointee ||
           T->Place->Parent->Kind == Storage::Hidden;
  const bool IsStruct = T->is(Op::Aggregate) && !closureOf(T);
  if ((!IsStruct && !T->is(Op::Select)) ||
      exceeds(Depth + 1, Budget::ArgumentNesting))
    return false;
  if (!IsStruct)
    return mayPointToHost(T->Operands[1], Depth + 1) ||
           mayPointToHost(T->Operands[2], Depth + 1);
  return llvm::any_of(T->Members, [&](const Member &M) {
    return mayPointToHost(M.Content.T, Depth + 1);
  });
}

} // namespace launchlint
