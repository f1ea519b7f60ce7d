// Whether a kernel agrees with its launch: it stays inside its memory, and the
// grid reaches all that its tests let through.
#ifndef LAUNCHLINT_FACTS_AGREEMENT_H
#define LAUNCHLINT_FACTS_AGREEMENT_H

#include "Facts/BoundKernel.h"

namespace launchlint {

enum class Harm : uint8_t {
  Outside,
  /// Past the end of a row of a shared array.
  PastRow,
  Misaligned,
  /// The witness is a thread that the launch lacks, and no other does its work.
  LeftOut,
};

/// A test that keeps an index, which follows a thread's position, under a
/// count.
struct IndexBound {
  const BoundAccess *Access;
  /// The coordinate of which a larger launch would have more.
  const Term *Coordinate;
  /// In the kernel's own symbols. The count is widened.
  const Term *Index, *Count;
};

struct Disagreement {
  Harm Kind;
  Witness Shown;
  /// Only for what is left out.
  IndexBound Bound = {};
  /// Kind inputs do no harm, unless they have a remainder.
  bool NeedsRemainder = false;
};

class Agreement {
public:
  /// The arguments are those of a bound kernel.
  template <typename... Args>
  explicit Agreement(std::in_place_t, Args &&...Parts)
      : K(std::forward<Args>(Parts)...) {}

  /// What goes wrong even with kind inputs. A run has confirmed each.
  llvm::MutableArrayRef<Disagreement> faults();
  /// What goes wrong only with other inputs that pass the guards.
  llvm::MutableArrayRef<Disagreement> contracts();
  /// Why it is not proved, if there is no fault either.
  llvm::ArrayRef<Remark> openQuestions();
  llvm::ArrayRef<IndexBound> bounds();

  const Term *goalOf(Harm Kind, const BoundAccess &A);
  /// A witness under these very inputs, which no run has confirmed yet.
  std::optional<Disagreement> show(const IndexBound &Bound, Scenario &Under);
  bool confirms(Disagreement &Found);
  /// The same harm with the least inputs that do it.
  Disagreement leastOf(const Disagreement &Found);
  /// Whether these inputs do the same harm at the same access.
  bool showsAgain(const Disagreement &Found, Scenario &Under) {
    return show({Found.Kind, Found.Shown.Access, Found.Bound}, Under)
        .has_value();
  }
  /// Whether no inputs that pass the guards, and these, do the harm.
  bool isRuledOut(const Disagreement &Found,
                  llvm::ArrayRef<const Term *> Guards);

  BoundKernel K;

private:
  /// A way to go wrong that no proof rules out.
  struct Suspect {
    Harm Kind;
    const BoundAccess *Access;
    IndexBound Bound;
    /// None has been tried.
    bool AwaitsProof = false;
  };

  void examine();
  void examineMemory(const BoundAccess &A, Harm Kind);
  bool isReached(const IndexBound &Bound, llvm::ArrayRef<const Term *> Guards);
  Search leftOut(const IndexBound &Bound, Scenario &Under);
  std::optional<Disagreement> show(const Suspect &Each, Scenario &Under);
  std::optional<Disagreement> faultOf(const Suspect &Each);
  bool needsNoUnkindness(const Suspect &Each, Scenario &Under);
  Scenario &withoutData(const BoundAccess &A, Scenario &From);
  InputSet demandsOf(const Suspect &Each) const;
  InputSet provisionsOf(const Suspect &Each) const;
  void trace(const Suspect &Each, llvm::StringRef Outcome) const;
  void leaveOpen(Location At, const llvm::Twine &Why);

  bool IsExamined = false;
  std::optional<std::vector<IndexBound>> Bounds;
  std::vector<Suspect> Suspects;
  std::vector<Disagreement> Faults;
  std::optional<std::vector<Disagreement>> Contracts;
  std::vector<Remark> Open;
};

} // namespace launchlint

#endif
