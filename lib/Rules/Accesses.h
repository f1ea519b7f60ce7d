// Questions about what a launch's threads do that several rules ask.
#ifndef LAUNCHLINT_RULES_ACCESSES_H
#define LAUNCHLINT_RULES_ACCESSES_H

#include "Rules/Rule.h"

namespace launchlint {

/// Inputs with which some thread of the launch makes the access. \p Given is
/// one more condition on the host's way to the launch.
std::optional<Model> reachAccess(Inspection &I, const KernelFacts &Kernel,
                                 Substitution &Bind, const KernelAccess &A,
                                 const Term *Given = nullptr);

/// A fault with a note at the access. The message also states what the kernel
/// asks of the inputs on its way there.
Draft faultAt(Inspection &I, Substitution &Bind, const KernelAccess &A,
              std::string Message, llvm::ArrayRef<Value> Culprits,
              llvm::StringRef Note);

bool mentionsThreadIdx(const Term *T, const Coordinates &Own);

} // namespace launchlint

#endif
