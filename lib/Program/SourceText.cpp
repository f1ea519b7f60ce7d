#include "Program/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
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

} // namespace launchlint
