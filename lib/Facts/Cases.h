// Splits the values of a launch state into the combinations that its branches
// allow.
#ifndef LAUNCHLINT_FACTS_CASES_H
#define LAUNCHLINT_FACTS_CASES_H

#include "Engine/Run.h"
#include "Symbolic/Bounds.h"

namespace launchlint {

/// The tests that a finding may take to pass though they were not evaluated, as
/// long as they have nothing to do with its sizes.
enum class Supposing : uint8_t {
  Assertions,
  /// Also those of values that vary at run time.
  RunTimeTests,
  /// Also those in which such a value has any part.
  TestsOfData,
};

/// What is known in a case, and in those that it is split into. Each check
/// splits a launch in much the same way.
struct CaseTree {
  llvm::DenseMap<const Term *, const Term *> Settled;
  std::optional<bool> IsContradictory;
  /// By the choice that leads to each.
  std::map<const Term *, CaseTree> Parts;
};

/// One way through the branches that chose some of a launch state's values.
class Case {
public:
  /// All cases on \p Taken may share a tree.
  Case(TermPool &Pool, const Path *Taken, CaseTree *Shared = nullptr)
      : Pool(Pool), Taken(Taken), Success(Pool, Taken),
        Trees{Shared ? Shared : &OwnTree} {}
  Case(const Case &) = delete;
  Case &operator=(const Case &) = delete;

  /// Calls \p Action for each case in which \p Of holds no choice, until it
  /// returns true. Only a bounded number of cases is tried. A partial case for
  /// which \p IsHarmless returns true is not split further.
  bool split(llvm::ArrayRef<Value> Of, llvm::function_ref<bool()> Action,
             llvm::function_ref<bool()> IsHarmless = nullptr);

  const Term *operator()(const Term *T) { return settle(T, Choices.size()); }
  const Term *operator()(Value Content) { return (*this)(Content.T); }

  /// From now on, `split` first takes the side of a choice that leaves less
  /// unknown.
  void preferSpelled(bool Does) { PrefersSpelled = Does; }
  /// The least number that the code spells out for it, or 0.
  uint64_t least(Value Content);
  std::optional<uint64_t> exact(Value Content);
  std::optional<Shape> exact(const Axes &Sizes);
  /// False if the value stays a run-time value however the case is split
  /// further.
  bool mayBecomeKnown(Value Content);
  /// Holds on every way to the launch state, whatever the value's source.
  uint64_t greatest(Value Content);
  Bounds &bounds();

  /// Inputs that lead to this case and also satisfy \p Extra, if all that was
  /// not evaluated goes their way. \p Watched are the sizes at stake.
  /// \p Given is one more condition on the host's way to the launch.
  std::optional<Model> reach(llvm::ArrayRef<Value> Watched, Query Extra = {},
                             const Term *Given = nullptr);
  /// Whether a test on the way that was last found may bound its sizes, though
  /// it was not evaluated.
  bool mayBeGuarded() const { return Last && findUnknownGuard(); }
  /// What the inputs that were last found rest on, and was not evaluated.
  std::optional<Loss> findUnevaluated(Supposing Passed = Supposing::Assertions);
  /// Whether a size is what it is in this case only by a choice on a run-time
  /// value that was not evaluated, as in `min(1 << log2(n), 512)`.
  bool isChosenAtRunTime() const;

  /// Whether these inputs lead to this case, as far as that can be told.
  bool admits(Model &Inputs);
  /// Whether ranges show that none do.
  bool isContradictory();
  /// The conditions that were chosen so far.
  llvm::ArrayRef<const Term *> choices() const { return Choices; }
  /// Those that may have had a hand in one of \p Values.
  llvm::SmallVector<const Term *>
  choicesBehind(llvm::ArrayRef<Value> Values) const;
  /// "when n > 64" for those, or "" if there are none.
  std::string conditionOf(llvm::ArrayRef<Value> Values) const;
  /// For a size that is zero or negative: whether it stands in for a run-time
  /// value, or is so only for a degenerate input or after a failure.
  bool isFallback(Value Size);
  /// Gives the next rule a fresh allowance of solver calls.
  void allowSolving(unsigned &Allowance) { SolvesLeft = &Allowance; }

  void leaveOpen(Budget Which) { Spent = Which; }
  /// The budget that left some question since the last call with no answer.
  std::optional<Budget> takeSpent() { return std::exchange(Spent, {}); }

private:
  /// Under the first \p Depth choices.
  const Term *settle(const Term *T, size_t Depth);
  void choose(const Term *Condition, bool Truth);
  void undoChoice();
  void spendSolves(unsigned Count);
  bool splitFrom(llvm::ArrayRef<Value> Of, llvm::function_ref<bool()> Action,
                 llvm::function_ref<bool()> IsHarmless, unsigned &Left);
  bool isSpelled(const Term *T) const;
  const Term *findUnknownGuard() const;

  /// A question that `reach` has answered.
  struct Reached {
    /// The sizes before the case is settled, and after.
    llvm::SmallVector<const Term *> Written, Sizes;
    llvm::SmallVector<const Term *> Conditions;
    /// Those on whose other side the program fails.
    llvm::SmallVector<const Term *> Asserted;
    Query Extra;
  };

  TermPool &Pool;
  const Path *Taken;
  SuccessAssumption Success;
  llvm::SmallVector<const Term *> Choices;
  std::vector<Substitution> Rewrites;
  CaseTree OwnTree;
  /// One more than there are choices.
  llvm::SmallVector<CaseTree *> Trees;
  std::optional<Bounds> PathBounds;
  unsigned *SolvesLeft = nullptr;
  bool PrefersSpelled = false;
  std::optional<Budget> Spent;
  std::optional<Reached> Last;
};

/// Whether the two have a run-time value in common.
bool shareSymbols(const Term *A, const Term *B);

} // namespace launchlint

#endif
