#include "Rules/Rule.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

static bool isCheckedAtOnce(Inspection &I, const ErrorOutcome &Outcome) {
  const SourceManager &SM = I.context().getSourceManager();
  const SourceLocation Begin = SM.getExpansionLoc(I.Site.Call->getBeginLoc());
  const SourceLocation End =
      SM.getExpansionRange(I.syntax().endOfNextStatement(I.Site)).getEnd();
  return llvm::any_of(Outcome.Attempts, [&](SourceLocation Loc) {
    return SM.isPointWithin(SM.getExpansionLoc(Loc), Begin, End);
  });
}

std::optional<Draft> checkUncheckedError(Inspection &I) {
  const SourceManager &SM = I.context().getSourceManager();
  const CheckScope Scope = I.options().Scope;
  // The callers of a header's template are in the files that instantiate it.
  if (Scope == CheckScope::Callers && I.Site.Function->isTemplated() &&
      !SM.isInMainFile(SM.getFileLoc(I.Site.Token)))
    return std::nullopt;

  Draft Found;
  const ErrorOutcome *Shown = nullptr;
  for (const auto &[Root, Outcome] : I.errors()) {
    if (Scope != CheckScope::Callers && Outcome.Stack->Caller)
      continue;
    const bool IsLate =
        Scope == CheckScope::Statement && !isCheckedAtOnce(I, Outcome);
    if (Outcome.Unread.empty() && Outcome.UnreadAtExit.empty() && !IsLate)
      continue;
    if (!Outcome.UnreadAtExit.empty())
      Found.Unless.Escapes.push_back({"", Outcome.UnreadAtExit});
    Found.Unless.Escapes.push_back(
        {Scope == CheckScope::Callers && !Outcome.IsBeyondCallers ? keyOf(*Root)
                                                                  : "",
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
  if (!I.Site.setsLastError()) {
    Found.Message += ("; only the result of " + I.Site.Api->Name +
                      "() tells of a rejected launch")
                         .str();
  } else if (Shown->IsBeyondCallers) {
    Found.Message +=
        "; it belongs to the thread that launches, and no other sees it";
  } else if (const CallExpr *Sync = Shown->CheckedSync) {
    const StringRef Name = apiName(*Sync->getDirectCallee());
    Found.Message +=
        ("; the checked " + Name + "() after it does not see a rejected launch")
            .str();
    Found.Notes.push_back({SM.getFileLoc(Sync->getBeginLoc()),
                           "this returns " +
                               platformName("cudaSuccess", I.context()) +
                               " even if the kernel never ran"});
  } else {
    Found.Message +=
        "; if the GPU rejects the launch, the program goes on with stale data";
  }
  if (Shown->TakenAt.isValid())
    Found.Notes.push_back(
        {SM.getFileLoc(Shown->TakenAt),
         Shown->IsOverwritten
             ? "this call replaces the error with its own status"
             : "this clears the error, and nothing reports it"});
  if (Shown->ExitAt.isValid())
    Found.Notes.push_back(
        {SM.getFileLoc(Shown->ExitAt), "the program ends with success here"});
  const CallStep *Outermost = Shown->Stack;
  while (Outermost->Caller && Outermost->Caller->Caller)
    Outermost = Outermost->Caller;
  if (Outermost->Caller && !Shown->IsBeyondCallers)
    Found.Notes.push_back({SM.getFileLoc(Outermost->Loc),
                           "'" + displayNameOf(*Outermost->Caller->Function) +
                               "' does not check after this call"});
  if (Edits Check = I.errorCheck(); !Check.empty())
    Found.Repair =
        Fix{I.Site.setsLastError() ? "check the error after the launch"
                                   : "check the launch's result",
            true, std::move(Check)};
  return Found;
}

} // namespace launchlint
