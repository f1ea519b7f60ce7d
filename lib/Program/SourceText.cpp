#include "Program/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

StringRef textOf(SourceRange Range, const ASTContext &Context) {
  return Lexer::getSourceText(CharSourceRange::getTokenRange(Range),
                              Context.getSourceManager(),
                              Context.getLangOpts());
}

std::vector<Token> tokensOf(SourceRange Range, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  if (Range.isInvalid())
    return {};
  const CharSourceRange Expanded = SM.getExpansionRange(Range);
  const auto [File, Begin] = SM.getDecomposedLoc(Expanded.getBegin());
  const auto [EndFile, End] = SM.getDecomposedLoc(Expanded.getEnd());
  const std::optional<StringRef> Text = SM.getBufferDataOrNone(File);
  if (File != EndFile || !Text)
    return {};
  Lexer Raw(SM.getLocForStartOfFile(File), Context.getLangOpts(), Text->begin(),
            Text->begin() + Begin, Text->end());
  std::vector<Token> Tokens;
  for (Token T; Raw.LexFromRawLexer(T),
                T.isNot(tok::eof) && SM.getFileOffset(T.getLocation()) <= End;)
    Tokens.push_back(T);
  return Tokens;
}

/// What follows the '#' of a directive, or "".
static StringRef directiveOf(StringRef Line) {
  Line = Line.ltrim();
  return Line.consume_front("#") ? Line.ltrim() : "";
}

bool isArchSpecific(SourceLocation Loc, const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  const StringRef Before =
      SM.getBufferDataOrNone(File).value_or("").take_front(Offset);
  if (!Before.contains("__CUDA_ARCH__"))
    return false;
  SmallVector<bool> Open;
  for (const StringRef Line : llvm::split(Before, '\n')) {
    const StringRef Directive = directiveOf(Line);
    if (Directive.starts_with("if"))
      Open.push_back(Directive.contains("__CUDA_ARCH__"));
    else if (Directive.starts_with("elif") && !Open.empty())
      Open.back() |= Directive.contains("__CUDA_ARCH__");
    else if (Directive.starts_with("endif") && !Open.empty())
      Open.pop_back();
  }
  return llvm::is_contained(Open, true);
}

bool hasConditionalCode(SourceRange Range, const ASTContext &Context) {
  const StringRef Text = textOf(Range, Context);
  for (size_t At = Text.find('#'); At != StringRef::npos;
       At = Text.find('#', At + 1))
    if (directiveOf(Text.drop_front(At)).starts_with("if"))
      return true;
  return false;
}

SourceLocation endOf(SourceLocation Begin, SourceLocation Last,
                     const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  while (Last.isMacroID())
    Last = SM.isMacroArgExpansion(Last)
               ? SM.getImmediateSpellingLoc(Last)
               : SM.getImmediateExpansionRange(Last).getEnd();
  return Last.isValid() && SM.isWrittenInSameFile(Begin, Last) && Begin <= Last
             ? Lexer::getLocForEndOfToken(Last, 0, SM, Context.getLangOpts())
             : Begin;
}

std::vector<SourceLocation> linesAfter(SourceLocation Begin, SourceLocation End,
                                       const SourceManager &SM) {
  std::vector<SourceLocation> Starts;
  const FileID File = SM.getFileID(Begin);
  for (unsigned Line = SM.getSpellingLineNumber(Begin);
       Line < SM.getSpellingLineNumber(End); ++Line)
    Starts.push_back(SM.translateLineCol(File, Line + 1, 1));
  return Starts;
}

SmallVector<size_t> branchesAround(SourceLocation Loc,
                                   const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  const StringRef Before = SM.getBufferData(File).take_front(Offset);
  SmallVector<size_t> Open;
  for (size_t At = Before.find('#'); At != StringRef::npos;
       At = Before.find('#', At + 1)) {
    const StringRef Directive = directiveOf(
        Before.slice(Before.rfind('\n', At) + 1, Before.find('\n', At)));
    if (!Open.empty() &&
        (Directive.starts_with("el") || Directive.starts_with("endif")))
      Open.pop_back();
    if (Directive.starts_with("if") || Directive.starts_with("el"))
      Open.push_back(At);
    At = std::min(Before.find('\n', At), Before.size());
  }
  return Open;
}

bool comesBefore(SourceLocation A, SourceLocation B, const SourceManager &SM) {
  if (A == B)
    return false;
  if (!SM.isLoadedSourceLocation(A) || !SM.isLoadedSourceLocation(B))
    return SM.isBeforeInTranslationUnit(A, B);
  auto First = SM.getDecomposedLoc(A);
  auto Second = SM.getDecomposedLoc(B);
  // Each precompiled file is loaded below the one that it rests on.
  const bool IsLoadedEarlier = Second.first < First.first;
  const auto [AreTogether, IsBefore] =
      SM.isInTheSameTranslationUnit(First, Second);
  return AreTogether ? IsBefore : IsLoadedEarlier;
}

const MacroInfo *macroAt(const IdentifierInfo &Name, SourceLocation Loc,
                         const Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  const MacroDirective *Step = PP.getLocalMacroDirectiveHistory(&Name);
  while (Step && Step->getLocation().isValid() &&
         !comesBefore(Step->getLocation(), Loc, SM))
    Step = Step->getPrevious();
  return Step && Step->isDefined() ? Step->getMacroInfo() : nullptr;
}

bool hasDirective(StringRef Text) {
  return llvm::any_of(llvm::split(Text, '\n'), [](StringRef Line) {
    return !directiveOf(Line).empty();
  });
}

} // namespace launchlint
