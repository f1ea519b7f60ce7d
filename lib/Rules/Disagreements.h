// Words what goes wrong between a kernel and its launch.
#ifndef LAUNCHLINT_RULES_DISAGREEMENTS_H
#define LAUNCHLINT_RULES_DISAGREEMENTS_H

#include "Facts/Agreement.h"
#include "Rules/Rule.h"

namespace launchlint {

/// "thread 232 of block 0 writes v[250]".
std::string accessText(BoundKernel &K, Witness &Shown);
/// That, with what is wrong with it and with the inputs.
std::string harmText(BoundKernel &K, Disagreement &Found);

/// Whether some GPU runs the access, which is enough for a risk.
inline bool mayRun(const BoundKernel &K, const BoundAccess &A) {
  return A.Own->IsCertain || !K.Body.HasUnparsed;
}
/// Whether the host can get to the launch, and the GPU surely runs the access.
bool isReal(Inspection &I, const BoundKernel &K, const Disagreement &Found);
/// The launch's sizes and numbers that have a hand in it.
llvm::SmallVector<Value> culpritsOf(Inspection &I, const Disagreement &Found);

/// The first real fault that \p IsWanted, as a draft whose message ends in
/// \p Outcome.
std::optional<Draft>
draftHarm(Inspection &I, Agreement &Judged,
          llvm::function_ref<bool(Disagreement &)> IsWanted,
          llvm::StringRef Outcome);

/// The axis of the grid whose blocks the bound counts, if it is of the grid.
std::optional<unsigned> gridAxisOf(const BoundKernel &K,
                                   const IndexBound &Bound);
/// Whether code that was not read, or the host, may do what the launch leaves.
bool restMayBeDone(Inspection &I, BoundKernel &K, Disagreement &Left);
/// Whether the host works out what a quotient leaves over.
bool hostFindsTail(Inspection &I, unsigned Axis, const Quotient &Blocks);
/// Whether the place in a buffer moves with the block's and the thread's index
/// on the axis.
bool followsPosition(BoundKernel &K, const BoundAccess &A, unsigned Axis);
/// Whether a test on the way to it may keep some blocks of the axis away.
bool mayTestPosition(const BoundKernel &K, const BoundAccess &A, unsigned Axis);

} // namespace launchlint

#endif
