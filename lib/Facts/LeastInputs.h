// The least inputs that can exist, and that take a launch's sizes somewhere.
#ifndef LAUNCHLINT_FACTS_LEASTINPUTS_H
#define LAUNCHLINT_FACTS_LEASTINPUTS_H

#include "Facts/LaunchView.h"
#include "Facts/Relations.h"
#include "Facts/Scenarios.h"

namespace launchlint {

struct LeastInputs {
  /// For the goal's inputs as the code names them.
  Model Numbers;
  InputSet Named;
  /// What the buffers take, or the greatest input if that is more.
  int64_t Bytes = 0;
  /// It needs several inputs to suit each other, and code that was not followed
  /// makes one from the others.
  bool IsSupposed = false;

  int64_t numberOf(const Term *T) { return Numbers.evaluate(T).value_or(0); }
};

/// For the current case. A tensor's count is the product of its extents, all
/// guards hold, no input is over \p Largest, and the buffers fit the GPU.
/// \p Watched are the sizes at stake.
std::optional<LeastInputs> leastInputsFor(LaunchView &View,
                                          llvm::ArrayRef<Value> Watched,
                                          llvm::ArrayRef<const Term *> Goal,
                                          int64_t Largest);

/// Whether it follows only numbers that are passed beside tensors. Those are an
/// operator's settings, while the size of its data is in the tensors.
bool isSetting(const LaunchState &Launch, const Term *T);

/// Whether it is a field of an object beside tensors. Python cannot pass that,
/// so the program has set it.
bool isState(const LaunchState &Launch, const Term *Input);

/// Puts the launch state under the ranges that the user gives its inputs.
void confine(TermPool &Pool, LaunchState &Launch,
             llvm::ArrayRef<InputRange> Ranges);

} // namespace launchlint

#endif
