#include "Syntax/SourceText.h"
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

std::optional<CharSourceRange> editableRangeOf(SourceRange Range,
                                               const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  const CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, Context.getLangOpts());
  if (InFile.isInvalid() || SM.isInSystemHeader(InFile.getBegin()) ||
      !SM.getFileEntryRefForID(SM.getFileID(InFile.getBegin())))
    return std::nullopt;
  return InFile;
}

std::string codeOf(SourceRange Range, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  const CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, Context.getLangOpts());
  if (InFile.isValid())
    Range = {InFile.getBegin(), InFile.getEnd().getLocWithOffset(-1)};
  std::string Code;
  for (const Token &T : tokensOf(Range, Context))
    Code += Lexer::getSpelling(T, SM, Context.getLangOpts());
  return Code;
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

StringRef directiveOf(StringRef Line) {
  Line = Line.ltrim();
  return Line.consume_front("#") ? Line.ltrim() : "";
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
