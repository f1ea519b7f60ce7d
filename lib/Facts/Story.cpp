#include "Facts/Story.h"
#include "Program/Types.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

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

Story storyOf(Case &C, ArrayRef<Value> Values, const SourceManager &SM) {
  Story Told;
  llvm::DenseSet<std::pair<SourceLocation, const NamedDecl *>> Noted;
  std::set<Place> NotedElsewhere;
  for (const Value &Whole : llvm::reverse(Values))
    forEachStep(C, Whole, [&](Value Part) {
      const Trace &Why = *Part.Why;
      const SourceLocation Loc = SM.getFileLoc(Why.Loc);
      if (Why.Kind == Step::Instantiated)
        Told.Instantiated = Loc;
      if (Whole.T->isConstant() && Whole.T->Number == 1 && Values.size() > 1)
        return;
      if (Why.Told && NotedElsewhere.insert(Why.Told->At).second)
        Told.Notes.push_back({{}, Why.Told->Text, Why.Told->At});
      if (Loc.isInvalid() || SM.isInSystemHeader(Loc))
        return;
      Told.Files.insert(SM.getFileID(Loc));
      if (std::string Text = noteFor(Why, C(Part));
          !Text.empty() && Noted.insert({Loc, Why.Name}).second)
        Told.Notes.push_back({Loc, std::move(Text)});
    });
  constexpr size_t Half = limitOf(Tuning::Notes) / 2;
  if (Told.Notes.size() > 2 * Half)
    Told.Notes.erase(Told.Notes.begin() + Half, Told.Notes.end() - Half);
  return Told;
}

} // namespace launchlint
