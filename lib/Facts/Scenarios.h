// Gives numbers to the inputs of a launch.
#ifndef LAUNCHLINT_FACTS_SCENARIOS_H
#define LAUNCHLINT_FACTS_SCENARIOS_H

#include "Symbolic/Solver.h"
#include "launchlint/Target.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace launchlint {

using InputSet = llvm::SmallSetVector<const Term *, 8>;
/// The numbers in \p Terms that a caller or the GPU chooses.
InputSet freeInputsOf(llvm::ArrayRef<const Term *> Terms);

/// Makes each of \p Inputs as small as it can be for as long as \p StillFails.
/// None becomes 0, and one that is 0 becomes 1 if it can.
void shrink(Model &Numbers, llvm::ArrayRef<const Term *> Inputs,
            llvm::function_ref<bool(Model &)> StillFails);
/// "'n' is 256 and 'm' is 2", for those that the source has words for.
std::string inputsText(llvm::ArrayRef<const Term *> Inputs,
                       llvm::function_ref<int64_t(const Term *)> NumberOf);

/// A launch's side of what is held against its kernel.
struct LaunchTerms {
  std::array<const Term *, 3> Grid, Block;
  const Term *SharedBytes;
  /// The conjuncts of the way to the launch.
  llvm::SmallVector<const Term *> Guards;
  /// Those of them that only make this case.
  llvm::SmallVector<const Term *> Chosen;
  /// The bytes of its buffers.
  llvm::SmallVector<const Term *> Sizes;
};

/// Inputs that lead to the launch, and with which the GPU accepts it.
struct Scenario {
  Scenario(TermPool &Pool, Model Numbers);
  Scenario(const Scenario &) = delete;
  Scenario &operator=(const Scenario &) = delete;

  /// \p T with the numbers in the place of the inputs.
  const Term *operator()(const Term *T) { return Settle.apply(T); }
  /// Nothing if it is not known.
  std::optional<int64_t> numberOf(const Term *T) {
    T = Settle.apply(T);
    return T->isConstant() ? std::optional(T->Number) : std::nullopt;
  }

  Model Inputs;
  Substitution Settle;
  /// By the symbol for a loop's round: one that no thread goes beyond.
  llvm::DenseMap<const Term *, int64_t> LastRounds;
};

class Scenarios {
public:
  /// \p InKernel are the kernel's offsets and conditions.
  Scenarios(TermPool &Pool, const Target &Limits, int64_t DeviceMemory,
            const LaunchTerms &Launch, llvm::ArrayRef<const Term *> InKernel);

  const InputSet &inputs() const { return Inputs; }
  /// 0 for what is no input.
  int64_t tileOf(const Term *Input) const { return Tiles.lookup(Input); }
  /// Each input is a multiple of every tile. Null if the launch has no inputs
  /// that could be found.
  Scenario *kind();
  /// False if that leaves the input no multiple, though no guard is in the way.
  bool isKind(const Term *Input);
  /// \p From, with each input as near to its wish as the guards let it be. The
  /// wish is given the input and its number so far.
  Scenario *varied(Scenario &From,
                   llvm::function_ref<int64_t(const Term *, int64_t)> Wish);
  /// \p From, with half a block more of each count that the grid divides. If a
  /// count is a product, its factors change only \p WithProducts.
  Scenario *withRemainders(Scenario &From, bool WithProducts);
  /// The least inputs below \p From that pass the guards and \p StillFails.
  Scenario &least(Scenario &From,
                  llvm::function_ref<bool(Scenario &)> StillFails);

private:
  void findTiles(llvm::ArrayRef<const Term *> InKernel);
  bool isRound(const Term *Input, int64_t Number) const;
  bool admits(Model &Numbers) const;
  Scenario *intern(Model Numbers);

  TermPool &Pool;
  const LaunchTerms &Launch;
  InputSet Inputs;
  /// The guards, and the GPU's limits.
  Query Admitted;
  /// Sizes that must be what they would be if nothing wrapped.
  llvm::SmallVector<const Term *> Unwrapped;
  llvm::DenseMap<const Term *, int64_t> Tiles;
  /// A multiple of them all.
  int64_t Common = 0;
  std::optional<Scenario *> Kind;
  std::map<std::vector<int64_t>, Scenario> Made;
};

} // namespace launchlint

#endif
