// Follows the values that shuffles take from lanes which are not there.
#ifndef LAUNCHLINT_FACTS_ABSENTLANES_H
#define LAUNCHLINT_FACTS_ABSENTLANES_H

#include "Facts/BlockRun.h"

namespace launchlint {

class AbsentLanes {
public:
  explicit AbsentLanes(BlockValues &Values) : Values(Values) {}

  void shuffle(const KernelAccess &Step, llvm::ArrayRef<int64_t> Rounds);
  /// Whether some thread writes such a value, or makes the step on a test of
  /// one.
  std::optional<Clash> use(const KernelAccess &Step,
                           llvm::ArrayRef<int64_t> Rounds);
  bool hasReads() const { return Reads.size() > 1; }
  void startRound() { Derived.clear(); }

private:
  /// For each thread, an index in Reads; 0 if its value owes nothing to any.
  using Marks = Column<uint32_t>;

  const Marks &marksOf(const Term *T);
  Marks derive(const Term *T);

  BlockValues &Values;
  std::vector<Clash> Reads{1};
  /// By the result of each shuffle; and for what is made from those.
  std::map<const Term *, Marks> Results, Derived;
  unsigned Depth = 0;
};

} // namespace launchlint

#endif
