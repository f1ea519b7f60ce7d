#include "Engine/Environment.h"

namespace launchlint {

Provenance Environment::definedElsewhere(const ir::Declaration &Named) {
  std::string Name = Named.Name.str();
  // Many classes have a method of one name.
  if (Named.Is == ir::Declaration::Role::Function)
    if (const auto &Method = static_cast<const ir::Function &>(Named);
        !Method.Class->Name.empty() && Method.identifier() == Name &&
        !Method.has(ir::Function::Constructor))
      Name.insert(0, Method.Class->Name.str() + "::");
  const auto Slot = Unseen.try_emplace(Name).first;
  Slot->second.insert(&Named);
  return opaque(Cause::Elsewhere, Slot->first());
}

Doubt doubtOf(const Loss &Why, const llvm::Twine &What) {
  Doubt Result{Doubt::Cause::Unmodelled,
               (What + " comes from " + describe(Why)).str()};
  if (Why.Kind == Cause::Budget)
    Result.Kind = Doubt::Cause::Budget;
  else if (Why.Kind == Cause::Unparsed)
    Result.Kind = Doubt::Cause::Unparsed;
  else if (Why.Kind == Cause::Dependent)
    Result.Kind = Doubt::Cause::Template;
  else if (Why.Kind == Cause::Elsewhere || Why.Kind == Cause::SideEffect)
    Result.Kind = Doubt::Cause::Elsewhere;
  return Result;
}

} // namespace launchlint
