// Reads traces: where a value was written, and how it was computed.
#ifndef LAUNCHLINT_FACTS_ORIGIN_H
#define LAUNCHLINT_FACTS_ORIGIN_H

#include "Facts/Cases.h"

namespace launchlint {

/// What a step that only moves a value has moved, or an empty value.
Value stepBack(Case &C, Value Content);
/// The value before all the steps that only moved it.
Value originOf(Case &C, Value Content);
/// The step of this kind among those that only moved the value, or null.
const Trace *findStep(Case &C, Value Content, Step Kind);

/// Whether, in some case, the step that made the value or one that moved it is
/// one that \p Matches. True if in doubt.
bool mayComeFrom(Value Content,
                 llvm::function_ref<bool(const Trace &)> Matches);

/// Calls \p Action for a bounded number of the steps that went into the value,
/// latest first, each with the value that it gave.
void forEachStep(Case &C, Value Content,
                 llvm::function_ref<void(Value)> Action);

/// Whether an assignment such as `*=` or `>>=` made the value.
bool isScaledInPlace(Case &C, Value Content);

struct Quotient {
  const Term *Count;
  const Term *Divisor;
  bool RoundsUp;
  /// The division, or null.
  const ir::Instruction *Code;
};

/// Recognises `n / b` and the idioms that round it up. The terms are widened.
std::optional<Quotient> quotientOf(TermPool &Pool, Case &C, Value Content);

} // namespace launchlint

#endif
