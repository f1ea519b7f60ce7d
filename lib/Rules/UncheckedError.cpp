#include "Fix/Guards.h"
#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

/// A run of the launching function in which the next statement is no check.
static const ErrorOutcome *findLateCheck(Inspection &I) {
  for (const auto &[Root, Outcome] : I.errors())
    if (!Outcome.Stack->Caller && none_of(Outcome.Attempts, [&](Location Loc) {
          return I.Site.Written->WithNextStatement.contains(Loc);
        }))
      return &Outcome;
  return nullptr;
}

std::optional<Draft> checkUncheckedError(Inspection &I) {
  const CheckScope Scope = I.options().Scope;
  // The callers of a header's template are in the files that instantiate it.
  if (Scope == CheckScope::Callers && I.Site.In->has(ir::Function::Templated) &&
      !I.Site.Written->At.isInMainFile())
    return std::nullopt;
  const ErrorJudgement &Judged = I.judgeError(Scope == CheckScope::Callers);
  const ErrorOutcome *Shown = Judged.Is == Verdict::Fault ? Judged.Shown
                              : Scope == CheckScope::Statement
                                  ? findLateCheck(I)
                                  : nullptr;
  if (!Shown)
    return std::nullopt;
  Draft Found;
  Found.Forgetful = Judged.Forgetful;
  Found.Stack = Shown->Stack;
  Found.Message = "launch error is never read";
  if (Scope != CheckScope::Callers)
    Found.Message = Scope == CheckScope::Statement
                        ? "launch error is not read by the next statement"
                        : "launch error is not read in this function";
  else if (Shown->ReadAt.isValid())
    Found.Message = "launch error is not read on every path";
  if (!I.Site.setsLastError()) {
    Found.Message += ("; only the result of " + I.Site.api()->Name +
                      "() tells of a rejected launch")
                         .str();
  } else if (Shown->IsBeyondCallers) {
    Found.Message +=
        "; it belongs to the thread that launches, and no other sees it";
  } else if (const ir::Instruction *Sync = Shown->CheckedSync) {
    const StringRef Name = Sync->Callee ? Sync->Callee->apiName() : "call";
    Found.Message +=
        ("; the checked " + Name + "() after it does not see a rejected launch")
            .str();
    Found.Notes.push_back(
        {Sync->At.place(), "this returns " +
                               I.platform().nameOf("cudaSuccess") +
                               " even if the kernel never ran"});
  } else {
    Found.Message +=
        "; if the GPU rejects the launch, the program goes on with stale data";
  }
  if (Shown->TakenAt.isValid())
    Found.Notes.push_back(
        {Shown->TakenAt.place(),
         Shown->IsOverwritten
             ? "this call replaces the error with its own status"
             : "this clears the error, and nothing reports it"});
  if (Shown->ExitAt.isValid())
    Found.Notes.push_back(
        {Shown->ExitAt.place(), "the program ends with success here"});
  const CallStep *Outermost = Shown->Stack;
  while (Outermost->Caller && Outermost->Caller->Caller)
    Outermost = Outermost->Caller;
  if (Outermost->Caller && !Shown->IsBeyondCallers)
    Found.Notes.push_back(
        {Outermost->Loc.place(),
         "'" + Outermost->Caller->Function->outermost().DisplayName.str() +
             "' does not check after this call"});
  if (const ir::Function *Caller =
          Found.Forgetful.empty() ? nullptr : Found.Forgetful.front();
      Caller && Caller->Owner != I.Site.In->Owner)
    Found.Notes.push_back({Caller->At.place(),
                           "'" + Caller->QualifiedName.str() +
                               "' leads to the launch and does not check it"});
  Found.Repair = checkError(I.Site, I.options().ErrorCheckMacro);
  return Found;
}

} // namespace launchlint
