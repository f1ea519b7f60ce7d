// Questions that only the source text answers.
#ifndef LAUNCHLINT_PROGRAM_SOURCETEXT_H
#define LAUNCHLINT_PROGRAM_SOURCETEXT_H

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Token.h"
#include <vector>

namespace launchlint {

/// The text that spells \p Range, or "" if a macro hides part of it.
llvm::StringRef textOf(clang::SourceRange Range,
                       const clang::ASTContext &Context);

/// The raw tokens of the file text that \p Range expands from, without
/// comments.
std::vector<clang::Token> tokensOf(clang::SourceRange Range,
                                   const clang::ASTContext &Context);

/// Whether \p Loc is spelled in a branch of an #if that tests __CUDA_ARCH__, so
/// that the GPU may see something else than we do.
bool isArchSpecific(clang::SourceLocation Loc, const clang::SourceManager &SM);

/// Whether the text of \p Range holds an #if of any kind.
bool hasConditionalCode(clang::SourceRange Range,
                        const clang::ASTContext &Context);

} // namespace launchlint

#endif
