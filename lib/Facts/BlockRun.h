// Runs the threads of one block in step, from barrier to barrier.
#ifndef LAUNCHLINT_FACTS_BLOCKRUN_H
#define LAUNCHLINT_FACTS_BLOCKRUN_H

#include "Facts/BlockValues.h"

namespace launchlint {

/// A step of the kernel, as one thread makes it.
struct Occasion {
  const KernelAccess *Step = nullptr;
  unsigned Rank = 0;
  /// Of the loops around it, outermost first.
  llvm::SmallVector<int64_t, 2> Rounds;
};

/// Two threads that do not work together as they must.
struct Clash {
  /// A race: the earlier access and the later. A divergent barrier: the thread
  /// that waits first, and the one that has passed it by. A partial warp: the
  /// shuffle, and the use of its value.
  Occasion First, Second;
  /// The byte of the race, or the rank of the absent thread.
  int64_t Number = 0;
  /// For a race: the gaps that all threads pass between the two, in order.
  llvm::SmallVector<int64_t> Gaps;
};

enum class ClashKind : uint8_t { Race, DivergentBarrier, PartialWarp };

struct BlockOutcome {
  /// The first of each kind.
  std::array<std::optional<Clash>, 3> Clashes;
  uint64_t Work = 0;
  /// Some access to shared memory has a place or a condition that is not known.
  const KernelAccess *Unjudged = nullptr;

  const std::optional<Clash> &operator[](ClashKind Kind) const {
    return Clashes[static_cast<size_t>(Kind)];
  }
  std::optional<Clash> &operator[](ClashKind Kind) {
    return Clashes[static_cast<size_t>(Kind)];
  }
};

struct BlockSettings {
  Scenario *Under;
  Shape Position;
  unsigned Lanes;
  /// The gaps in which a barrier is supposed.
  llvm::SmallVector<int64_t> Barriers;
};

/// Whether the kernel does anything that a block's run could find fault with.
bool needsBlockRun(const KernelBody &Body);
BlockOutcome runBlock(BoundKernel &K, const BlockSettings &Settings);

} // namespace launchlint

#endif
