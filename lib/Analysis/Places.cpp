#include "Analysis/Places.h"
#include "Program/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace launchlint {

SourceLocation placeOf(const LaunchSite &Site, const SourceManager &SM) {
  const bool IsWrittenHere =
      SM.getSpellingLoc(Site.Token) == SM.getFileLoc(Site.Token);
  return SM.getFileLoc(IsWrittenHere ? Site.Call->getBeginLoc() : Site.Token);
}

std::string stableNameOf(const FunctionDecl &Function) {
  const FunctionDecl *Named = &Function;
  for (const DeclContext *Scope = Named->getParent(); Scope;
       Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope))
      Named = Outer;
  const auto *Method = dyn_cast<CXXMethodDecl>(Named);
  return Method && Method->getParent()->isLambda()
             ? "(lambda)"
             : qualifiedNameOf(keyOf(*Named)).str();
}

static std::string codeOf(SourceRange Range, const ASTContext &Context) {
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

std::optional<Finding> placeDraft(Draft Found, const Check &Kind,
                                  const LaunchSite &Site,
                                  const FileContext &File) {
  const SourceManager &SM = File.Context.getSourceManager();
  const SourceLocation Launch = placeOf(Site, SM);
  const CallStep *IntoHeader = SM.isInMainFile(Launch) ? nullptr : Found.Stack;
  while (IntoHeader && !(IntoHeader->Caller &&
                         SM.isInMainFile(SM.getFileLoc(IntoHeader->Loc))))
    IntoHeader = IntoHeader->Caller;
  const CallStep *Call = Found.Blamed;
  if (File.Opts.MainFileOnly && !SM.isInMainFile(Launch)) {
    if (!IntoHeader)
      return std::nullopt;
    Call = IntoHeader;
  }

  Finding Placed;
  Placed.Kind = &Kind;
  Placed.Loc = Call ? SM.getFileLoc(Call->Loc) : Launch;
  Placed.Launch = Launch;
  const CallStep *Blamed = Found.Blamed;
  Placed.Id.Loc = Blamed ? SM.getFileLoc(Blamed->Loc) : Launch;
  Placed.Id.Function =
      stableNameOf(Blamed ? *Blamed->Caller->Function : *Site.Function);
  const Expr *Code = Blamed ? Blamed->Code : Site.Call;
  Placed.Id.Code = Code ? codeOf(Code->getSourceRange(), File.Context) : "";
  Placed.Message = std::move(Found.Message);
  Placed.Notes = std::move(Found.Notes);
  Placed.Repair = std::move(Found.Repair);
  Placed.Unless = std::move(Found.Unless);
  for (Note &N : Placed.Notes)
    N.Loc = N.Loc.isValid() ? SM.getFileLoc(N.Loc) : Placed.Loc;

  const SourceLocation LaunchEnd =
      endOf(Launch, Site.Call->getEndLoc(), File.Context);
  Placed.End =
      Call ? endOf(Placed.Loc, Call->Code ? Call->Code->getEndLoc() : Call->Loc,
                   File.Context)
           : LaunchEnd;
  Placed.OtherPlaces = linesAfter(Launch, LaunchEnd, SM);
  if (Call) {
    llvm::append_range(Placed.OtherPlaces,
                       linesAfter(Placed.Loc, Placed.End, SM));
    Placed.OtherPlaces.push_back(Launch);
    Placed.Notes.push_back({Launch, "the launch is here"});
  } else if (IntoHeader) {
    Placed.OtherPlaces.push_back(SM.getFileLoc(IntoHeader->Loc));
  }
  if (!Found.Values.empty())
    Placed.Variants.push_back(
        {std::move(Found.Values), Placed.Message, Placed.Notes});
  return Placed;
}

} // namespace launchlint
