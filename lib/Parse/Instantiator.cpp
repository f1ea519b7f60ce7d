#include "Parse/Instantiator.h"
#include "Parse/UndeclaredNames.h"
#include "Support/Budget.h"
#include "Syntax/FileScan.h"
#include "Syntax/SourceText.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace launchlint {

void Instantiator::InitializeSema(Sema &Semantics) {
  S = &Semantics;
  keepKernelStatements(Semantics);
}

bool Instantiator::shouldSkipFunctionBody(Decl *D) {
  const SourceManager &SM = S->getSourceManager();
  return SM.isInSystemHeader(SM.getExpansionLoc(D->getLocation()));
}

void Instantiator::instantiate(const FunctionDecl &Function) {
  auto &Instance = const_cast<FunctionDecl &>(Function);
  if (Instance.isImplicitlyInstantiable() ||
      Instance.getTemplateSpecializationKind() ==
          TSK_ExplicitInstantiationDefinition)
    S->InstantiateFunctionDefinition(Instance.getPointOfInstantiation(),
                                     &Instance, /*Recursive=*/false,
                                     /*DefinitionRequired=*/false,
                                     /*AtEndOfTU=*/true);
}

bool Instantiator::isWanted(ValueDecl &Pending) {
  const auto *Function = dyn_cast<FunctionDecl>(&Pending);
  if (!Function)
    return true;
  if (shouldSkipFunctionBody(&Pending))
    return false;
  if (!isDeviceOnly(*Function))
    return true;
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  const auto [Known, IsNew] = Launching.try_emplace(Pattern, false);
  if (IsNew && Pattern)
    Known->second = textOf(Pattern->getSourceRange(), Function->getASTContext())
                        .contains("<<<");
  return Known->second;
}

/// Whether the template's definition has been read.
static bool hasPattern(const ValueDecl &Pending) {
  const auto *Function = dyn_cast<FunctionDecl>(&Pending);
  const FunctionDecl *Pattern =
      Function ? Function->getTemplateInstantiationPattern() : nullptr;
  return Pattern && Pattern->isDefined();
}

void Instantiator::instantiatePending(bool KeepUndefined) {
  S->TUScope = S->getCurScope();
  decltype(S->PendingInstantiations) Undefined;
  S->DefineUsedVTables();
  for (unsigned Round = 0; !S->PendingInstantiations.empty() &&
                           !exceeds(Round + 1, Budget::InstantiationRounds);
       ++Round) {
    for (const auto &[Pending, Loc] :
         std::exchange(S->PendingInstantiations, {})) {
      if (KeepUndefined && !hasPattern(*Pending))
        Undefined.emplace_back(Pending, Loc);
      else if (auto *Variable = dyn_cast<VarDecl>(Pending))
        S->InstantiateVariableDefinition(Loc, Variable, /*Recursive=*/false,
                                         /*DefinitionRequired=*/false,
                                         /*AtEndOfTU=*/true);
      else if (isWanted(*Pending))
        instantiate(*cast<FunctionDecl>(Pending));
    }
    S->DefineUsedVTables();
  }
  S->PendingInstantiations = std::move(Undefined);
}

void Instantiator::finishFile() {
  if (ExternalSemaSource *Precompiled = S->getExternalSource()) {
    SmallVector<Sema::PendingImplicitInstantiation> Earlier;
    Precompiled->ReadPendingInstantiations(Earlier);
    S->PendingInstantiations.insert(S->PendingInstantiations.begin(),
                                    Earlier.begin(), Earlier.end());
  }
  instantiatePending(/*KeepUndefined=*/false);
}

void Instantiator::finishLayer(bool Eagerly) {
  const auto DropLibraries = [&] {
    llvm::erase_if(S->PendingInstantiations, [&](const auto &Pending) {
      return shouldSkipFunctionBody(Pending.first);
    });
    llvm::erase_if(S->VTableUses, [&](const Sema::VTableUse &Use) {
      return shouldSkipFunctionBody(Use.first);
    });
  };
  DropLibraries();
  if (!Eagerly)
    return;
  // A virtual function may be defined later.
  const auto VTables = S->VTableUses;
  instantiatePending(/*KeepUndefined=*/true);
  S->VTableUses = VTables;
  DropLibraries();
}

} // namespace launchlint
