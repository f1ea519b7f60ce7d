#include "Facts/ErrorFlow.h"
#include "Engine/Engine.h"
#include "Engine/TextChecks.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

using ir::Function;
using enum Caller::Way;

bool ErrorFlow::staysUnread(const UnreadPaths &Paths, Search &Own) {
  Doubt Why;
  const Verdict Left = Readers.judge(Paths, Why);
  if (Left == Verdict::Undecided && Own.IsStrict)
    Own.Met = Why;
  return Left == Verdict::Fault || (Left == Verdict::Undecided && Own.IsStrict);
}

/// For a call that no run accounts for. Of several the last is followed by the
/// fewest checks.
bool ErrorFlow::escapesByText(const Caller &Each, const Function &Callee,
                              Search &Own, const Run *Outcome) {
  const SaveAndRestore Unsteered(Own.MayBeSteered, false);
  const ir::TextCall *Last = nullptr;
  for (const ir::TextCall &Call : Each.Function->body()->Calls) {
    const bool IsIt =
        Each.How == Pointer ? Call.Signature == Callee.Prototype->Id
        : Each.Callee       ? Call.Callee == Each.Callee
                            : !Call.Callee && mayBeNamed(Callee, Call.Name);
    if (IsIt && (!Last || Last->End.First.isBefore(Call.End.First)))
      Last = &Call;
  }
  if (!Last && Each.How != Encloses)
    return escapes(*Each.Function, true, Own);
  const PossibleChecks Later = callsAfter(
      Env, *Each.Function, Last ? Last->End.First : Callee.Extent.Last,
      [&](const ir::TextCall &Call) { return &Call == Last; });
  UnreadPaths Unread = Later.unreadPaths();
  if (Later.Reads && Outcome && Outcome->Aborted &&
      Each.Function->body()->isUsable())
    Unread = {{Env.intern(
        {.Unsure = doubtOf(
             {Outcome->Aborted->Kind, Outcome->Aborted->Detail, nullptr},
             "whether every path reads the error")})}};
  return staysUnread(Unread, Own) && escapes(*Each.Function, true, Own);
}

/// Whether the caller's arguments lead past the launch.
bool ErrorFlow::avoids(const Caller &Each, const Function &Callee,
                       const Search &Own) {
  const Run &Outcome = All.through(*Each.Function, Callee).Outcome;
  const auto HasGaps = [](const Function *Body) {
    return Body->has(Function::HasGaps);
  };
  return !Outcome.Aborted && Outcome.NotFollowed.empty() &&
         !HasGaps(Each.Function) && none_of(Outcome.Followed, HasGaps) &&
         Outcome.Followed.contains(&Callee) &&
         !is_contained(
             map_range(Outcome.Launches, std::mem_fn(&LaunchState::Site)),
             Own.Site) &&
         none_of(Own.Chain, [&](const Function *Below) {
           return Outcome.Relayed.contains(Below);
         });
}

/// In a library only the checks are run, and the callee is not entered.
const Run &ErrorFlow::runOf(const Function &Caller, const Function &Callee) {
  if (All.isWholeProgram())
    return All.through(Caller, Callee).Outcome;
  const auto [Slot, IsNew] = Slices.try_emplace({&Caller, &Callee});
  if (!IsNew)
    return Slot->second;
  const Interest Nothing;
  Route Towards;
  Towards.MayRead = std::bind_front(&ErrorReaders::mayRead, &Readers);
  Towards.add(Callee, {&Nothing, /*IsAlwaysEntered=*/false});
  Towards.addLambdasAround(Caller);
  return Slot->second = runFunction(Env, Caller.outermost(),
                                    {.Steps = stepsFor(Caller.outermost()) +
                                              limitOf(Tuning::EntrySteps),
                                     .Towards = &Towards,
                                     .IsSliced = true});
}

bool ErrorFlow::escapesThrough(const Caller &Each, const Function &Callee,
                               Search &Own) {
  if (Each.How != Direct && Each.How != Virtual)
    return escapesByText(Each, Callee, Own, nullptr);
  if (Readers.mustReadAfter(*Each.Function, *Each.Callee))
    return false;
  const SaveAndRestore Steered(
      Own.MayBeSteered, Own.MayBeSteered && !All.isWholeProgram() &&
                            All.maySpell(Each, Callee, /*OrSteers=*/true));
  if (Own.MayBeSteered && avoids(Each, Callee, Own))
    return false;
  if (!All.isWholeProgram() &&
      !Readers.mayReadAfter(*Each.Function, *Each.Callee))
    return escapes(*Each.Function, true, Own);
  const Function &Root = Each.Function->outermost();
  const Run &Outcome = runOf(*Each.Function, Callee);
  bool IsSeen = false, Returns = false;
  for (const ErrorOutcome &Error : Outcome.Errors) {
    if (Error.Site ? Error.Site != Own.Site
                   : !is_contained(Own.Chain, Error.Callee))
      continue;
    IsSeen = true;
    if (staysUnread(Error.UnreadAtExit, Own) ||
        (Error.IsBeyondCallers && staysUnread(Error.Unread, Own))) {
      Own.Chain.push_back(&Root);
      return true;
    }
    Returns = Returns || staysUnread(Error.Unread, Own);
  }
  // The call may also be made with arguments that skip the launch.
  const bool IsRunOut = !Outcome.Aborted &&
                        Outcome.Followed.contains(&Callee) && !Own.HasTextStep;
  if ((!IsSeen && !IsRunOut) || (!Returns && Outcome.HasCutLoops))
    return escapesByText(Each, Callee, Own, &Outcome);
  return Returns && escapes(Root, false, Own);
}

/// Whether an error that the function leaves is never read. If \p IsFromText,
/// no run of the function has seen that error.
bool ErrorFlow::escapes(const Function &Callee, bool IsFromText, Search &Own) {
  if (!Own.Seen.insert(&Callee).second ||
      (Env.Opts.CallersCheck &&
       Env.Opts.CallersCheck(Callee.At.place().File,
                             Callee.outermost().QualifiedName)))
    return false;
  Own.Chain.push_back(&Callee);
  const SaveAndRestore ByText(Own.HasTextStep, Own.HasTextStep || IsFromText);
  // The file's own runs have gone through these calls.
  const bool IsFollowed =
      Callee.Owner == &Env.Linked.Home && Explored.Followed.contains(&Callee);
  const bool IsCovered = Callee.Owner == &Env.Linked.Home &&
                         Callee.does(ir::Launches) && !Own.HasTextStep &&
                         !Explored.NotFollowed.contains(&Callee);
  const bool HasCopies = !Callee.has(Function::Open);
  bool HasCallers = IsFollowed, Escapes = false;
  std::vector<Caller> Later;
  const auto IsAnother = [&](const Function &Other) {
    return Other.QualifiedName != Callee.QualifiedName;
  };
  const auto IsAmbiguous = [&](const Caller &Each) {
    return Each.How == Unresolved &&
           any_of(Each.Function->Names.Unresolved, [&](StringRef Name) {
             return mayBeNamed(Callee, Name) &&
                    any_of(make_pointee_range(
                               Env.Linked
                                   .definitionsOf(Name, *Each.Function->Owner,
                                                  IsAnother)
                                   .Bodies),
                           IsAnother);
           });
  };
  std::set<Place> UsedWrappers;
  const auto Visit = [&](const Caller &Each) {
    if (Each.How == Unused || IsAmbiguous(Each)) {
      Later.push_back(Each);
      return false;
    }
    HasCallers = true;
    if (!Each.Function->At.isInMainFile())
      UsedWrappers.insert(Each.Function->At.place());
    const bool IsOwn = Each.Function->Owner == Callee.Owner;
    if (Each.How != Sibling &&
        !(IsOwn && IsCovered &&
          (Each.How == Direct || (Each.How == Encloses && IsFollowed))))
      Escapes = escapesThrough(Each, Callee, Own);
    // Another file's copy is judged there.
    return Escapes || (HasCopies && !IsOwn);
  };
  if (HasCopies && Callee.has(Function::HasCallers))
    any_of(std::vector(Env.Linked.knownCallersOf(Callee).Found), Visit);
  else if (!Callee.has(Function::Bound))
    Env.Linked.anyCaller(Callee, Visit);
  // If it has no other caller, the error is unread whichever function is meant.
  const bool HasSureCallers = HasCallers;
  for (const Caller &Each : Later) {
    const bool IsDoubtful = Each.How == Unresolved && HasSureCallers;
    HasCallers = true;
    if (Escapes || (IsDoubtful && !Own.IsStrict) ||
        UsedWrappers.contains(Each.Function->At.place()))
      continue;
    Escapes = escapesByText(Each, Callee, Own, nullptr);
    if (Escapes && IsDoubtful)
      Own.Met = {Doubt::Cause::Unparsed,
                 ("a call of '" + Callee.identifier() + "' in '" +
                  Each.Function->QualifiedName +
                  "' did not resolve, and may lead to the launch")
                     .str()};
  }
  const CallerSearch &Found = Env.Linked.knownCallersOf(Callee);
  if (Escapes || Found.IsBound || (!Found.Unknown && !HasCallers))
    return true;
  if (Found.Unknown && Own.IsStrict) {
    Own.Met = Found.Unknown;
    return true;
  }
  Own.Chain.pop_back();
  return false;
}

const ErrorJudgement &ErrorFlow::judge(const ir::Site &Site, bool AsksCallers) {
  const auto [Slot, IsNew] = Judged.try_emplace({&Site, AsksCallers});
  ErrorJudgement &Result = Slot->second;
  for (const bool IsStrict : {false, true}) {
    Search Own{&Site, IsStrict};
    for (const auto &[Root, Outcome] :
         Explored.Sites.find(&Site)->second.Errors) {
      if (!IsNew || Result.Is != Verdict::Fine)
        return Result;
      Own.MayBeSteered = !Outcome.IsFromText;
      if (!AsksCallers && Outcome.Stack->Caller)
        continue;
      bool Stands = staysUnread(Outcome.UnreadAtExit, Own);
      if (!Stands && staysUnread(Outcome.Unread, Own)) {
        Stands = !AsksCallers || Outcome.IsBeyondCallers ||
                 escapes(*Root, Outcome.IsFromText, Own);
        if (AsksCallers && !IsStrict && !Outcome.IsBeyondCallers &&
            !Root->has(Function::HasCallers))
          Returns.insert(
              {Root->At.place().File, Root->QualifiedName.str(), !Stands});
      }
      if (Stands)
        Result = {IsStrict ? Verdict::Undecided : Verdict::Fault,
                  IsStrict ? Own.Met : Doubt(),
                  &Outcome,
                  {Own.Chain.rbegin(), Own.Chain.rend()}};
    }
  }
  return Result;
}

bool ErrorFlow::hasUnguardedCaller(const Function &Start) {
  SetVector<const Function *> Reached;
  Reached.insert(&Start);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const CallerSearch &Found = Env.Linked.allCallersOf(*Reached[Next]);
    if (Found.IsBound || (Found.Found.empty() && !Found.Unknown))
      return true;
    for (const Caller &Each : std::vector(Found.Found))
      if (const Function &Outer = Each.Function->outermost();
          Each.How != Sibling && !Outer.does(ir::SetsDevice) &&
          !Outer.has(Function::AutogradBackward))
        Reached.insert(Each.Function);
  }
  return false;
}

void ErrorFlow::addTo(Report &Result) const {
  Result.UnreadReturns.assign(Returns.begin(), Returns.end());
  Result.CheckFunctions.assign(Readers.checkFunctions().begin(),
                               Readers.checkFunctions().end());
}

} // namespace launchlint
