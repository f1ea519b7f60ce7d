#include "Rules/Rule.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// The end of the statement that runs next after the launch, or of its own.
static SourceLocation endOfNextStatement(Inspection &I) {
  const ParentMap &Parents = I.Known.Edit.parentsIn(*I.Site.Function);
  const Stmt *S = I.Site.Call;
  for (const Stmt *Parent = nullptr; (Parent = Parents.getParent(S));
       S = Parent) {
    if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(Parent))
      break;
    const auto *Block = dyn_cast<CompoundStmt>(Parent);
    if (!Block)
      continue;
    const auto *Next =
        std::find_if_not(llvm::find(Block->body(), S) + 1, Block->body_end(),
                         llvm::IsaPred<NullStmt>);
    if (Next != Block->body_end() && !isa<BreakStmt>(*Next))
      return (*Next)->getEndLoc();
    if (Next != Block->body_end())
      while (Parents.getParent(Parent) &&
             !isa<SwitchStmt, ForStmt, WhileStmt, DoStmt>(Parent))
        Parent = Parents.getParent(Parent);
  }
  return S->getEndLoc();
}

static bool isCheckedAtOnce(Inspection &I, const ErrorOutcome &Outcome) {
  const SourceManager &SM = I.Known.Shared.Context.getSourceManager();
  const SourceLocation Begin = SM.getExpansionLoc(I.Site.Call->getBeginLoc());
  const SourceLocation End =
      SM.getExpansionRange(endOfNextStatement(I)).getEnd();
  return llvm::any_of(Outcome.Attempts, [&](SourceLocation Loc) {
    return SM.isPointWithin(SM.getExpansionLoc(Loc), Begin, End);
  });
}

std::optional<Fault> checkUncheckedError(Inspection &I) {
  const SourceManager &SM = I.Known.Shared.Context.getSourceManager();
  const CheckScope Scope = I.Known.Shared.Opts.Scope;
  // The callers of a header's template are in the files that instantiate it.
  if (Scope == CheckScope::Callers && I.Site.Function->isTemplated() &&
      !SM.isInMainFile(SM.getFileLoc(I.Site.Token)))
    return std::nullopt;

  Fault Found;
  const ErrorOutcome *Shown = nullptr;
  for (const auto &[Root, Outcome] : I.Known.Explored.Sites[&I.Site].Errors) {
    if (Scope != CheckScope::Callers && Outcome.Stack->Caller)
      continue;
    const bool IsLate =
        Scope == CheckScope::Statement && !isCheckedAtOnce(I, Outcome);
    if (Outcome.Unread.empty() && !IsLate)
      continue;
    Found.Unless.Escapes.push_back(
        {Scope == CheckScope::Callers ? keyOf(*Root) : "",
         IsLate ? UnreadPaths(1) : Outcome.Unread});
    if (!Shown)
      Shown = &Outcome;
  }
  if (!Shown)
    return std::nullopt;

  Found.Stack = Shown->Stack;
  Found.Message = "launch error is never read";
  if (Scope != CheckScope::Callers)
    Found.Message = Scope == CheckScope::Statement
                        ? "launch error is not read by the next statement"
                        : "launch error is not read in this function";
  else if (Shown->ReadAt.isValid())
    Found.Message = "launch error is not read on every path";
  if (const CallExpr *Sync = Shown->CheckedSync) {
    const StringRef Name = apiName(*Sync->getDirectCallee());
    Found.Message +=
        ("; the checked " + Name + "() after it does not see a rejected launch")
            .str();
    Found.Notes.push_back(
        {SM.getFileLoc(Sync->getBeginLoc()),
         "this returns cudaSuccess even if the kernel never ran"});
  } else {
    Found.Message +=
        "; if the GPU rejects the launch, the program goes on with stale data";
  }
  if (Shown->TakenAt.isValid())
    Found.Notes.push_back(
        {SM.getFileLoc(Shown->TakenAt),
         "this clears the error, and its result is not used"});
  const CallStep *Outermost = Shown->Stack;
  while (Outermost->Caller && Outermost->Caller->Caller)
    Outermost = Outermost->Caller;
  if (Outermost->Caller)
    Found.Notes.push_back({SM.getFileLoc(Outermost->Loc),
                           "'" + displayNameOf(*Outermost->Caller->Function) +
                               "' does not check after this call"});
  if (Edits Check = I.Known.Macros.checkAfter(I.Site); !Check.empty())
    Found.Repair =
        Fix{"check the error after the launch", true, std::move(Check)};
  return Found;
}

} // namespace launchlint
