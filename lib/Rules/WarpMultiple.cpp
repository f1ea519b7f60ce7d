#include "Fix/Resize.h"
#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

/// Whether the size was doubled or halved to suit an input, which is then so
/// small that idle lanes do not matter.
static bool isFittedToInput(Inspection &I) {
  return !I.C.choices().empty() &&
         llvm::any_of(I.Launch.Block,
                      [&](Value Size) { return isScaledInPlace(I.C, Size); });
}

std::optional<Draft> checkWarpMultiple(Inspection &I) {
  return I.search(
      I.Launch.Block,
      [&]() -> std::optional<Draft> {
        const std::optional<Shape> Block = I.C.exact(I.Launch.Block);
        const uint64_t Threads = Block ? productOf(*Block) : 0;
        if (!Block || Threads % I.lanes() == 0 || Threads == 1 ||
            Threads > INT32_MAX || isFittedToInput(I))
          return std::nullopt;
        const ir::Instruction *Code = I.Launch.Code;
        for (const CallStep *Step = I.Launch.Stack; Step && Code;
             Code = Step->Code, Step = Step->Caller)
          if (is_contained(Code->detail().DispatchedOn, Threads))
            return std::nullopt;
        if (!I.C.reach({}))
          return std::nullopt;
        const uint64_t Idle = I.lanes() - Threads % I.lanes();
        Draft Found = I.fault(
            llvm::formatv(
                "block of {0} is not a multiple of the {2} size of {3}; {1} of "
                "its last {2} will idle",
                threadsText(*Block),
                Idle == 1 ? "1 lane" : std::to_string(Idle) + " lanes",
                I.oldestTarget().isAmd() ? "wavefront" : "warp", I.lanes()),
            I.Launch.Block);
        Found.Repair =
            resizeBlock(I.C, I.Launch, I.oldestTarget(), I.mostThreads());
        return Found;
      },
      [&] { return !I.blockMayBecomeKnown(); });
}

} // namespace launchlint
