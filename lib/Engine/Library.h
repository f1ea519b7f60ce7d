// All that the engine asks about code which is not the project's own.
#ifndef LAUNCHLINT_ENGINE_LIBRARY_H
#define LAUNCHLINT_ENGINE_LIBRARY_H

#include "IR/Module.h"
#include "llvm/ADT/SmallVector.h"

namespace launchlint {

class Environment;
struct Interpreter;

/// A call on its way to a body or a model.
struct Invocation {
  /// Null if it is not known.
  const ir::Function *Callee = nullptr;
  const Term *This = nullptr;
  /// Addresses for the parameters that are references.
  llvm::SmallVector<Value, 6> Arguments;
  /// Null for a destructor, or a callback from a library.
  const ir::Instruction *Code = nullptr;
  /// The instructions that gave the arguments, in the caller's body.
  llvm::ArrayRef<ir::ValueId> Written;
  Location Loc;
  bool IsUnresolved = false;
  /// The lambdas among its arguments run in another thread.
  bool StartsThread = false;
  /// A method that overrides the callee may run in its place.
  bool IsVirtual = false;
};

class Library {
public:
  virtual ~Library() = default;

  /// Runs a function of a system header, or a builtin.
  virtual Value call(Interpreter &I, const Invocation &Call) = 0;
  /// Runs a destructor of a system header.
  virtual void destroy(Interpreter &I, const Invocation &Call) = 0;
  /// Runs a call that did not resolve, of a name that nvcc declares by itself.
  /// May give no value.
  virtual Value callUndeclared(Interpreter &I, llvm::StringRef Name,
                               const Invocation &Call) = 0;
  /// Records the state at a launch, and returns the launch's status.
  virtual Value launch(Interpreter &I, const ir::Site &Site,
                       const ir::Instruction &Code) = 0;
  /// \p Argument goes to a call that is not followed. \p Body is null if the
  /// callee's is not at hand.
  virtual void passOutOfSight(Interpreter &I, const Term *Argument,
                              const ir::Function *Body) = 0;
  /// Whether the runtime is in a state that changes what a launch does.
  virtual bool affectsLaunches(Interpreter &I) = 0;
  /// What a library puts in this field, or in this global; may be empty.
  virtual Value valueOf(const ir::Variable &Named) = 0;
  /// What a trial puts in the place of an input; may be empty. With no type,
  /// that is all that a pointer leads to.
  virtual Value given(Environment &Env, const Term *Input, TypeRef Type) = 0;
};

} // namespace launchlint

#endif
