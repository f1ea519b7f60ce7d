// The values of a kernel's terms in all the threads of one block.
#ifndef LAUNCHLINT_FACTS_BLOCKVALUES_H
#define LAUNCHLINT_FACTS_BLOCKVALUES_H

#include "Facts/BoundKernel.h"
#include <deque>

namespace launchlint {

/// A value for each thread, by its rank in the block.
template <typename T> class Column {
public:
  Column(T ForAll = {}) : Entries{ForAll} {}
  /// \p Make gives the value for a rank. If it \p IsUniform, it is asked once.
  template <typename Maker>
  Column(unsigned Threads, bool IsUniform, Maker Make) {
    Entries.resize(IsUniform ? 1 : Threads);
    for (unsigned Rank = 0; Rank < Entries.size(); ++Rank)
      Entries[Rank] = Make(Rank);
  }

  T operator[](unsigned Rank) const { return Entries[isUniform() ? 0 : Rank]; }
  bool isUniform() const { return Entries.size() == 1; }
  llvm::ArrayRef<T> entries() const { return Entries; }

private:
  llvm::SmallVector<T, 1> Entries;
};

/// Nothing where it is not known.
using Numbers = Column<std::optional<int64_t>>;

/// Whether a thread makes a step. Of two conditions, the later in this list
/// counts.
enum class Presence : uint8_t {
  Sure,
  /// If data that all the block's threads see alike leads there.
  WithBlock,
  /// If its own data does.
  WithData,
  Unknown,
  Absent,
};

class BlockValues {
public:
  /// The block must be known. \p Position is its index.
  BlockValues(BoundKernel &K, Scenario &Under, Shape Position);

  unsigned threads() const { return Threads; }
  /// These are valid until the next round is set.
  const Numbers &of(const Term *T);
  const Column<Presence> &presenceOn(const Path *Taken);
  /// These threads have left a loop, and are on no path until that is undone.
  void exclude(const Column<bool> &Ended);

  void setRound(const Term *Round, Numbers Own);
  /// How many values have been computed.
  uint64_t Work = 0;

private:
  Numbers compute(const Term *T, bool &FollowsRounds);

  BoundKernel &K;
  Scenario &Under;
  unsigned Threads = 1;
  /// The conditions on the way to a barrier, which a valid kernel's threads
  /// agree on.
  llvm::DenseSet<const Term *> Uniform;
  /// What lasts for the whole run, the loops' rounds, and what follows from
  /// those.
  llvm::DenseMap<const Term *, const Numbers *> Fixed;
  std::map<const Term *, Numbers> Rounds;
  llvm::DenseMap<const Term *, const Numbers *> Passing;
  std::deque<Numbers> FixedNumbers, PassingNumbers;
  Column<Presence> Running;
  std::map<const Path *, Column<Presence>> Presences;
};

/// Whether what is not known of it was read from memory.
bool isDeviceData(const Term *T);

} // namespace launchlint

#endif
