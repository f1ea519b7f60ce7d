// Questions about a launch's sizes that several rules ask.
#ifndef LAUNCHLINT_RULES_SIZES_H
#define LAUNCHLINT_RULES_SIZES_H

#include "Rules/Rule.h"

namespace launchlint {

/// The value before it was made unsigned, if that is a negative constant.
std::optional<int64_t> negativeOf(Case &C, Value Size);
/// Whether a size is negative and cuda-launch-empty will say so.
bool isLeftToEmpty(Inspection &I, llvm::ArrayRef<Value> Sizes);
/// Whether the size follows an input, and nothing else that is unknown.
bool followsInput(const Term *Size);

/// Whether the size may be a quotient; if \p AlsoSums, also one with a
/// remainder added.
bool mayBeQuotient(Value Size, bool AlsoSums);
/// The grid's axis as a count divided by the block's, or nothing.
std::optional<Quotient> blocksOfCount(Inspection &I, unsigned Axis);
/// Inputs for which the count is more than one block and no whole number of
/// them.
std::optional<Model> reachPartialBlock(Inspection &I, unsigned Axis,
                                       const Quotient &Blocks);
/// "'n'", "1000" or "a run-time value".
std::string countText(const Term *Count);

/// Whether the code at the launch can spell the inputs in \p T as we do.
bool isAtHand(const Inspection &I, const Term *T);

/// The dynamic shared memory that the current case may use.
struct SharedAllowance {
  uint64_t Static = 0;
  /// Static plus dynamic bytes.
  uint64_t Total = 0;
  enum class Cause : uint8_t { NoOptIn, OptIn, Maximum } Why = Cause::Maximum;
  /// The target that allows most.
  const Target *Roomiest = nullptr;
};
SharedAllowance sharedAllowanceOf(Inspection &I);

} // namespace launchlint

#endif
