#include "Platform/Occupancy.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

using llvm::alignTo;

namespace launchlint {

constexpr uint64_t Unlimited = UINT32_MAX;

static uint64_t warpsOf(const BlockDemand &Demand) {
  return llvm::divideCeil(Demand.Threads, WarpSize);
}

/// The register file is split between the warp schedulers.
static uint64_t schedulers(const Target &T) {
  return T.Capability < 30 || T.Capability == 60 ? 2 : 4;
}

static uint64_t registersForWarp(const Target &T, const BlockDemand &Demand) {
  return alignTo(uint64_t{Demand.Registers} * WarpSize,
                 T.Capability < 30 ? 64 : 256);
}

uint64_t registersForBlock(const Target &T, const BlockDemand &Demand) {
  // 1.x hands out registers by the block, later generations by the warp.
  if (T.Capability < 20)
    return alignTo(alignTo(warpsOf(Demand), 2) * WarpSize * Demand.Registers,
                   T.Capability < 12 ? 256 : 512);
  // 6.0 has two schedulers, but admits only what the rest of its family does.
  return registersForWarp(T, Demand) *
         alignTo(warpsOf(Demand), T.Capability < 30 ? 2 : 4);
}

static uint64_t blocksByRegisters(const Target &T, const BlockDemand &Demand) {
  if (Demand.Registers == 0)
    return Unlimited;
  const uint64_t Needed = registersForBlock(T, Demand);
  if (Demand.Registers > T.RegistersPerThread || Needed > T.RegistersPerBlock)
    return 0;
  if (T.Capability < 20)
    return T.RegistersPerSM / Needed;
  const uint64_t WarpsPerScheduler =
      T.RegistersPerSM / schedulers(T) / registersForWarp(T, Demand);
  return WarpsPerScheduler * schedulers(T) / warpsOf(Demand);
}

static uint64_t sharedMemoryUnit(const Target &T) {
  if (T.Capability < 20)
    return 512;
  return T.Capability < 30 || T.Capability >= 80 ? 128 : 256;
}

static uint64_t blocksBySharedMemory(const Target &T,
                                     const BlockDemand &Demand) {
  if (Demand.SharedBytes > T.SharedMax)
    return 0;
  const uint64_t KeptByDriver = T.Capability >= 80 ? 1024 : 0;
  const uint64_t Needed =
      alignTo(Demand.SharedBytes + KeptByDriver, sharedMemoryUnit(T));
  return Needed ? T.SharedPerSM / Needed : Unlimited;
}

Occupancy computeOccupancy(const Target &T, const BlockDemand &Demand) {
  if (Demand.Threads == 0 || Demand.Threads > T.ThreadsPerBlock)
    return {0, 0, 0, {"threads"}};
  const unsigned MostWarps = T.ThreadsPerSM / WarpSize;
  const std::pair<llvm::StringRef, uint64_t> Limits[] = {
      {"threads", MostWarps / warpsOf(Demand)},
      {"blocks", T.BlocksPerSM},
      {"shared_memory", blocksBySharedMemory(T, Demand)},
      {"registers", blocksByRegisters(T, Demand)},
  };
  uint64_t Blocks = Unlimited;
  for (const auto &[Name, Allowed] : Limits)
    Blocks = std::min(Blocks, Allowed);

  Occupancy Result;
  Result.Blocks = Blocks;
  Result.Warps = Blocks * warpsOf(Demand);
  Result.Fraction = static_cast<double>(Result.Warps) / MostWarps;
  for (const auto &[Name, Allowed] : Limits)
    if (Allowed == Blocks)
      Result.LimitedBy.push_back(Name);
  return Result;
}

std::vector<unsigned> betterBlockSizes(const Target &T,
                                       const BlockDemand &Demand,
                                       uint64_t MaxThreads) {
  const uint64_t Largest =
      MaxThreads ? std::min(MaxThreads, T.ThreadsPerBlock) : T.ThreadsPerBlock;
  unsigned BestWarps = computeOccupancy(T, Demand).Warps + 1;
  std::vector<unsigned> Sizes;
  for (unsigned Threads = WarpSize; Threads <= Largest; Threads += WarpSize) {
    const unsigned Warps =
        computeOccupancy(T, {Threads, Demand.Registers, Demand.SharedBytes})
            .Warps;
    if (Warps > BestWarps)
      Sizes.clear();
    if (Warps >= BestWarps) {
      BestWarps = Warps;
      Sizes.push_back(Threads);
    }
  }
  return Sizes;
}

} // namespace launchlint
