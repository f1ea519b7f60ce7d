// How variables and objects begin and end.
#ifndef LAUNCHLINT_ENGINE_OBJECTS_H
#define LAUNCHLINT_ENGINE_OBJECTS_H

#include "Engine/Machine.h"
#include "clang/AST/ExprCXX.h"

namespace launchlint {

class Objects : public Component {
public:
  using Component::Component;

  void declare(const clang::VarDecl &Variable);
  Value initialValueOf(const clang::VarDecl &Global);
  void initialiseMember(const clang::CXXCtorInitializer &Initializer);
  Value construct(const clang::CXXConstructExpr &E);
  Value makeDim3(llvm::ArrayRef<const clang::Expr *> Arguments,
                 clang::QualType Type);
  Value makeList(const clang::Expr &E,
                 llvm::ArrayRef<const clang::Expr *> Entries);
  Value makeLambda(const clang::LambdaExpr &E);
  Value makeNew(const clang::CXXNewExpr &E);
  Value bindTemporary(const clang::CXXBindTemporaryExpr &E);
  /// Whether this path has made the temporary, and so must destroy it.
  const Region *madeFlagOf(const clang::Stmt *Temporary);
  void destroy(const clang::CFGImplicitDtor &Element);
  void destroy(const Term *Object, clang::QualType Type,
               clang::SourceLocation Loc);

private:
  Value initialiserOf(const clang::VarDecl &Variable, bool Detached);
};

} // namespace launchlint

#endif
