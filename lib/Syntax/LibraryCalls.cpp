#include "Syntax/LibraryCalls.h"
#include "Syntax/FileScan.h"
#include "Syntax/Types.h"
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

const FunctionDecl *deleterCalledBy(const FunctionDecl &Method) {
  const auto *Owner =
      dyn_cast<ClassTemplateSpecializationDecl>(Method.getDeclContext());
  if (!Owner || Owner->getName() != "unique_ptr" ||
      !Owner->isInStdNamespace() || Owner->getTemplateArgs().size() != 2 ||
      (!isa<CXXDestructorDecl>(Method) && apiName(Method) != "reset"))
    return nullptr;
  const CXXRecordDecl *Deleter =
      Owner->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  if (!Deleter || !Deleter->hasDefinition())
    return nullptr;
  if (Deleter->isInStdNamespace())
    return destructorOf(Owner->getTemplateArgs()[0].getAsType());
  for (const CXXMethodDecl *Operator : Deleter->methods())
    if (Operator->getOverloadedOperator() == OO_Call &&
        Operator->getNumParams() == 1)
      return Operator;
  return nullptr;
}

bool mayExitWithSuccess(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->isExternC() || !isExitName(apiName(*Callee)) ||
      Call.getNumArgs() != 1)
    return false;
  Expr::EvalResult Status;
  return Call.getArg(0)->isValueDependent() ||
         !Call.getArg(0)->EvaluateAsInt(Status, Callee->getASTContext()) ||
         Status.Val.getInt().isZero();
}

bool isInNamespace(const DeclContext *Scope, StringRef Name) {
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope);
        Space && Space->getName().ends_with(Name))
      return true;
  return false;
}

bool isStandard(const FunctionDecl &Function) {
  return Function.getBuiltinID() != 0 || isInNamespace(&Function, "std") ||
         isInNamespace(&Function, "__gnu_cxx");
}

/// Whether the type is, or is made from, one of Thrust's for the GPU's memory
/// or its execution.
static bool isOnDevice(QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class)
    return false;
  if (isInNamespace(Class, "thrust") &&
      (Class->getName().starts_with("device_") ||
       isInNamespace(Class, "cuda_cub")))
    return true;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  const auto Holds = [](const TemplateArgument &Argument) {
    return Argument.getKind() == TemplateArgument::Type &&
           isOnDevice(Argument.getAsType());
  };
  return Instance &&
         llvm::any_of(Instance->getTemplateArgs().asArray(),
                      [&](const TemplateArgument &Argument) {
                        return Argument.getKind() == TemplateArgument::Pack
                                   ? llvm::any_of(Argument.pack_elements(),
                                                  Holds)
                                   : Holds(Argument);
                      });
}

/// What launches a kernel throws, and what only copies drops the error.
static ir::ErrorUse errorUseOfThrustMethod(const CXXMethodDecl &Method,
                                           bool TakesDeviceData) {
  using enum ir::ErrorUse;
  const StringRef Class = Method.getParent()->getName();
  const bool IsDevice = isOnDevice(typeOf(Method.getParent()));
  const bool Assigns = Method.getOverloadedOperator() == OO_Equal;
  if (Class.ends_with("reference"))
    return IsDevice && (Assigns || isa<CXXConversionDecl>(Method)) ? Drops
                                                                   : None;
  if (!Class.contains("vector") || (!IsDevice && !TakesDeviceData))
    return None;
  if (!isa<CXXConstructorDecl>(Method) && !Assigns)
    return llvm::is_contained({"resize", "reserve", "push_back", "insert",
                               "erase", "assign", "shrink_to_fit"},
                              apiName(Method))
               ? MayThrow
               : None;
  const QualType First =
      Method.param_empty() ? QualType() : Method.getParamDecl(0)->getType();
  if (First.isNull() || First->isRValueReferenceType())
    return None;
  return First.getNonReferenceType()->isIntegerType() ? Throws : Drops;
}

ir::ErrorUse errorUseOf(const FunctionDecl &Function) {
  using enum ir::ErrorUse;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const StringRef Name = apiName(Function);
  if (isInNamespace(&Function, "cub"))
    return isStatus(Function.getReturnType()) &&
                   (Method
                        ? Method->getParent()->getName().starts_with("Device")
                        : Name == "Debug")
               ? Returns
               : None;
  if (!isInNamespace(&Function, "thrust"))
    return None;
  const bool TakesDeviceData =
      llvm::any_of(Function.parameters(), [](const ParmVarDecl *Parameter) {
        return isOnDevice(Parameter->getType());
      });
  if (Method)
    return errorUseOfThrustMethod(*Method, TakesDeviceData);
  if (Name == "device_malloc" || Name == "device_free")
    return Drops;
  // An algorithm takes a range, and the helpers around it do no work.
  if (!TakesDeviceData || Name.empty() || Function.getNumParams() < 2 ||
      Name.starts_with("make_") ||
      llvm::is_contained({"distance", "advance", "next", "prev", "swap", "tie"},
                         Name))
    return None;
  if (Name == "copy" || Name == "copy_n")
    return Drops;
  // To search for one value is a copy, and for a range of them a kernel.
  return llvm::is_contained(
             {"lower_bound", "upper_bound", "binary_search", "equal_range"},
             Name)
             ? MayThrow
             : Throws;
}

} // namespace launchlint
