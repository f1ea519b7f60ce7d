// The keys that stand for something else than one function.
#ifndef LAUNCHLINT_SUMMARY_KEYS_H
#define LAUNCHLINT_SUMMARY_KEYS_H

#include "launchlint/Summary.h"

namespace launchlint {

/// How a call that did not resolve is written, if its name is declared nowhere.
enum class CallForm : char {
  Plain = '-',
  Statement = ';',
  HandedTheError = '('
};

/// A call that did not resolve.
std::string keyOfName(llvm::StringRef Name, CallForm Form = CallForm::Plain);
std::optional<CallForm> formOf(llvm::StringRef Key);

/// A call through a pointer to a function with this signature.
std::string keyOfPointer(llvm::StringRef Signature);
bool isPointerKey(llvm::StringRef Key);

/// Something that may read the error, for all that is known.
std::string keyOfDoubt(const Doubt &Why);
/// Empty for any other key.
Doubt doubtIn(llvm::StringRef Key);

/// Whether only its own translation unit can call the function.
inline bool isLocalKey(llvm::StringRef Key) { return Key.contains('#'); }
/// Whether the two can name one function.
bool mayBeSame(llvm::StringRef A, llvm::StringRef B);

/// The class or the namespace that declares the key's identifier, or "".
llvm::StringRef scopeOf(llvm::StringRef Key);
/// Those through which the function can be called; none if it needs no scope.
std::set<std::string> scopesOf(const FunctionSummary &Function);

/// Whether the key's qualified name ends in \p Name, such as "Class::method".
bool mayBeNamed(llvm::StringRef Key, llvm::StringRef Name);

} // namespace launchlint

#endif
