#include "Syntax/Choices.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// The body of `do { ... } while (0)`, or null.
static const Stmt *bodyRunOnce(const Stmt &Code) {
  const auto *Loop = dyn_cast<DoStmt>(&Code);
  const Expr *Test = Loop ? Loop->getCond()->IgnoreParenImpCasts() : nullptr;
  const auto *Number = dyn_cast_or_null<IntegerLiteral>(Test);
  const auto *Flag = dyn_cast_or_null<CXXBoolLiteralExpr>(Test);
  return (Number && Number->getValue().isZero()) || (Flag && !Flag->getValue())
             ? Loop->getBody()
             : nullptr;
}

/// The statements that run in turn, without their blocks and labels.
static void flatten(const Stmt *Code, SmallVectorImpl<const Stmt *> &Into) {
  while (const auto *Label = dyn_cast_or_null<SwitchCase>(Code))
    Code = Label->getSubStmt();
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Code))
    for (const Stmt *Each : Block->body())
      flatten(Each, Into);
  else if (Code && !isa<NullStmt>(Code))
    Into.push_back(Code);
}

/// The statements that run last on some way through \p Choice.
static SmallVector<const Stmt *> lastStatementsOf(const Stmt &Choice) {
  SmallVector<const Stmt *> Last, Work{&Choice};
  while (!Work.empty()) {
    SmallVector<const Stmt *> Steps;
    flatten(Work.pop_back_val(), Steps);
    if (Steps.empty())
      continue;
    const Stmt *Code = Steps.back();
    if (const auto *If = dyn_cast<IfStmt>(Code)) {
      Work.append({If->getThen(), If->getElse()});
    } else if (const Stmt *Body = bodyRunOnce(*Code)) {
      Work.push_back(Body);
    } else if (const auto *Switch = dyn_cast<SwitchStmt>(Code)) {
      Steps.clear();
      flatten(Switch->getBody(), Steps);
      for (const auto [Index, Step] : llvm::enumerate(Steps))
        if (Index + 1 == Steps.size() || isa<BreakStmt>(Steps[Index + 1]))
          Work.push_back(Step);
    } else {
      const auto *Value = dyn_cast<Expr>(Code);
      Last.push_back(Value ? Value->IgnoreImplicit()->IgnoreParens() : Code);
    }
  }
  return Last;
}

/// Whether it jumps, or looks like a complaint: a macro, or a library's call.
static bool givesUp(const Stmt &Code, const FileScan &Scan,
                    const SourceManager &SM) {
  const auto *Call = dyn_cast<CallExpr>(&Code);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, CXXThrowExpr>(
             Code) ||
         (Callee && (Callee->isNoReturn() || Scan.isSystem(Callee))) ||
         SM.getSpellingLoc(Code.getBeginLoc()) !=
             SM.getFileLoc(Code.getBeginLoc());
}

SmallVector<const LaunchSite *> launchesEnding(const Stmt &Choice,
                                               const FileScan &Scan,
                                               const SourceManager &SM) {
  SmallVector<const LaunchSite *> Launches;
  for (const Stmt *Last : lastStatementsOf(Choice))
    if (const LaunchSite *Launch = Scan.siteOf(Last))
      Launches.push_back(Launch);
    else if (!givesUp(*Last, Scan, SM))
      return {};
  return Launches;
}

} // namespace launchlint
