// How many blocks of a kernel one multiprocessor holds at a time.
#ifndef LAUNCHLINT_PLATFORM_OCCUPANCY_H
#define LAUNCHLINT_PLATFORM_OCCUPANCY_H

#include "launchlint/Target.h"

namespace launchlint {

struct BlockDemand {
  uint64_t Threads = 0;
  /// For each thread; 0 leaves registers out of the sum.
  unsigned Registers = 0;
  /// Static plus dynamic bytes. An opt-in is taken for granted.
  uint64_t SharedBytes = 0;
};

struct Occupancy {
  /// 0 if the GPU rejects the block.
  unsigned Blocks = 0;
  unsigned Warps = 0;
  /// Resident warps over the most that the multiprocessor holds.
  double Fraction = 0;
  /// Each of "threads", "blocks", "shared_memory" and "registers" that allows
  /// no more than Blocks.
  std::vector<llvm::StringRef> LimitedBy;
};

/// Whether the table has the figures that computeOccupancy needs.
inline bool hasOccupancyFigures(const Target &T) { return T.ThreadsPerSM != 0; }

Occupancy computeOccupancy(const Target &T, const BlockDemand &Demand);

/// The registers that the GPU sets aside when it admits the block.
uint64_t registersForBlock(const Target &T, const BlockDemand &Demand);

/// The block sizes, in whole warps up to \p MaxThreads (0 for no bound), that
/// reach the best occupancy, if that beats the demand's own.
std::vector<unsigned> betterBlockSizes(const Target &T,
                                       const BlockDemand &Demand,
                                       uint64_t MaxThreads = 0);

} // namespace launchlint

#endif
