// The calls of a function as its text lists them, for where no run gets.
#include "Lower/BodyLowering.h"
#include "Syntax/LibraryCalls.h"
#include "Syntax/Types.h"

using namespace clang;

namespace launchlint {

std::string scopedCalleeName(const Expr *Callee) {
  const StringRef Name = calleeName(Callee);
  const auto *Member = dyn_cast_or_null<CXXDependentScopeMemberExpr>(Callee);
  if (!Member || Name.empty())
    return Name.str();
  QualType Object = Member->getBaseType();
  if (Member->isArrow() && !Object.isNull())
    Object = Object->getPointeeType();
  const auto *Instance =
      Object.isNull()
          ? nullptr
          : dyn_cast<TemplateSpecializationType>(Object.getCanonicalType());
  const auto *Template =
      Instance ? dyn_cast_or_null<ClassTemplateDecl>(
                     Instance->getTemplateName().getAsTemplateDecl())
               : nullptr;
  const CXXRecordDecl *Class =
      Template ? Template->getTemplatedDecl()->getDefinition() : nullptr;
  if (!Class)
    return Name.str();
  const DeclContext::lookup_result Methods = Class->lookup(Member->getMember());
  // Any class may have the one that runs, if it is inherited or virtual.
  const bool IsOpen =
      Methods.empty() || llvm::any_of(Methods, [](const NamedDecl *Method) {
        return !Method->getAsFunction() || isVirtual(*Method->getAsFunction());
      });
  return IsOpen ? Name.str() : (Class->getName() + "::" + Name).str();
}

StringRef Entities::noteUnresolved(StringRef Scoped) {
  const StringRef Name = Module.keep(Scoped.substr(Scoped.rfind(':') + 1));
  const auto Slot = llvm::partition_point(
      Module.UnresolvedNames,
      [&](const ir::UnresolvedName &Each) { return Each.Name < Name; });
  if (Name.empty() ||
      (Slot != Module.UnresolvedNames.end() && Slot->Name == Name))
    return Module.keep(Scoped);
  IdentifierInfo &Identifier = Context.Idents.get(Name);
  const DeclContext::lookup_result Declared =
      Context.getTranslationUnitDecl()->lookup(&Identifier);
  ir::UnresolvedName Meaning{Name, std::nullopt, !Declared.empty(),
                             !Declared.empty() &&
                                 Scan.isSystem(Declared.front())};
  if (const MacroInfo *Macro = Macros.getMacroInfo(&Identifier)) {
    Meaning.MacroCalls.emplace();
    for (const auto [T, Next] :
         llvm::zip(Macro->tokens(),
                   Macro->tokens().drop_front(!Macro->tokens_empty())))
      if (T.is(tok::identifier) && Next.is(tok::l_paren))
        Meaning.MacroCalls->push_back(
            Module.keep(T.getIdentifierInfo()->getName()));
  }
  Module.UnresolvedNames.insert(Slot, Meaning);
  for (const StringRef Called :
       Meaning.MacroCalls.value_or(std::vector<StringRef>()))
    noteUnresolved(Called);
  return Module.keep(Scoped);
}

std::vector<ir::TextCall> Entities::textCallsOf(const FunctionDecl &Function) {
  using ir::CallForm;
  std::vector<ir::TextCall> Calls;
  const Unparsed &Missing = gapsOf(Function);
  const auto Add = [&](const FunctionDecl *Callee, SourceLocation End) {
    const bool Matters =
        Callee && (Scan.isSystem(Callee)
                       ? isErrorRead(apiName(*Callee)) ||
                             errorUseOf(*Callee) >= ir::ErrorUse::Returns
                       : !Callee->isTrivial() && !isDeviceOnly(*Callee));
    if (Matters)
      Calls.push_back({.Callee = functionFor(*Callee),
                       .End = rangeOf(End),
                       .IsVirtual = isVirtual(*Callee)});
  };
  const auto AddName = [&](StringRef Name, const Stmt &Code) {
    if (!Name.empty())
      Calls.push_back({.Name = noteUnresolved(Name),
                       .Form = Missing.isCallStatement(&Code)
                                   ? CallForm::Statement
                                   : CallForm::Plain,
                       .End = rangeOf(Code.getEndLoc())});
  };
  for (SmallVector<const Stmt *, 64> Work{Function.getBody()}; !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(S))
      for (const FunctionDecl *Operator :
           callOperatorsOf(*Lambda->getLambdaClass()))
        Add(Operator, S->getEndLoc());
    if (!S || isa<LambdaExpr>(S))
      continue;
    llvm::append_range(Work, S->children());
    if (const auto *Call = dyn_cast<CallExpr>(S); Call && !Scan.siteOf(Call)) {
      if (Call->getDirectCallee())
        Add(Call->getDirectCallee(), S->getEndLoc());
      else if (Call->isInstantiationDependent())
        AddName(scopedCalleeName(Call->getCallee()), *S);
      else
        Calls.push_back(
            {.Signature = typeFor(functionTypeOf(*Call->getCallee()))->Id,
             .End = rangeOf(S->getEndLoc())});
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
      Add(Construct->getConstructor(), S->getEndLoc());
      Add(destructorOf(Construct->getType()), {});
    } else if (const auto *Broken = dyn_cast<RecoveryExpr>(S);
               Broken && !Broken->subExpressions().empty()) {
      AddName(calleeName(Broken->subExpressions().front()), *S);
    }
  }
  const ArrayRef<DroppedCall> Dropped = Missing.droppedCalls();
  for (size_t I = 0; I < Dropped.size(); ++I) {
    const bool IsHanded = Dropped[I].IsStatement && I + 1 < Dropped.size() &&
                          !Dropped[I + 1].IsStatement &&
                          isErrorRead(Dropped[I + 1].Name) &&
                          SM.getSpellingLineNumber(Dropped[I].Loc) ==
                              SM.getSpellingLineNumber(Dropped[I + 1].Loc);
    Calls.push_back({.Name = noteUnresolved(Dropped[I].Name),
                     .Form = IsHanded                 ? CallForm::HandedTheError
                             : Dropped[I].IsStatement ? CallForm::Statement
                                                      : CallForm::Plain,
                     .End = rangeOf(Dropped[I].Loc),
                     .IsDropped = true});
    I += IsHanded;
  }
  return Calls;
}

} // namespace launchlint
