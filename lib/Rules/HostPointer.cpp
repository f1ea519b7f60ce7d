#include "Rules/Rule.h"
#include "Rules/Sizes.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// Clang drops __managed__, so only the text tells; a macro may hide it.
static bool mayBeManaged(const VarDecl &Variable, const SourceManager &SM) {
  return llvm::any_of(Variable.redecls(), [&](const VarDecl *D) {
    if (D->getLocation().isMacroID() || D->getBeginLoc().isMacroID())
      return true;
    const auto [File, Offset] = SM.getDecomposedLoc(D->getLocation());
    const StringRef Text = SM.getBufferData(File).take_front(Offset);
    const StringRef Declaration = Text.substr(Text.find_last_of(";{}") + 1);
    const StringRef Before =
        Text.take_front(SM.getFileOffset(D->getBeginLoc()));
    return Declaration.contains_insensitive("managed") ||
           !Before.substr(Before.find_last_of(";{}\n") + 1).trim().empty();
  });
}

static bool isVector(QualType Type) {
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  return Record && Record->getName() == "vector";
}

/// What kind of host memory the region is in, with its place, or no text.
static Note hostMemoryOf(const Region *Place, const SourceManager &SM) {
  for (const Region *Part = Place; Part; Part = Part->Parent)
    if (Part->Kind == Storage::Buffer && isVector(Part->Parent->Type))
      return {{}, "a std::vector's data"};
  const Region *Root = Place->root();
  const auto *Variable = dyn_cast_or_null<VarDecl>(Root->declaration());
  if (Root->Kind == Storage::Heap) {
    const Trace &Allocation = *static_cast<const Trace *>(Root->Key);
    return {Allocation.Loc, isa<CXXNewExpr>(Allocation.Code)
                                ? "memory from new"
                                : "memory from malloc"};
  }
  if (Root->Kind == Storage::Temporary && !Root->Type.isNull() &&
      Root->Type->isArrayType())
    return {{}, "a literal in host memory"};
  if (Root->Kind == Storage::Local)
    return {Variable->getLocation(), "the host's stack"};
  if (Root->Kind != Storage::Global || Variable->hasAttr<CUDADeviceAttr>() ||
      Variable->hasAttr<CUDAConstantAttr>() ||
      Variable->hasAttr<CUDASharedAttr>() || mayBeManaged(*Variable, SM))
    return {};
  return {Variable->getLocation(), "a host global"};
}

static bool mayPointToHost(const Term *T, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  if (T->is(Op::Address))
    return T->Place->root()->Kind != Storage::Pointee ||
           T->Place->Parent->Kind == Storage::Buffer;
  if (Depth == MaxDepth)
    return false;
  if (T->is(Op::Select))
    return mayPointToHost(T->Operands[1], Depth + 1) ||
           mayPointToHost(T->Operands[2], Depth + 1);
  return T->is(Op::Aggregate) && !T->Closure &&
         llvm::any_of(T->Members, [&](const Member &M) {
           return mayPointToHost(M.Content.T, Depth + 1);
         });
}

std::optional<Fault> checkHostPointer(Inspection &I) {
  const Session &Shared = I.Known.Shared;
  // Code that asks whether the GPU reads pageable memory knows what it does.
  if (Shared.Opts.PageableMemoryAccess || isDeviceOnly(*I.Site.Function) ||
      Shared.Functions.usesApi("pageableMemoryAccess") ||
      Shared.Functions.usesApi("cudaDevAttrPageableMemoryAccess"))
    return std::nullopt;
  SmallVector<Value> Of{I.V.Kernel};
  llvm::copy_if(I.V.Arguments, std::back_inserter(Of),
                [](Value Argument) { return mayPointToHost(Argument.T); });
  if (Of.size() == 1)
    return std::nullopt;

  return I.search(Of, [&]() -> std::optional<Fault> {
    if (!I.kernel())
      return std::nullopt;
    const KernelFacts &Kernel = I.Known.Kernels.factsOf(*I.kernel());
    Substitution Bind = Kernel.bind(I.C, I.V);
    for (const Access &A : Kernel.body().Accesses) {
      const Term *Parameter = A.Place->root()->Kind == Storage::Pointee
                                  ? A.Place->root()->term()
                                  : nullptr;
      const Term *Pointer = Parameter ? Bind.apply(Parameter) : nullptr;
      if (!Pointer || !Pointer->is(Op::Address))
        continue;
      const Note Memory =
          hostMemoryOf(Pointer->Place, Shared.Context.getSourceManager());
      if (Memory.Text.empty() || !Kernel.isTrusted() ||
          !reachAccess(I, Kernel, Bind, A, {}, false))
        continue;
      const auto *Argument = llvm::find_if(Of, [&](Value Candidate) {
        return mentions(I.C(Candidate), Pointer);
      });
      Fault Found = I.fault(
          llvm::formatv("'{0}' dereferences '{1}', which points to {2}; the "
                        "GPU cannot reach that and the kernel will fault",
                        displayNameOf(*I.kernel()), describe(Parameter),
                        Memory.Text),
          Argument == Of.end() ? Value{Pointer} : *Argument);
      if (Memory.Loc.isValid())
        Found.Notes.insert(Found.Notes.begin(),
                           {Memory.Loc, "the memory comes from here"});
      Found.Notes.push_back({A.Loc, "the kernel dereferences it here"});
      return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
