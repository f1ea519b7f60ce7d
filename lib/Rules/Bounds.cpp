#include "Fix/Resize.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

std::optional<Draft> checkBounds(Inspection &I) {
  const auto Judge = [&]() -> std::optional<Draft> {
    const auto Bound = I.bound();
    const Shape Block = I.leastBlock();
    if (!Bound || productOf(Block) <= Bound->Value ||
        isLeftToEmpty(I, I.Launch.Block) || !I.C.reach(I.Launch.Block))
      return std::nullopt;
    Draft Found = I.fault(
        llvm::formatv("block of {0} is over the __launch_bounds__ of {1} that "
                      "'{2}' declares; the kernel will not run",
                      threadsText(Block), Bound->Value,
                      displayNameOf(*I.kernel())),
        I.kernelAndBlock());
    Found.Notes.push_back({Bound->Loc, "the bound is declared here"});
    Found.Repair =
        resizeBlock(I.C, I.Launch, I.oldestTarget(), I.mostThreads(), I.Edit);
    return Found;
  };
  return I.search(I.kernelAndBlock(), Judge,
                  [&] { return I.kernel() && !I.bound(); });
}

} // namespace launchlint
