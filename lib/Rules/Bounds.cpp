#include "Fix/Resize.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

/// With __block_size__, a launch gives a block of 1 or repeats the declared
/// one.
static std::optional<Draft> judgeDeclaredBlock(Inspection &I) {
  const auto Declared = I.kernel() ? I.traits().Block : std::nullopt;
  const std::optional<Shape> Block = I.C.exact(I.Launch.WrittenBlock);
  if (!Declared || !Block || productOf(*Block) == 1 || *Block == Declared->Of ||
      !I.C.reach(I.Launch.WrittenBlock))
    return std::nullopt;
  Draft Found = I.fault(
      llvm::formatv("block of {0} is neither 1 nor the __block_size__ of {1} "
                    "that '{2}' declares; the kernel will not run",
                    threadsText(*Block), threadsText(Declared->Of),
                    I.kernel()->DisplayName.str()),
      I.Launch.WrittenBlock);
  Found.Notes.push_back({Declared->At.place(), "the size is declared here"});
  return Found;
}

std::optional<Draft> checkBounds(Inspection &I) {
  if (I.kernel() && I.traits().Block)
    return I.search(I.Launch.WrittenBlock,
                    [&] { return judgeDeclaredBlock(I); });
  const auto Judge = [&]() -> std::optional<Draft> {
    const auto Bound = I.bound();
    const Shape Block = I.leastBlock();
    if (!Bound || productOf(Block) <= Bound->Of ||
        isLeftToEmpty(I, I.Launch.Block) || !I.C.reach(I.Launch.Block))
      return std::nullopt;
    Draft Found = I.fault(
        llvm::formatv(
            Bound->At.isValid()
                ? "block of {0} is over the __launch_bounds__ of {1} that "
                  "'{2}' declares; the kernel will not run"
                : "block of {0} is over the {1} that "
                  "--gpu-max-threads-per-block "
                  "allows '{2}'; the kernel will not run",
            threadsText(Block), Bound->Of, I.kernel()->DisplayName.str()),
        I.kernelAndBlock());
    if (Bound->At.isValid())
      Found.Notes.push_back({Bound->At.place(), "the bound is declared here"});
    Found.Repair =
        resizeBlock(I.C, I.Launch, I.oldestTarget(), I.mostThreads());
    return Found;
  };
  return I.search(I.kernelAndBlock(), Judge,
                  [&] { return I.kernel() && !I.bound(); });
}

} // namespace launchlint
