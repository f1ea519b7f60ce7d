// Accounts for what a call may do when it is not followed.
#ifndef LAUNCHLINT_ENGINE_UNSEENCALLS_H
#define LAUNCHLINT_ENGINE_UNSEENCALLS_H

#include "Engine/Machine.h"

namespace launchlint {

/// The worst that a call's operands hold.
enum class Operands : uint8_t {
  None,
  Constants,
  Inputs,
  /// What varies at run time in a way that was not evaluated.
  Presumed,
  /// What may hide values that the code spells out.
  Hidden,
};

class UnseenCalls : public Component {
public:
  using Component::Component;

  /// For a function of the project's. \p Body may be null.
  Value skip(const Invocation &Call, const ir::Function *Body, Provenance From);
  /// What such a call gives, and does to memory.
  Value disturb(const Invocation &Call, const ir::Function *Body,
                Provenance From);
  /// For one whose body is in another file, or is not worth entering.
  Value skipElsewhere(const Invocation &Call);
  /// For a call that did not parse, or that depends on a template argument.
  Value callUnresolved(const ir::Instruction &Code);

  /// Havocs what the callee can write, and runs the lambdas that it is given.
  /// If \p Escapes, it may also keep the addresses.
  void handOver(const Invocation &Call, Provenance From, bool Escapes);
  void handOver(const Term *Argument, const Invocation &Call, Provenance From,
                bool Escapes);

  /// An unknown, and the same one for each call that must give the same.
  /// \p OnlyComputes is for a function that is known to depend on nothing but
  /// what it is given.
  Value resultOf(const Invocation &Call, Provenance From,
                 bool OnlyComputes = false);
  /// The one input that the getter of this name gives for \p Object.
  const Term *propertyOf(const Term *Object, llvm::StringRef Getter,
                         IntType Type, const Term *Index);
  /// What a call is given, with all that that points to.
  Operands operandsOf(const Invocation &Call);
  /// The argument, loaded if it is passed by reference.
  Value argumentValue(const Invocation &Call, unsigned Index);

private:
  void suspectGuard(llvm::ArrayRef<ir::ValueId> Arguments, Provenance From);
  Value computeUnresolved(const ir::Instruction &Code);
  void renewPointee(const Term *Pointer, TypeRef Pointee);
  Operands worstIn(llvm::SmallVector<const Term *> Work);
};

} // namespace launchlint

#endif
