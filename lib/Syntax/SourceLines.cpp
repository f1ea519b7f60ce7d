#include "Syntax/SourceLines.h"
#include "Syntax/SourceText.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

ArrayRef<SourceLine> SourceLines::of(FileID File) {
  const SourceManager &SM = Context.getSourceManager();
  const auto [Slot, IsNew] = ByFile.try_emplace(File);
  std::vector<SourceLine> &Lines = Slot->second;
  if (!IsNew)
    return Lines;
  for (const Token &T :
       tokensOf({SM.getLocForStartOfFile(File), SM.getLocForEndOfFile(File)},
                Context)) {
    if (Lines.empty() || T.isAtStartOfLine())
      Lines.emplace_back();
    Lines.back().Tokens.push_back(T);
  }
  SourceLine Now;
  int Depth = 0;
  for (const auto [Index, Line] : llvm::enumerate(Lines)) {
    std::tie(Line.Branches, Line.IsAtFileScope) =
        std::tie(Now.Branches, Now.IsAtFileScope);
    if (!Now.Branches.empty() &&
        (Line.startsOtherBranch() || Line.directive() == "endif"))
      Now.Branches.pop_back();
    if (Line.opensConditional() || Line.startsOtherBranch())
      Now.Branches.push_back(Index);
    if (Line.isDirective()) {
      Directives[File].push_back(Index);
      continue;
    }
    for (const Token &T : Line.Tokens)
      Depth += static_cast<int>(T.is(tok::l_brace)) -
               static_cast<int>(T.is(tok::r_brace));
    Now.IsAtFileScope =
        Depth == 0 && Line.Tokens.back().isOneOf(tok::semi, tok::r_brace);
  }
  return Lines;
}

ArrayRef<SourceLine> SourceLines::upTo(SourceLocation End) {
  const ArrayRef<SourceLine> Lines =
      of(Context.getSourceManager().getFileID(End));
  return {Lines.begin(),
          llvm::partition_point(Lines, [&](const SourceLine &Line) {
            return Line.Tokens.front().getLocation() <= End;
          })};
}

ArrayRef<size_t> SourceLines::directivesUpTo(SourceLocation End) {
  const size_t Count = upTo(End).size();
  const std::vector<size_t> &All =
      Directives[Context.getSourceManager().getFileID(End)];
  return ArrayRef(All).take_front(llvm::lower_bound(All, Count) - All.begin());
}

} // namespace launchlint
