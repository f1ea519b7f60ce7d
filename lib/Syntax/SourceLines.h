// A file's lines as the preprocessor gets them, with every branch of each #if.
#ifndef LAUNCHLINT_SYNTAX_SOURCELINES_H
#define LAUNCHLINT_SYNTAX_SOURCELINES_H

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Token.h"

namespace launchlint {

struct SourceLine {
  /// Raw, and at least one.
  llvm::SmallVector<clang::Token> Tokens;

  /// The branches that it lies in, each named by the index of its directive.
  llvm::SmallVector<size_t, 2> Branches;
  bool IsAtFileScope = true;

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

class SourceLines {
public:
  explicit SourceLines(const clang::ASTContext &Context) : Context(Context) {}

  llvm::ArrayRef<SourceLine> of(clang::FileID File);
  /// From the start of its file to the line of \p End, a place in a file.
  llvm::ArrayRef<SourceLine> upTo(clang::SourceLocation End);
  /// The indices of the directives among those.
  llvm::ArrayRef<size_t> directivesUpTo(clang::SourceLocation End);
  llvm::ArrayRef<size_t> branchesAround(clang::SourceLocation Loc) {
    const llvm::ArrayRef<SourceLine> Lines = upTo(Loc);
    return Lines.empty() ? llvm::ArrayRef<size_t>() : Lines.back().Branches;
  }

private:
  const clang::ASTContext &Context;
  std::map<clang::FileID, std::vector<SourceLine>> ByFile;
  std::map<clang::FileID, std::vector<size_t>> Directives;
};

} // namespace launchlint

#endif
