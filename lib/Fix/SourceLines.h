// A file's lines as the preprocessor gets them, with every branch of each #if.
#ifndef LAUNCHLINT_FIX_SOURCELINES_H
#define LAUNCHLINT_FIX_SOURCELINES_H

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Token.h"

namespace launchlint {

struct SourceLine {
  /// Raw, and at least one.
  llvm::SmallVector<clang::Token> Tokens;

  /// "" if the token is no word.
  llvm::StringRef word(size_t Index) const {
    return Index < Tokens.size() && Tokens[Index].is(clang::tok::raw_identifier)
               ? Tokens[Index].getRawIdentifier()
               : "";
  }
  bool isDirective() const { return Tokens.front().is(clang::tok::hash); }
  llvm::StringRef directive() const { return isDirective() ? word(1) : ""; }
  bool opensConditional() const { return directive().starts_with("if"); }
  bool startsOtherBranch() const { return directive().starts_with("el"); }
};

/// From the start of the file of \p End.
std::vector<SourceLine> linesUpTo(clang::SourceLocation End,
                                  const clang::ASTContext &Context);

} // namespace launchlint

#endif
