#include "Program/LaunchSite.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/ASTMatchers/ASTMatchers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace launchlint {

std::optional<LaunchForm> launchFormOf(StringRef FunctionName) {
  if (!FunctionName.starts_with("cu"))
    return std::nullopt;
  FunctionName.consume_back("_ptsz");
  return llvm::StringSwitch<std::optional<LaunchForm>>(FunctionName)
      .Cases({"cudaLaunchKernel", "cudaLaunchCooperativeKernel"},
             LaunchForm::Runtime)
      .Cases({"cudaLaunchKernelEx", "cudaLaunchKernelExC"},
             LaunchForm::RuntimeConfig)
      .Cases({"cuLaunchKernel", "cuLaunchCooperativeKernel"},
             LaunchForm::Driver)
      .Case("cuLaunchKernelEx", LaunchForm::DriverConfig)
      .Default(std::nullopt);
}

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
  if (Site.Form == LaunchForm::Runtime || Site.Form == LaunchForm::Driver) {
    const bool IsDriver = Site.Form == LaunchForm::Driver;
    const size_t Axes = IsDriver ? 3 : 1;
    if (Args.size() < 1 + 2 * Axes)
      return false;
    Site.Kernel = Args[0];
    Site.Grid = Args.slice(1, Axes);
    Site.Block = Args.slice(1 + Axes, Axes);
    Site.ArgumentArray = written(Args, IsDriver ? 9 : 3);
    Site.SharedBytes = written(Args, IsDriver ? 7 : 4);
    Site.Stream = written(Args, IsDriver ? 8 : 5);
    return true;
  }
  Site.Config = Args[0];
  Site.Kernel = Args[1];
  if (calleeName(Site.Call->getCallee()) == "cudaLaunchKernelEx")
    Site.Arguments = Args.drop_front(2);
  else
    Site.ArgumentArray = written(Args, 2);
  return true;
}

std::optional<LaunchSite> matchLaunch(const CallExpr &Call,
                                      const FunctionDecl &Function) {
  // Setting up a match costs far more than this test, and few calls pass it.
  const std::optional<LaunchForm> Form =
      launchFormOf(calleeName(Call.getCallee()));
  if (!Form && !isa<CUDAKernelCallExpr>(Call))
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
  Site.Form = Form.value_or(LaunchForm::Chevrons);
  const auto *Chevrons =
      Matches.front().getNodeAs<CUDAKernelCallExpr>("chevrons");
  const bool IsWhole = Chevrons ? Chevrons->getConfig() &&
                                      readChevrons(*Chevrons->getConfig(), Site)
                                : readFunctionCall(Site);
  return IsWhole ? std::optional(Site) : std::nullopt;
}

} // namespace launchlint
