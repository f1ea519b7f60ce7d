// Questions that only the source text answers.
#ifndef LAUNCHLINT_SYNTAX_SOURCETEXT_H
#define LAUNCHLINT_SYNTAX_SOURCETEXT_H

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

/// The characters that spell the range in one of the project's files.
std::optional<clang::CharSourceRange>
editableRangeOf(clang::SourceRange Range, const clang::ASTContext &Context);

/// The tokens that spell the range, with nothing between them.
std::string codeOf(clang::SourceRange Range, const clang::ASTContext &Context);

/// The raw tokens of the file text that \p Range expands from, without
/// comments.
std::vector<clang::Token> tokensOf(clang::SourceRange Range,
                                   const clang::ASTContext &Context);

/// Whether the text of \p Range holds an #if of any kind.
bool hasConditionalCode(clang::SourceRange Range,
                        const clang::ASTContext &Context);

/// The place in a file just past the code that starts at \p Begin and whose
/// last token is at \p Last. \p Begin if a macro hides it.
clang::SourceLocation endOf(clang::SourceLocation Begin,
                            clang::SourceLocation Last,
                            const clang::ASTContext &Context);

/// Unlike the source manager's test, this holds across the files of a chain of
/// precompiled ones.
bool comesBefore(clang::SourceLocation A, clang::SourceLocation B,
                 const clang::SourceManager &SM);

/// The macro that is in force at \p Loc, or null.
const clang::MacroInfo *macroAt(const clang::IdentifierInfo &Name,
                                clang::SourceLocation Loc,
                                const clang::Preprocessor &PP);

/// What follows the '#' of a directive, or "".
llvm::StringRef directiveOf(llvm::StringRef Line);
bool hasDirective(llvm::StringRef Text);

} // namespace launchlint

#endif
