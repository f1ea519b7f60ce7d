#include "Platform/Occupancy.h"
#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

std::optional<Draft> checkRegisters(Inspection &I) {
  const Options &Opts = I.options();
  if (Opts.Resources.empty())
    return std::nullopt;
  return I.search(I.kernelAndBlock(), [&]() -> std::optional<Draft> {
    const Shape Block = I.leastBlock();
    if (!I.kernel() || productOf(Block) > I.oldestTarget().ThreadsPerBlock)
      return std::nullopt;
    // The compiler fits a kernel to its bound, so other figures are stale.
    if (const auto Bound = I.bound(); Bound && Bound->Of >= productOf(Block))
      return std::nullopt;
    for (const KernelResources &Use :
         Opts.Resources.lookup(I.traits().MangledName)) {
      const Target T = targetFor(Use.Capability).value_or(I.oldestTarget());
      const uint64_t Needed =
          T.RegistersConfirmed
              ? registersForBlock(T, {productOf(Block), Use.Registers, 0})
              : 0;
      if (Needed <= T.RegistersPerBlock || !I.C.reach(I.Launch.Block))
        continue;
      Draft Found =
          I.fault(llvm::formatv(
                      "block of {0} at {1} registers each takes {2} registers, "
                      "over the {3} limit of {4}; the kernel will not run",
                      threadsText(Block), Use.Registers, Needed, T.name(),
                      T.RegistersPerBlock),
                  I.Launch.Block);
      Found.Repair = addLaunchBounds(*I.kernel(), productOf(Block));
      return Found;
    }
    return std::nullopt;
  });
}

} // namespace launchlint
