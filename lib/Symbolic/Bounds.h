// The ranges that terms have once some conditions are known to hold.
#ifndef LAUNCHLINT_SYMBOLIC_BOUNDS_H
#define LAUNCHLINT_SYMBOLIC_BOUNDS_H

#include "Symbolic/Term.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

/// Every answer is a proof: the term cannot lie outside the range.
class Bounds {
public:
  /// Unless it \p IsThorough, it does not look into deep terms.
  explicit Bounds(bool IsThorough = false) : IsThorough(IsThorough) {}

  void assume(const Term *Condition, bool Truth = true);
  void confine(const Term *T, int64_t Least, int64_t Greatest);
  /// Assumes \p Conditions again, as each may say more now that the later ones
  /// are known. With \p NothingWraps, sums and products are taken not to.
  void reconsider(llvm::ArrayRef<const Term *> Conditions, bool NothingWraps);

  llvm::ConstantRange rangeOf(const Term *T);
  /// Whether the conditions were found to exclude each other.
  bool isContradictory() const { return Contradictory; }

  /// The least and the greatest value, read in the term's own signedness and
  /// saturated to int64_t.
  int64_t least(const Term *T);
  int64_t greatest(const Term *T);

private:
  void narrow(const Term *T, const llvm::ConstantRange &To);

  struct Entry {
    /// What conditions have said of it, and its range with its operands'.
    llvm::ConstantRange Known, Computed;
    /// That range allows for this many of `Narrowed`.
    size_t Seen;
  };

  llvm::DenseMap<const Term *, Entry> Entries;
  /// In order. Null stands for all terms.
  llvm::SmallVector<const Term *, 16> Narrowed;
  /// The leaves of all those.
  uint64_t Leaves = 0;
  llvm::SmallDenseSet<std::pair<const Term *, unsigned>, 16> Assumed;
  bool Contradictory = false;
  bool MayWrap = true;
  bool IsThorough;
};

} // namespace launchlint

#endif
