#include "Text/RawTokens.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Lexer.h"
#include "llvm/TargetParser/Triple.h"

using namespace clang;

namespace launchlint {

static const LangOptions &language() {
  static const LangOptions Cuda = [] {
    LangOptions Opts;
    std::vector<std::string> Includes;
    LangOptions::setLangDefaults(Opts, Language::CUDA, llvm::Triple(), Includes,
                                 LangStandard::lang_gnucxx20);
    Opts.CXXOperatorNames = Opts.GNUKeywords = true;
    return Opts;
  }();
  return Cuda;
}

bool isKeyword(StringRef Word) {
  static const IdentifierTable Keywords(language());
  const auto Found = Keywords.find(Word);
  return Found != Keywords.end() &&
         Found->second->getTokenID() != tok::identifier;
}

/// The length of the numbers, each with its comma, with which \p Text starts.
static size_t tableLengthOf(const char *Text) {
  size_t Length = 0;
  for (const char *At = Text;; Length = ++At - Text) {
    while (clang::isWhitespace(*At))
      ++At;
    if (!isDigit(*At))
      return Length;
    while (isPreprocessingNumberBody(*At))
      ++At;
    if (*At != ',')
      return Length;
  }
}

void readRawTokens(const std::string &Text,
                   llvm::function_ref<void(RawTokens)> Directive,
                   llvm::function_ref<void(RawTokens)> Code) {
  std::vector<RawToken> Part;
  bool InDirective = false;
  const auto Finish = [&] {
    if (!Part.empty())
      (InDirective ? Directive : Code)(Part);
    Part.clear();
  };
  Lexer Raw(SourceLocation(), language(), Text.data(), Text.data(),
            Text.data() + Text.size());
  for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);) {
    if (T.isAtStartOfLine() && (InDirective || T.is(tok::hash))) {
      Finish();
      InDirective = T.is(tok::hash);
    }
    const StringRef Spelling(Raw.getBufferLocation() - T.getLength(),
                             T.getLength());
    // A token in the first column of a continued line starts at the backslash.
    Part.push_back({T.needsCleaning() ? Spelling.ltrim("\\\r\n") : Spelling,
                    T.getKind(), T.isAtStartOfLine(), T.hasLeadingSpace()});
    // Some projects hold hundreds of megabytes of tables.
    if (const unsigned At = Raw.getCurrentBufferOffset();
        T.is(tok::comma) && !InDirective)
      if (const size_t Length = tableLengthOf(Text.c_str() + At))
        Raw.seek(At + Length, /*IsAtStartOfLine=*/false);
  }
  Finish();
}

} // namespace launchlint
