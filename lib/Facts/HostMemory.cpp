#include "Facts/HostMemory.h"
#include "Program/Declaration.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace launchlint {

Note hostMemoryOf(const Region *Place) {
  for (const Region *Whole = Place; Whole; Whole = Whole->Parent)
    if (Whole->Part && !Whole->Part->HostMemory.empty())
      return {{}, Whole->Part->HostMemory.str()};
  const Region *Root = Place->root();
  const auto *Variable = dyn_cast_or_null<VarDecl>(Root->Decl);
  if (const Expr *Allocation = Root->Allocation)
    return {Allocation->getBeginLoc(), isa<CXXNewExpr>(Allocation)
                                           ? "memory from new"
                                           : "memory from malloc"};
  if (Root->Kind == Storage::Temporary && !Root->Type.isNull() &&
      Root->Type->isArrayType())
    return {{}, "a literal in host memory"};
  if (Root->Kind == Storage::Local)
    return {Variable->getLocation(), "the host's stack"};
  if (Root->Kind != Storage::Global || Variable->hasAttr<CUDADeviceAttr>() ||
      Variable->hasAttr<CUDAConstantAttr>() ||
      Variable->hasAttr<CUDASharedAttr>() || mayBeManaged(*Variable))
    return {};
  return {Variable->getLocation(), "a host global"};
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
