// One concrete run of a launch, to try a formula on.
#ifndef LAUNCHLINT_FACTS_SAMPLE_H
#define LAUNCHLINT_FACTS_SAMPLE_H

#include "Facts/KernelFacts.h"
#include "Facts/LaunchView.h"

namespace launchlint {

class Sample {
public:
  /// \p Inputs lead to the view's case.
  Sample(LaunchView &View, Model Inputs)
      : View(View), Inputs(std::move(Inputs)) {}

  /// Gives each of \p Symbols this value, or the greatest power of two that it
  /// can hold. Says whether the launch is then reached.
  bool setInputs(llvm::ArrayRef<const Term *> Symbols, int64_t Number);
  /// Whether the GPU accepts the grid and the block.
  bool isLegal();
  /// Picks the last of the first \p Threads threads on each axis, in the first
  /// or the last block.
  void setThread(const Coordinates &Own, int64_t Threads, bool LastBlock);
  /// Whether that thread makes the access, whatever is in memory.
  bool makes(const KernelAccess &A, Substitution &Bind);
  /// "when 'a' is 4 and 'b' is 4", or "" if there are no \p Symbols.
  std::string conditionOn(llvm::ArrayRef<const Term *> Symbols);

  std::optional<int64_t> operator()(const Term *T) {
    return Inputs.evaluate(T);
  }

private:
  std::optional<Shape> shapeOf(const Axes &Sizes);

  LaunchView &View;
  Model Inputs;
};

/// The numbers in \p Terms that a caller chooses, oldest first.
llvm::SmallVector<const Term *> inputsOf(llvm::ArrayRef<const Term *> Terms);
/// Those in the launch's grid, block and shared memory, and in \p Others.
llvm::SmallVector<const Term *> inputsOf(LaunchView &View,
                                         llvm::ArrayRef<const Term *> Others);

} // namespace launchlint

#endif
