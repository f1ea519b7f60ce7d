#include "Facts/Notes.h"
#include "Facts/Origin.h"

using namespace llvm;

namespace launchlint {

/// The note for one step of a trace, or "" if it needs none.
static std::string noteFor(const Trace &Why, const Term *Result) {
  using Role = ir::Declaration::Role;
  if (!Why.Name || Why.Name->Name.empty() ||
      (Why.Name->Is == Role::Function &&
       static_cast<const ir::Function *>(Why.Name)->identifier() !=
           Why.Name->Name))
    return "";
  const std::string Name = "'" + Why.Name->Name.str() + "'";
  const bool IsShape = Why.Name->Is != Role::Function &&
                       Why.Name->Type.withoutReference()->has(ir::Type::Dim3);
  const std::string Number =
      Result->isConstant() && !IsShape ? describe(Result) : "";
  if (Why.Kind == Step::Passed)
    return (Number.empty() ? "the value" : Number) + " is passed as " + Name +
           " here";
  if (Why.Kind == Step::Returned)
    return Name + " returns " + (Number.empty() ? "the value" : Number) +
           " here";
  if (Why.Name->Is == Role::Parameter && Why.Loc == Why.Name->At)
    return Name + " comes from the caller";
  if (Why.Name->Is == Role::Function)
    return "the kernel's limit is set" +
           (Number.empty() ? "" : " to " + Number) + " here";
  return Name + " is set" + (Number.empty() ? "" : " to " + Number) + " here";
}

History historyOf(Case &C, ArrayRef<Value> Values) {
  History Told;
  std::set<std::pair<Place, const ir::Declaration *>> Noted;
  for (const Value &Whole : llvm::reverse(Values))
    forEachStep(C, Whole, [&](Value Part) {
      const Trace &Why = *Part.Why;
      const Location Loc = Why.Loc;
      if (Why.Kind == Step::Instantiated)
        Told.Instantiated = Loc;
      if (Whole.T->isConstant() && Whole.T->Number == 1 && Values.size() > 1)
        return;
      if (!Loc.isInProject())
        return;
      Told.Files.insert(Loc.File);
      if (std::string Text = noteFor(Why, C(Part));
          !Text.empty() && Noted.insert({Loc.place(), Why.Name}).second)
        Told.Notes.push_back({Loc.place(), std::move(Text)});
    });
  constexpr size_t Half = limitOf(Tuning::Notes) / 2;
  if (Told.Notes.size() > 2 * Half)
    Told.Notes.erase(Told.Notes.begin() + Half, Told.Notes.end() - Half);
  return Told;
}

} // namespace launchlint
