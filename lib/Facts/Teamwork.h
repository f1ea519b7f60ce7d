// Whether the threads of a launch's blocks work together as they must.
#ifndef LAUNCHLINT_FACTS_TEAMWORK_H
#define LAUNCHLINT_FACTS_TEAMWORK_H

#include "Facts/BlockRun.h"

namespace launchlint {

struct ShownClash : Clash {
  BlockSettings Where;
};

class Teamwork {
public:
  /// All runs of the kernel add to \p Work.
  Teamwork(BoundKernel &K, unsigned Lanes, uint64_t &Work);

  /// What goes wrong even with kind inputs.
  const std::optional<ShownClash> &fault(ClashKind Kind) const {
    return Faults[static_cast<size_t>(Kind)];
  }
  /// A warp that only other inputs leave partial.
  std::optional<ShownClash> contract();
  /// The gaps in which barriers end all of the block's races; none if there are
  /// no such.
  llvm::SmallVector<int64_t> barriersFor(const ShownClash &Race);
  /// The inputs that have a hand in it.
  InputSet inputsOf(const Clash &Found);

  /// Why not all was looked at; no text if it was.
  Remark Open;

private:
  std::optional<BlockOutcome> run(const BlockSettings &Settings);
  void seek(Scenario &Under);
  bool needsNoUnkindness(ClashKind Kind, const ShownClash &Found);

  BoundKernel &K;
  const unsigned Lanes;
  uint64_t &Work;
  std::array<std::optional<ShownClash>, 3> Faults;
};

} // namespace launchlint

#endif
