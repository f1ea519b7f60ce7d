// Accounts for what a call may do when it is not followed.
#ifndef LAUNCHLINT_ENGINE_UNSEENCALLS_H
#define LAUNCHLINT_ENGINE_UNSEENCALLS_H

#include "Engine/Machine.h"

namespace launchlint {

class UnseenCalls : public Component {
public:
  using Component::Component;

  /// For a function of the project's. \p Body may be null.
  Value skip(const Invocation &Call, const FunctionInfo *Body, Provenance From);
  /// For a call that did not parse, or that depends on a template argument.
  Value callUnresolved(const clang::Expr &E, llvm::StringRef Name,
                       llvm::ArrayRef<const clang::Expr *> Arguments);

  /// Havocs what the callee can write, and runs the lambdas that it is given.
  /// If \p Escapes, it may also keep the addresses.
  void handOver(const Invocation &Call, Provenance From, bool Escapes);
  void handOver(const Term *Argument, const Invocation &Call, Provenance From,
                bool Escapes);
  /// A callee that is handed a test may end the program if it fails.
  void suspectGuard(llvm::ArrayRef<const clang::Expr *> Arguments,
                    Provenance From);
  /// An unknown, and the same one for each call that must give the same.
  Value resultOf(const Invocation &Call, Provenance From);
  /// The argument, loaded if it is passed by reference.
  Value argumentValue(const Invocation &Call, unsigned Index);
};

/// The provenance of what a function or a variable in another file gives.
Provenance definedElsewhere(TermPool &Pool, const clang::NamedDecl &Named);

} // namespace launchlint

#endif
