// All that the engine asks about code which is not the project's own.
#ifndef LAUNCHLINT_ENGINE_LIBRARY_H
#define LAUNCHLINT_ENGINE_LIBRARY_H

#include "Engine/Run.h"
#include "Program/Program.h"

namespace launchlint {

struct Interpreter;

/// A call on its way to a body or a model.
struct Invocation {
  /// Null if it is not known.
  const clang::FunctionDecl *Callee = nullptr;
  const Term *This = nullptr;
  /// Addresses for the parameters that are references.
  llvm::SmallVector<Value, 6> Arguments;
  /// Null for a destructor, or a callback from a library.
  const clang::Expr *Code = nullptr;
  llvm::ArrayRef<const clang::Expr *> Written;
  clang::SourceLocation Loc;
  bool IsUnresolved = false;
  /// The lambdas among its arguments run in another thread.
  bool StartsThread = false;
};

class Library {
public:
  virtual ~Library() = default;

  /// Runs a function of a system header, or a builtin.
  virtual Value call(Interpreter &I, const Invocation &Call) = 0;
  /// Runs a destructor of a system header.
  virtual void destroy(Interpreter &I, const Invocation &Call) = 0;
  /// Whether a call of this name is the library's even if it did not resolve.
  virtual bool knowsUndeclared(llvm::StringRef Name) const = 0;
  /// Runs such a call on the values of its arguments. May give no value.
  virtual Value callUndeclared(Interpreter &I, llvm::StringRef Name,
                               const Invocation &Call) = 0;
  /// Records the state at a launch, and returns the launch's status.
  virtual Value launch(Interpreter &I, const LaunchSite &Site) = 0;
  /// \p Argument goes to a call that is not followed. \p Body is null if the
  /// callee's is not at hand.
  virtual void passOutOfSight(Interpreter &I, const Term *Argument,
                              const FunctionInfo *Body) = 0;

  /// What a library puts in this field, or in this global; may be empty.
  virtual Value valueOf(const clang::FieldDecl &Field) = 0;
  virtual Value valueOf(const clang::VarDecl &Global) = 0;
};

} // namespace launchlint

#endif
