#include "Rules/Accesses.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkDanglingBuffer(Inspection &I) {
  for (const auto &[Start, IsGone] : I.Launch.Freed) {
    SmallVector<Value> Of{I.Launch.Kernel, IsGone};
    copy_if(I.Launch.Arguments, std::back_inserter(Of), [](Value Argument) {
      return Argument.T->is(Op::Select) && Argument.T->Type == SizeType;
    });
    const auto Judge = [&]() -> std::optional<Draft> {
      const Term *Gone = I.C(IsGone);
      if (!I.kernel() || Gone->isFalse() || Gone->has(Lost))
        return std::nullopt;
      const KernelFacts &Kernel = I.body();
      Substitution Bind = Kernel.bind(std::ref(I.C), I.Launch);
      for (const KernelAccess &A : Kernel.body().Accesses) {
        if (!A.Pointer || baseOf(Bind.apply(A.Pointer)) != Start ||
            !reachAccess(I, Kernel, Bind, A, Gone) || !I.isCertain(A))
          continue;
        Draft Found = I.draft(
            formatv(
                "'{0}' dereferences '{1}', whose memory has been freed; the "
                "kernel will access memory that it does not own",
                I.kernel()->DisplayName, A.name()),
            {});
        Found.Notes.push_back(
            {I.Launch.Log->Buffers.lookup(Start).Code->At.place(),
             "the memory comes from here"});
        mayComeFrom(IsGone, [&](const Trace &Why) {
          if (Why.Kind == Step::Assigned)
            Found.Notes.push_back({Why.Loc.place(), "it is freed here"});
          return Why.Kind == Step::Assigned;
        });
        Found.Notes.push_back(A.note("the kernel dereferences it here"));
        return Found;
      }
      return std::nullopt;
    };
    if (auto Found = I.search(Of, Judge))
      return Found;
  }
  return std::nullopt;
}

} // namespace launchlint
