// Questions that only the source text answers.
#ifndef LAUNCHLINT_PROGRAM_SOURCETEXT_H
#define LAUNCHLINT_PROGRAM_SOURCETEXT_H

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Token.h"
#include <vector>

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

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

/// The place in a file just past the code that starts at \p Begin and whose
/// last token is at \p Last. \p Begin if a macro hides it.
clang::SourceLocation endOf(clang::SourceLocation Begin,
                            clang::SourceLocation Last,
                            const clang::ASTContext &Context);

/// The start of each further line from \p Begin up to \p End, in one file.
std::vector<clang::SourceLocation> linesAfter(clang::SourceLocation Begin,
                                              clang::SourceLocation End,
                                              const clang::SourceManager &SM);

/// The offset of each directive that opens a branch in which the place in a
/// file lies, outermost first.
llvm::SmallVector<size_t> branchesAround(clang::SourceLocation Loc,
                                         const clang::SourceManager &SM);

/// Unlike the source manager's test, this holds across the files of a chain of
/// precompiled ones.
bool comesBefore(clang::SourceLocation A, clang::SourceLocation B,
                 const clang::SourceManager &SM);

/// The macro that is in force at \p Loc, or null.
const clang::MacroInfo *macroAt(const clang::IdentifierInfo &Name,
                                clang::SourceLocation Loc,
                                const clang::Preprocessor &PP);

bool hasDirective(llvm::StringRef Text);

} // namespace launchlint

#endif
