#include "Rules/Rule.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

std::optional<Draft>
Inspection::search(ArrayRef<Value> Of,
                   llvm::function_ref<std::optional<Draft>()> Judge,
                   llvm::function_ref<bool()> IsHarmless) {
  std::optional<Draft> Found;
  C.split(Of, [&] { return (Found = Judge()).has_value(); }, IsHarmless);
  return Found;
}

bool Inspection::isEnabled(RuleId Id) const {
  return options().Checks.contains(
      allRules()[static_cast<size_t>(Id)].Info.Name);
}

/// The note for one step of a trace, or "" if it needs none.
static std::string noteFor(const Trace &Why, const Term *Result) {
  if (!Why.Name || !Why.Name->getDeclName().isIdentifier() ||
      Why.Name->getName().empty())
    return "";
  const std::string Name = "'" + Why.Name->getNameAsString() + "'";
  const auto *Variable = dyn_cast<ValueDecl>(Why.Name);
  const bool IsShape =
      Variable && isDim3(Variable->getType().getNonReferenceType());
  const std::string Number =
      Result->isConstant() && !IsShape ? describe(Result) : "";
  if (Why.Kind == Step::Passed)
    return (Number.empty() ? "the value" : Number) + " is passed as " + Name +
           " here";
  if (Why.Kind == Step::Returned)
    return Name + " returns " + (Number.empty() ? "the value" : Number) +
           " here";
  if (isa<ParmVarDecl>(Why.Name) && Why.Loc == Why.Name->getLocation())
    return Name + " comes from the caller";
  if (isa<FunctionDecl>(Why.Name))
    return "the kernel's limit is set" +
           (Number.empty() ? "" : " to " + Number) + " here";
  return Name + " is set" + (Number.empty() ? "" : " to " + Number) + " here";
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
  constexpr size_t MostNotes = limitOf(Tuning::Notes);
  const SourceManager &SM = context().getSourceManager();
  Draft Found;
  Found.Message = std::move(Message);
  Found.Stack = Launch.Stack;
  llvm::SmallDenseSet<FileID> Files;
  llvm::DenseSet<std::pair<SourceLocation, const NamedDecl *>> Noted;
  SourceLocation Instantiated;
  for (const Value &Culprit : llvm::reverse(Culprits))
    forEachStep(C, Culprit, [&](Value Part) {
      const Trace &Why = *Part.Why;
      const SourceLocation Loc = SM.getFileLoc(Why.Loc);
      if (Why.Kind == Step::Instantiated)
        Instantiated = Loc;
      const Term *Result = C(Part);
      if (Loc.isInvalid() || SM.isInSystemHeader(Loc) ||
          (Culprit.T->isConstant() && Culprit.T->Number == 1 &&
           Culprits.size() > 1))
        return;
      Files.insert(SM.getFileID(Loc));
      if (std::string Text = noteFor(Why, Result);
          !Text.empty() && Noted.insert({Loc, Why.Name}).second)
        Found.Notes.push_back({Loc, std::move(Text)});
    });
  // The origin and the last steps say most.
  if (Found.Notes.size() > MostNotes)
    Found.Notes.erase(Found.Notes.begin() + MostNotes / 2,
                      Found.Notes.end() - MostNotes / 2);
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

} // namespace launchlint
