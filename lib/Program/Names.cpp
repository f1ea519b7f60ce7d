// What functions are called, and what kind they are.
#include "Program/Program.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

StringRef apiName(const FunctionDecl &Function) {
  return Function.getIdentifier() ? withoutStreamSuffix(Function.getName())
                                  : "";
}

bool isDeviceOnly(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Function.hasAttr<CUDADeviceAttr>() &&
          !Function.hasAttr<CUDAHostAttr>());
}

SmallVector<const FunctionDecl *, 2>
callOperatorsOf(const CXXRecordDecl &Closure) {
  SmallVector<const FunctionDecl *, 2> Operators;
  if (const FunctionTemplateDecl *Generic =
          Closure.getDependentLambdaCallOperator())
    for (const FunctionDecl *Instance : Generic->specializations())
      if (Instance->hasBody())
        Operators.push_back(Instance);
  if (Operators.empty() && Closure.getLambdaCallOperator())
    Operators.push_back(Closure.getLambdaCallOperator());
  return Operators;
}

const FunctionDecl *destructorOf(QualType Type) {
  if (Type.isNull())
    return nullptr;
  const CXXRecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || Record->isInvalidDecl() ||
      Record->hasTrivialDestructor())
    return nullptr;
  return Record->getDestructor();
}

std::string pathOf(SourceLocation Loc, const SourceManager &SM) {
  const OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(SM.getExpansionLoc(Loc)));
  return File ? SM.getFileManager().getCanonicalName(*File).str() : "";
}

std::string keyOf(const FunctionDecl &Function) {
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  // Instantiations share the key of their template.
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(false);
  if (!Pattern)
    Pattern = &Function;

  std::string Name = Pattern->getNameAsString();
  for (const DeclContext *Scope = Pattern->getDeclContext();
       Scope && !Function.isExternC(); Scope = Scope->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    const auto *Record = dyn_cast<CXXRecordDecl>(Scope);
    if (Record && Record->isLambda())
      Name.insert(0, "lambda" +
                         std::to_string(SM.getFileOffset(
                             SM.getFileLoc(Record->getLocation()))) +
                         "::");
    else if (Named && Named->getIdentifier())
      Name.insert(0, Named->getName().str() + "::");
  }
  if (!Pattern->isExternallyVisible() || Function.isMain())
    Name.insert(0, pathOf(Pattern->getFirstDecl()->getLocation(), SM) + "#");
  return Name + "/" + std::to_string(Pattern->getNumParams());
}

} // namespace launchlint
