#include "Facts/HostMemory.h"
#include "Rules/Accesses.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkHostPointer(Inspection &I) {

  // Code that asks whether the GPU reads pageable memory knows what it does.
  if (I.options().PageableMemoryAccess ||
      I.Site.In->has(ir::Function::DeviceOnly) ||
      I.platform().AsksAboutPageableMemory)
    return std::nullopt;
  SmallVector<Value> Of{I.Launch.Kernel};
  llvm::copy_if(I.Launch.Arguments, std::back_inserter(Of),
                [](Value Argument) { return mayPointToHost(Argument.T); });
  if (Of.size() == 1)
    return std::nullopt;

  return I.search(Of, [&]() -> std::optional<Draft> {
    if (!I.kernel())
      return std::nullopt;
    const KernelFacts &Kernel = I.body();
    Substitution Bind = Kernel.bind(std::ref(I.C), I.Launch);
    for (const KernelAccess &A : Kernel.body().Accesses) {
      const Term *Parameter = A.Pointer;
      const Term *Pointer = Parameter ? Bind.apply(Parameter) : nullptr;
      if (!Pointer || !Pointer->is(Op::Address))
        continue;
      const Remark Memory = hostMemoryOf(Pointer->Place);
      if (Memory.Text.empty() || !reachAccess(I, Kernel, Bind, A) ||
          !I.isCertain(A))
        continue;
      const auto *Argument = llvm::find_if(Of, [&](Value Candidate) {
        return mentions(I.C(Candidate), Pointer);
      });
      Draft Found = I.fault(
          llvm::formatv("'{0}' dereferences '{1}', which points to {2}; the "
                        "GPU cannot reach that and the kernel will fault",
                        I.kernel()->DisplayName.str(), A.name(), Memory.Text),
          Argument == Of.end() ? Value{Pointer} : *Argument);
      if (!Memory.At.File.empty())
        Found.Notes.insert(Found.Notes.begin(),
                           {Memory.At, "the memory comes from here"});
      Found.Notes.push_back(A.note("the kernel dereferences it here"));
      return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
