// Where an #include can go, so that the file compiles in every configuration.
#ifndef LAUNCHLINT_SYNTAX_INCLUDEPLACE_H
#define LAUNCHLINT_SYNTAX_INCLUDEPLACE_H

#include "clang/AST/Decl.h"

#include "Syntax/SourceLines.h"

namespace launchlint {

struct IncludePlace {
  /// The headers that are included whenever the code is compiled.
  std::vector<llvm::StringRef> Present;
  /// The start of a line; invalid if there is no safe one.
  clang::SourceLocation Loc;
};

/// For code at \p User in \p Function. The place is outside all scopes, and
/// below what must come first: the opening includes, of which one may be
/// precompiled, and the macros that choose a library's features.
IncludePlace placeForInclude(SourceLines &All, clang::SourceLocation User,
                             const clang::FunctionDecl &Function);

} // namespace launchlint

#endif
