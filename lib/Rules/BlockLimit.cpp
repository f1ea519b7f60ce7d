#include "Fix/Resize.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkBlockLimit(Inspection &I) {
  const Target &T = I.oldestTarget();
  const auto Judge = [&]() -> std::optional<Draft> {
    const Shape Block = I.leastBlock();
    const char *AtLeast = I.C.exact(I.Launch.Block) ? "" : "at least ";
    std::string What;
    if (productOf(Block) > T.ThreadsPerBlock)
      What =
          llvm::formatv("block of {0}{1} is over the {2} limit of {3}", AtLeast,
                        threadsText(Block), T.name(), T.ThreadsPerBlock);
    else if (Block[2] > T.Block[2])
      What = llvm::formatv("block.z of {0}{1} is over the {2} limit of {3}",
                           AtLeast, Block[2], T.name(), T.Block[2]);
    if (What.empty() || isLeftToEmpty(I, I.Launch.Block) ||
        !I.C.reach(I.Launch.Block))
      return std::nullopt;
    Draft Found = I.fault(What + "; the kernel will not run", I.Launch.Block);
    Found.Repair = resizeBlock(I.C, I.Launch, T, I.mostThreads());
    return Found;
  };
  return I.search(I.Launch.Block, Judge, [&] {
    return I.blockFits(T.ThreadsPerBlock) &&
           I.C.greatest(I.Launch.Block[2]) <= T.Block[2];
  });
}

} // namespace launchlint
