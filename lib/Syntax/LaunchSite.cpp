#include "Syntax/LaunchSite.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/ASTMatchers/ASTMatchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace launchlint {

StringRef calleeName(const Expr *Callee) {
  Callee = Callee ? Callee->IgnoreParenImpCasts() : nullptr;
  DeclarationName Name;
  if (const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Callee))
    Name = Reference->getDecl()->getDeclName();
  else if (const auto *Overloads = dyn_cast_or_null<OverloadExpr>(Callee))
    Name = Overloads->getName();
  else if (const auto *Method = dyn_cast_or_null<MemberExpr>(Callee))
    Name = Method->getMemberDecl()->getDeclName();
  else if (const auto *Dependent =
               dyn_cast_or_null<CXXDependentScopeMemberExpr>(Callee))
    Name = Dependent->getMember();
  const IdentifierInfo *Identifier = Name.getAsIdentifierInfo();
  return Identifier ? Identifier->getName() : "";
}

const Expr *LaunchSite::lastSetting() const {
  if (Stream)
    return Stream;
  if (SharedBytes)
    return SharedBytes;
  return Block.empty() ? nullptr : Block.back();
}

static ArrayRef<const Expr *> argumentsOf(const CallExpr &Call) {
  return {Call.getArgs(), Call.getNumArgs()};
}

static const Expr *written(ArrayRef<const Expr *> Arguments, size_t Index) {
  return Index < Arguments.size() && !isa<CXXDefaultArgExpr>(Arguments[Index])
             ? Arguments[Index]
             : nullptr;
}

static bool readChevrons(const CallExpr &Config, LaunchSite &Site) {
  ArrayRef<const Expr *> Settings = argumentsOf(Config);
  // In device code Clang puts a kernel and a parameter buffer first.
  if (calleeName(Config.getCallee()).starts_with("cudaLaunchDevice"))
    Settings = Settings.drop_front(std::min<size_t>(2, Settings.size()));
  if (Settings.size() < 2)
    return false;
  Site.Token = Config.getCallee()->getBeginLoc();
  Site.Kernel = Site.Call->getCallee();
  Site.Grid = Settings.slice(0, 1);
  Site.Block = Settings.slice(1, 1);
  Site.SharedBytes = written(Settings, 2);
  Site.Stream = written(Settings, 3);
  Site.Arguments = argumentsOf(*Site.Call);
  return true;
}

static bool readFunctionCall(LaunchSite &Site) {
  const ArrayRef<const Expr *> Args = argumentsOf(*Site.Call);
  Site.Token = Site.Call->getCallee()->IgnoreParenImpCasts()->getExprLoc();
  const LaunchLayout &Layout = Site.Api->Layout;
  if (Layout.Config < Args.size()) {
    Site.Config = Args[Layout.Config];
  } else if (!Layout.Fields &&
             Args.size() >= Layout.Block + Layout.ArgumentsPerShape) {
    Site.Grid = Args.slice(Layout.Grid, Layout.ArgumentsPerShape);
    Site.Block = Args.slice(Layout.Block, Layout.ArgumentsPerShape);
  } else {
    return false;
  }
  Site.Kernel = Site.isGraphNode() ? Site.Config : Args[Layout.Kernel];
  Site.SharedBytes = written(Args, Layout.SharedBytes);
  Site.Stream = written(Args, Layout.Stream);
  Site.ArgumentArray = written(Args, Layout.ArgumentArray);
  if (Layout.FirstArgument != LaunchLayout::Absent)
    Site.Arguments = Args.drop_front(Layout.FirstArgument);
  return true;
}

bool configuresLaunch(const CallExpr &Call) {
  return hasRole(calleeName(Call.getCallee()), CallRole::ConfigureLaunch);
}

std::optional<LaunchSite> matchLaunch(const CallExpr &Call,
                                      const FunctionDecl &Function) {
  // Setting up a match costs far more than this test, and few calls pass it.
  const RuntimeCall *Api = findLaunchCall(calleeName(Call.getCallee()));
  if (!Api && !isa<CUDAKernelCallExpr>(Call))
    return std::nullopt;

  // A function of the project's own that borrows the name is followed like any
  // other; a pointer of that name comes from loading the driver at run time.
  static const StatementMatcher Launch = traverse(
      TK_AsIs,
      callExpr(anyOf(cudaKernelCallExpr().bind("chevrons"),
                     callExpr(argumentCountAtLeast(2),
                              unless(callee(functionDecl(
                                  isDefinition(),
                                  unless(isExpansionInSystemHeader()))))))));
  const auto Matches = match(Launch, Call, Function.getASTContext());
  if (Matches.empty())
    return std::nullopt;

  LaunchSite Site;
  Site.Call = &Call;
  Site.Function = &Function;
  Site.Api = isa<CUDAKernelCallExpr>(Call) ? nullptr : Api;
  const auto *Chevrons =
      Matches.front().getNodeAs<CUDAKernelCallExpr>("chevrons");
  const bool IsWhole = Chevrons ? Chevrons->getConfig() &&
                                      readChevrons(*Chevrons->getConfig(), Site)
                                : readFunctionCall(Site);
  return IsWhole ? std::optional(Site) : std::nullopt;
}

} // namespace launchlint
