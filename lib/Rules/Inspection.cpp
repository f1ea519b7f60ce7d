#include "Facts/LostSizes.h"
#include "Facts/Story.h"
#include "Rules/Rule.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

std::optional<Draft>
Inspection::search(ArrayRef<Value> Of,
                   llvm::function_ref<std::optional<Draft>()> Judge,
                   llvm::function_ref<bool()> IsHarmless) {
  std::optional<Draft> Found;
  const auto Decide = [&] {
    Found = Judge();
    if (const auto Why =
            Found ? C.findUnevaluated(Asked->isRisk()) : std::nullopt) {
      // Such a size is a run-time value, which only a limit may have to fear.
      if (judgesLimits(Asked->Id) || !C.isChosenAtRunTime())
        suspect(*Why);
      Found.reset();
    }
    return Found.has_value();
  };
  C.split(Of, Decide, IsHarmless);
  return Found;
}

bool Inspection::isCertain(const KernelAccess &A) {
  if (body().isCertain(A))
    return true;
  suspect(UnreadKernelCode);
  return false;
}

void Inspection::suspect(const Loss &Why, StringRef What) {
  if (Why.Kind == Cause::Elsewhere)
    askOtherFilesFor(Why.Detail);
  if (!Suspicion)
    Suspicion = doubtAt(Why, What, context().getSourceManager());
}

bool Inspection::isEnabled(RuleId Id) const {
  return options().Checks.contains(
      allRules()[static_cast<size_t>(Id)].Info.Name);
}

/// Leads outwards from the template in which an argument was used at \p Use.
static void noteInstantiation(const CallStep *Stack, SourceLocation Use,
                              const SourceManager &SM,
                              std::vector<Note> &Notes) {

  const CallStep *Step = Stack;
  while (Step && !SM.getExpansionRange(Step->Function->getSourceRange())
                      .getAsRange()
                      .fullyContains(Use))
    Step = Step->Caller;
  Step = Step ? Step : Stack;
  for (unsigned Level = 0; Step && Step->Function->isTemplateInstantiation() &&
                           Level < limitOf(Tuning::InstantiationNotes);
       Step = Step->Caller, ++Level)
    if (const SourceLocation Loc =
            Step->Caller ? Step->Loc
                         : Step->Function->getPointOfInstantiation();
        Loc.isValid())
      Notes.push_back(
          {SM.getFileLoc(Loc),
           "'" + displayNameOf(*Step->Function) + "' is instantiated here"});
}

Draft Inspection::draft(std::string Message, ArrayRef<Value> Culprits) {

  const SourceManager &SM = context().getSourceManager();
  Draft Found;
  Found.Message = std::move(Message);
  Found.Stack = Launch.Stack;
  auto [Notes, Files, Instantiated] = storyOf(C, Culprits, SM);
  Found.Notes = std::move(Notes);
  if (Instantiated.isValid())
    noteInstantiation(Launch.Stack, Instantiated, SM, Found.Notes);
  std::reverse(Found.Notes.begin(), Found.Notes.end());

  // Of the calls that lead into another file, the outermost that had a hand in
  // the value. A template argument comes from the nearest.
  FileID Inner = SM.getFileID(SM.getFileLoc(Site.Token));
  for (const CallStep *Step : callsAcrossFiles()) {
    if (Inner == SM.getMainFileID())
      break;
    Inner = SM.getFileID(SM.getFileLoc(Step->Loc));
    if (Files.contains(Inner) || (Instantiated.isValid() && !Found.Blamed))
      Found.Blamed = Step;
  }
  return Found;
}

Draft Inspection::fault(std::string Message, ArrayRef<Value> Culprits) {
  std::string When = C.conditionOf(Culprits);
  if (When.empty() && Launch.Imported)
    When = Launch.Imported->When;
  if (!When.empty())
    Message.insert(std::min(Message.rfind("; "), Message.size()), " " + When);
  Draft Found = draft(std::move(Message), Culprits);
  for (const Value &Culprit : Culprits)
    if (const std::optional<uint64_t> Number = C.exact(Culprit))
      Found.Values += (Found.Values.empty() ? "" : ",") +
                      std::to_string(static_cast<int64_t>(*Number));
  return Found;
}

} // namespace launchlint
