#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkAxisMismatch(Inspection &I) {
  if (!mayBeQuotient(I.Launch.Grid[0], true) ||
      !mayBeQuotient(I.Launch.Grid[1], true))
    return std::nullopt;
  return I.search(
      {I.Launch.Kernel, I.Launch.Grid[0], I.Launch.Grid[1]},
      [&]() -> std::optional<Draft> {
        const std::optional<Quotient> X =
            quotientOf(I.Pool, I.C, I.Launch.Grid[0]);
        const std::optional<Quotient> Y =
            quotientOf(I.Pool, I.C, I.Launch.Grid[1]);
        if (!I.kernel() || !X || !Y || X->Count == Y->Count)
          return std::nullopt;
        const KernelFacts &Kernel = I.body();
        Substitution Bind = Kernel.bind(I.C, I.Launch);
        const auto GuardBy = [&](unsigned Axis,
                                 const Term *Count) -> const KernelAccess * {
          for (const IndexGuard &Guard : Kernel.guardsOf(Axis))
            if (I.Pool.widened(Bind.apply(Guard.Bound)) == Count)
              return Guard.Guarded;
          return nullptr;
        };
        const KernelAccess *Crossed = GuardBy(0, Y->Count);
        if (!Crossed || !GuardBy(1, X->Count) || GuardBy(0, X->Count) ||
            GuardBy(1, Y->Count) || Kernel.mayStride(0) || Kernel.mayStride(1))
          return std::nullopt;
        Query Differ;
        Differ.Required = {
            I.Pool.negate(I.Pool.binary(Op::Equal, X->Count, Y->Count))};
        if (!I.C.reach({}, Differ))
          return std::nullopt;
        Draft Found = I.draft(
            llvm::formatv(
                "grid.x is sized for {0} and grid.y for {1}, but '{2}' bounds "
                "x by {1} and y by {0}; part of the data gets no thread",
                countText(X->Count), countText(Y->Count),
                I.kernel()->DisplayName.str()),
            {I.Launch.Grid[0], I.Launch.Grid[1]});
        Found.Notes.push_back(Crossed->note("the kernel guards this access"));
        return Found;
      });
}

} // namespace launchlint
