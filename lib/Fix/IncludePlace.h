// Where an #include can go, so that the file compiles in every configuration.
#ifndef LAUNCHLINT_FIX_INCLUDEPLACE_H
#define LAUNCHLINT_FIX_INCLUDEPLACE_H

#include "clang/AST/Decl.h"

namespace launchlint {

struct IncludePlace {
  /// One of the headers is included whenever the code is compiled.
  bool IsThere = false;
  /// The start of a line; invalid if there is no safe one.
  clang::SourceLocation Loc;
};

/// For code at \p User in \p Function. The place is outside all scopes, and
/// below what must come first: the opening includes, of which one may be
/// precompiled, and the macros that choose a library's features.
IncludePlace placeForInclude(llvm::ArrayRef<llvm::StringRef> Headers,
                             clang::SourceLocation User,
                             const clang::FunctionDecl &Function);

} // namespace launchlint

#endif
