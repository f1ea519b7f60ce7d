// What is in scope at each call of a function, and what picks that call.
#ifndef LAUNCHLINT_SYNTAX_CALLSCOPES_H
#define LAUNCHLINT_SYNTAX_CALLSCOPES_H

#include "Syntax/FileScan.h"

namespace launchlint {

struct CallScope {
  /// A live local stream, or null.
  const clang::VarDecl *Stream = nullptr;
  /// One of PyTorch's device guards is alive, or code that did not parse may
  /// make one.
  bool MayHoldDeviceGuard = false;
  /// The numbers that the cases and branches around it pick.
  llvm::SmallVector<uint64_t, 2> DispatchedOn;
};

class CallScopes {
public:
  explicit CallScopes(const clang::FunctionDecl &Function);

  /// For a call, a construction or a lambda.
  CallScope at(const clang::Stmt &Code) const { return Found.lookup(&Code); }
  /// The local stream at a lambda of this class.
  const clang::VarDecl *streamAt(const clang::CXXRecordDecl &Closure) const {
    return Closures.lookup(&Closure);
  }

private:
  void walk(const clang::Stmt *S, CallScope Around);
  void walkExpression(const clang::Stmt *Whole, const CallScope &Around);
  void declare(const clang::DeclStmt &Declarations, CallScope &Around);
  std::optional<uint64_t> constantOf(const clang::Expr *E) const;
  void addTested(const clang::IfStmt &If, bool IsLink, bool IsLast,
                 CallScope &Into) const;

  const clang::ASTContext &Context;
  llvm::DenseMap<const clang::Stmt *, CallScope> Found;
  llvm::DenseMap<const clang::CXXRecordDecl *, const clang::VarDecl *> Closures;
  /// The local streams in scope, each with whether it exists.
  llvm::SmallVector<std::pair<const clang::VarDecl *, bool>> Streams;
  llvm::DenseSet<const clang::Stmt *> ElseIfs;
  /// The declarations that parsed, and the first name of a guard outside them.
  std::vector<clang::SourceRange> Objects;
};

/// A parameter, or else a member, that is a stream; or null.
const clang::ValueDecl *streamGivenTo(const clang::FunctionDecl &Function);

} // namespace launchlint

#endif
