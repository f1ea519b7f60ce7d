#include "Fix/Resize.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace clang;

namespace launchlint {

std::optional<Fault> checkBlockLimit(Inspection &I) {
  const Target &T = I.oldestTarget();
  const auto Judge = [&]() -> std::optional<Fault> {
    const Shape Block = I.leastBlock();
    const char *AtLeast = I.C.exact(I.V.Block) ? "" : "at least ";
    std::string What;
    if (productOf(Block) > T.ThreadsPerBlock)
      What =
          llvm::formatv("block of {0}{1} is over the {2} limit of {3}", AtLeast,
                        threadsText(Block), T.name(), T.ThreadsPerBlock);
    else if (Block[2] > T.Block[2])
      What = llvm::formatv("block.z of {0}{1} is over the {2} limit of {3}",
                           AtLeast, Block[2], T.name(), T.Block[2]);
    if (What.empty() || isLeftToEmpty(I, I.V.Block) || !I.C.reach(I.V.Block))
      return std::nullopt;
    Fault Found = I.fault(What + "; the kernel will not run", I.V.Block);
    Found.Repair = resizeBlock(I.C, I.V, T, I.mostThreads(), I.Known.Edit);
    return Found;
  };
  return I.search(I.V.Block, Judge, [&] {
    return I.blockFits(T.ThreadsPerBlock) &&
           I.C.greatest(I.V.Block[2]) <= T.Block[2];
  });
}

} // namespace launchlint
