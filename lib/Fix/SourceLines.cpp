#include "Fix/SourceLines.h"
#include "Program/SourceText.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

std::vector<SourceLine> linesUpTo(SourceLocation End,
                                  const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  std::vector<SourceLine> Lines;
  for (const Token &T :
       tokensOf({SM.getLocForStartOfFile(SM.getFileID(End)), End}, Context)) {
    if (Lines.empty() || T.isAtStartOfLine())
      Lines.emplace_back();
    Lines.back().Tokens.push_back(T);
  }
  return Lines;
}

} // namespace launchlint
