// What the threads of a block have done to shared memory since its last
// barrier.
#ifndef LAUNCHLINT_FACTS_SHAREDLOG_H
#define LAUNCHLINT_FACTS_SHAREDLOG_H

#include "Facts/BlockRun.h"

namespace launchlint {

class SharedLog {
public:
  SharedLog(BoundKernel &K, unsigned Lanes);

  /// Whether the step is an access to shared memory that some step writes.
  bool concerns(const KernelAccess &Step) const;
  /// Logs the step for all threads, up to the first that races with an earlier
  /// one.
  std::optional<Clash> add(const KernelAccess &Step,
                           llvm::ArrayRef<int64_t> Rounds, BlockValues &Values);
  void passGap(int64_t Gap) { Gaps.emplace_back(Steps.size(), Gap); }
  void passBarrier() {
    Fresh = Steps.size();
    Gaps.clear();
  }

  /// The first step that some thread may make at a place that is not known.
  const KernelAccess *Unjudged = nullptr;

private:
  struct Touch {
    /// In Steps; the first is no step.
    uint32_t Step = 0;
    uint16_t Rank = 0;
    Presence How = Presence::Sure;
    std::optional<int64_t> Written;
  };
  /// Of each kind, the last touch, and the last by another warp than that.
  struct Cell {
    std::array<Touch, 2> Reads, Writes, Atomics;
    /// A bit for each warp that has written it, and the step of the last.
    uint32_t Writers = 0, WrittenAt = 0;
  };
  struct Space {
    /// Every access covers whole cells.
    int64_t CellBytes = 0;
    bool IsWritten = false;
    std::vector<Cell> Cells;
  };

  bool races(const Touch &Earlier, const Touch &Later) const;
  const Touch *touch(Cell &At, const Touch &New);

  TermPool &Pool;
  const unsigned Lanes;
  /// By the variable; null for all dynamic ones, which start at the same byte.
  llvm::DenseMap<const ir::Variable *, Space> Spaces;
  std::vector<Occasion> Steps{1};
  /// The first step since the last barrier.
  uint32_t Fresh = 1;
  /// Each with the step that follows it.
  llvm::SmallVector<std::pair<uint32_t, int64_t>> Gaps;
};

} // namespace launchlint

#endif
