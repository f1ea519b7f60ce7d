#include "Platform/Occupancy.h"
#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

/// A smaller block leaves each thread 128 registers, which few kernels exceed.
constexpr uint64_t RoomyBlock = 512;
/// By KernelBody::Registers, which is far below the compiler's figure for all
/// but arrays.
constexpr uint32_t SmallKernel = 24;

std::optional<Draft> checkNoBounds(Inspection &I) {
  const Target &T = I.oldestTarget();
  // AMD's compiler assumes the largest block unless it is told otherwise.
  if (!I.options().Resources.empty() || T.isAmd())
    return std::nullopt;
  const auto Judge = [&]() -> std::optional<Draft> {
    const Shape Block = I.leastBlock();
    const uint64_t Threads = productOf(Block);
    if (const auto Most = I.platform().MostRegisters;
        Most && registersForBlock(T, {Threads, *Most}) <= T.RegistersPerBlock)
      return std::nullopt;
    if (!I.kernel() || Threads <= RoomyBlock || Threads > T.ThreadsPerBlock ||
        I.bound() || I.traits().IsBounded ||
        I.body().body().Registers <= SmallKernel || !I.C.reach(I.Launch.Block))
      return std::nullopt;
    Draft Found =
        I.fault(llvm::formatv("'{0}' has no __launch_bounds__ and runs in a "
                              "block of {1}{2}; the GPU will reject it if the "
                              "compiler gives a thread too many registers",
                              I.kernel()->DisplayName.str(),
                              I.C.exact(I.Launch.Block) ? "" : "at least ",
                              threadsText(Block)),
                I.Launch.Block);
    if (I.C.exact(I.Launch.Block))
      Found.Repair = addLaunchBounds(*I.kernel(), T.ThreadsPerBlock);
    return Found;
  };
  return I.search(I.kernelAndBlock(), Judge,
                  [&] { return I.blockFits(RoomyBlock); });
}

} // namespace launchlint
