#include "Frontend/RawTokens.h"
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
  }
  Finish();
}

} // namespace launchlint
