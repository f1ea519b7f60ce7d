#include "Fix/Resize.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

std::optional<Fault> checkBounds(Inspection &I) {
  const auto Judge = [&]() -> std::optional<Fault> {
    const auto Bound =
        I.kernel() ? I.Known.Kernels.boundOf(*I.kernel()) : std::nullopt;
    const Shape Block = I.leastBlock();
    if (!Bound || productOf(Block) <= Bound->Value ||
        isLeftToEmpty(I, I.V.Block) || !I.C.reach(I.V.Block))
      return std::nullopt;
    Fault Found = I.fault(
        llvm::formatv("block of {0} is over the __launch_bounds__ of {1} that "
                      "'{2}' declares; the kernel will not run",
                      threadsText(Block), Bound->Value,
                      displayNameOf(*I.kernel())),
        I.kernelAndBlock());
    Found.Notes.push_back({Bound->Loc, "the bound is declared here"});
    Found.Repair =
        resizeBlock(I.C, I.V, I.oldestTarget(), I.mostThreads(), I.Known.Edit);
    return Found;
  };
  return I.search(I.kernelAndBlock(), Judge, [&] {
    return I.kernel() && !I.Known.Kernels.boundOf(*I.kernel());
  });
}

} // namespace launchlint
