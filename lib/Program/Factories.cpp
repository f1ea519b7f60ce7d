#include "Program/Factories.h"
#include "Program/Program.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace launchlint {

const CXXRecordDecl *classMadeBy(const FunctionDecl &Factory) {
  const StringRef Name = apiName(Factory);
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Container =
          dyn_cast<ClassTemplateSpecializationDecl>(Factory.getDeclContext())) {
    if (Container->isInStdNamespace() &&
        llvm::is_contained({"emplace", "emplace_back", "emplace_front"}, Name))
      Arguments = &Container->getTemplateArgs();
  } else if (Factory.isInStdNamespace() &&
             llvm::is_contained({"make_unique", "make_shared", "make_optional"},
                                Name)) {
    Arguments = Factory.getTemplateSpecializationArgs();
  }
  const CXXRecordDecl *Class =
      Arguments && Arguments->size() != 0 &&
              Arguments->get(0).getKind() == TemplateArgument::Type
          ? Arguments->get(0).getAsType()->getAsCXXRecordDecl()
          : nullptr;
  return Class && !Class->isInvalidDecl() ? Class->getDefinition() : nullptr;
}

const CXXConstructorDecl *constructorCalledBy(const FunctionDecl &Factory) {
  const CXXRecordDecl *Class = classMadeBy(Factory);
  if (!Class)
    return nullptr;
  const auto HaveOneType = [&](const auto &Pair) {
    return Factory.getASTContext().hasSameUnqualifiedType(
        std::get<0>(Pair)->getType().getNonReferenceType(),
        std::get<1>(Pair)->getType().getNonReferenceType());
  };
  SmallVector<const CXXConstructorDecl *> Viable;
  for (const CXXConstructorDecl *Constructor : Class->ctors()) {
    if (Factory.getNumParams() < Constructor->getMinRequiredArguments() ||
        Factory.getNumParams() > Constructor->getNumParams())
      continue;
    if (llvm::all_of(llvm::zip(Factory.parameters(), Constructor->parameters()),
                     HaveOneType))
      return Constructor->isUserProvided() ? Constructor : nullptr;
    if (!Constructor->isCopyOrMoveConstructor() &&
        Constructor->isUserProvided())
      Viable.push_back(Constructor);
  }
  return Viable.size() == 1 ? Viable.front() : nullptr;
}

} // namespace launchlint
