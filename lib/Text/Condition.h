// Evaluates the condition of an #if when only some of its macros are known,
// which Clang's preprocessor cannot do.
#ifndef LAUNCHLINT_TEXT_CONDITION_H
#define LAUNCHLINT_TEXT_CONDITION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace launchlint {

/// Each part is empty if it is unknown.
struct MacroState {
  std::optional<bool> IsDefined;
  std::optional<int64_t> Value;

  static MacroState undefined() { return {false, 0}; }
};

using MacroLookup = llvm::function_ref<MacroState(llvm::StringRef Name)>;

/// Nothing if the answer rests on an unknown macro, or on arithmetic.
std::optional<bool> evaluateCondition(llvm::ArrayRef<llvm::StringRef> Tokens,
                                      MacroLookup Lookup);

/// The value of an integer literal.
std::optional<int64_t> literalValueOf(llvm::StringRef Token);

} // namespace launchlint

#endif
