#include "Syntax/FileScan.h"
#include "Support/Portable.h"
#include "Syntax/Types.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

FileScan::FileScan(ASTContext &Context) : Context(Context) {
  for (const Decl *D : Context.getTraversalScope())
    addRoot(D);
  scanQueued();
  spreadEffects();
  order();
}

bool FileScan::isSystem(const Decl *D) const {
  const SourceManager &SM = Context.getSourceManager();
  return D->getLocation().isInvalid() ||
         SM.isInSystemHeader(SM.getExpansionLoc(D->getLocation())) ||
         (isa<FunctionDecl>(D) && cast<FunctionDecl>(D)->getBuiltinID() != 0) ||
         (D->isImplicit() && D->getDeclContext()->isFileContext());
}

std::optional<SmallVector<const FieldDecl *>>
FileScan::membersWrittenBy(const FunctionInfo &Method) const {
  if (!isa<CXXMethodDecl>(Method.Decl) || isLambda(*Method.Decl) ||
      isa<CXXConstructorDecl, CXXDestructorDecl>(Method.Decl))
    return std::nullopt;
  llvm::SmallSetVector<const FieldDecl *, 8> Written;
  llvm::SmallSetVector<const FunctionInfo *, 4> Reached;
  Reached.insert(&Method);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    if (Reached[Next]->SharesThis)
      return std::nullopt;
    insertAll(Written, Reached[Next]->MembersWritten);
    for (const CXXMethodDecl *Callee : Reached[Next]->OwnCalls) {
      const FunctionInfo *Body = InfoByDecl.lookup(Callee->getDefinition());
      if (Body && !Callee->isVirtual())
        Reached.insert(Body);
      else if (!Callee->isConst())
        return std::nullopt;
    }
  }
  return llvm::to_vector(Written);
}

bool FileScan::mayRegister(const VarDecl *Global) const {
  return llvm::any_of(
      Changed.lookup(Global->getCanonicalDecl()),
      [&](const FunctionDecl *User) {
        return User ? InfoByDecl.lookup(User)->does(ir::RegistersMemory)
                    : (Roles >>
                           llvm::to_underlying(CallRole::RegisterHostMemory) &
                       1) != 0;
      });
}

void FileScan::addFunctionRoot(const FunctionDecl *Function) {
  if (!Function->isThisDeclarationADefinition())
    return;
  if (Function->hasAttr<CUDAGlobalAttr>())
    Kernels.push_back(Function);
  SmallVector<const FunctionDecl *> Instances;
  if (const FunctionTemplateDecl *Template =
          Function->getDescribedFunctionTemplate())
    for (const FunctionDecl *Instance : Template->specializations())
      if (Instance->hasBody() && !Instance->isInvalidDecl())
        Instances.push_back(Instance);
  if (Instances.empty()) {
    enqueue(Function);
    return;
  }
  // A kernel template can have hundreds of instances, and few launch anything.
  if (isDeviceOnly(*Function)) {
    SmallVector<const Stmt *, 64> Work{Function->getBody()};
    while (!Work.empty() && !isa_and_nonnull<CUDAKernelCallExpr>(Work.back()))
      if (const Stmt *S = Work.pop_back_val())
        llvm::append_range(Work, S->children());
    if (Work.empty())
      return;
  }
  for (const FunctionDecl *Instance : Instances)
    enqueue(Instance);
}

/// Whether some instance of \p Template has a body for \p Method.
static bool isInstantiated(const ClassTemplateDecl &Template,
                           const FunctionDecl &Method) {
  for (const ClassTemplateSpecializationDecl *Instance :
       Template.specializations())
    for (const Decl *D : Instance->decls()) {
      const FunctionDecl *Member = D->getAsFunction();
      if (Member && (Member->hasBody() || isa<FunctionTemplateDecl>(D)) &&
          Member->getDeclName().getNameKind() ==
              Method.getDeclName().getNameKind() &&
          (Member->getLocation() == Method.getLocation() ||
           Member->getLocation() == Method.getFirstDecl()->getLocation()))
        return true;
    }
  return false;
}

static const ClassTemplateDecl *
enclosingTemplate(const FunctionDecl &Function) {
  const auto *Record = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
  if (const auto *Partial =
          dyn_cast_or_null<ClassTemplatePartialSpecializationDecl>(Record))
    return Partial->getSpecializedTemplate();
  return Record ? Record->getDescribedClassTemplate() : nullptr;
}

void FileScan::addRoot(const Decl *D) {
  if (!isa<TranslationUnitDecl>(D) && isSystem(D))
    return;
  const auto *Named = dyn_cast<NamedDecl>(D);
  const FunctionDecl *Function = D->getAsFunction();
  const auto MayTakeStatus = [](const ParmVarDecl *First) {
    return isStatus(First->getType()) ||
           First->getType()->isTemplateTypeParmType();
  };
  if (Named && Named->getIdentifier() &&
      D->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
      (isa<NamespaceDecl, CXXRecordDecl>(D) ||
       (Function && (Function->getMinRequiredArguments() == 0 ||
                     MayTakeStatus(Function->getParamDecl(0))))))
    CheckNames.insert(Named->getName());
  if (Function) {
    const ClassTemplateDecl *Template = enclosingTemplate(*Function);
    if (!Function->isImplicit() &&
        (!Template || !isInstantiated(*Template, *Function)))
      addFunctionRoot(Function);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    addRoot(Template->getTemplatedDecl());
    if (Template->isThisDeclarationADefinition())
      for (const ClassTemplateSpecializationDecl *Instance :
           Template->specializations())
        addRoot(Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    if (isa_and_nonnull<FunctionDecl>(Friend->getFriendDecl()))
      addRoot(Friend->getFriendDecl());
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    FunctionInfo Initializer;
    scanInitialiser(Variable->getInit(), Initializer);
    for (FunctionInfo *Used : llvm::concat<FunctionInfo *const>(
             Initializer.Callees, Initializer.Mentioned))
      Used->IsAddressTaken = true;
    if (!Initializer.Mentioned.empty())
      llvm::append_range(Tables[Variable->getCanonicalDecl()],
                         Initializer.Mentioned);
    if (Variable->hasInit() && Variable->isExternallyVisible() &&
        !Variable->isTemplated() && !isInHeader(*Variable))
      Globals.push_back(Variable);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    for (const Decl *Child : cast<DeclContext>(D)->decls())
      addRoot(Child);
  } else if (isa<TranslationUnitDecl>(D)) {
    // Loading what a precompiled header holds would cost more than the
    // analysis.
    for (const Decl *Child : cast<DeclContext>(D)->noload_decls())
      addRoot(Child);
  }
}

FunctionInfo *FileScan::enqueue(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function->hasBody(Definition) || !Definition->getBody())
    return nullptr;
  FunctionInfo *&Slot = InfoByDecl[Definition];
  if (!Slot) {
    Slot = &Infos.emplace_back();
    Slot->Decl = Definition;
    if (Definition->getIdentifier())
      ByName[Definition->getName()].push_back(Slot);
    if (Definition->isMain())
      Main = Slot;
  }
  return Slot;
}

void FileScan::scanQueued() {
  while (Scanned < Infos.size())
    scanBody(Infos[Scanned++]);
}

const FunctionInfo *FileScan::infoOf(const FunctionDecl *Function) {
  const FunctionInfo *Info = enqueue(Function);
  scanQueued();
  return Info;
}

ArrayRef<const FunctionInfo *> FileScan::named(StringRef Name) const {
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<const FunctionInfo *>()
                               : Found->second;
}

static auto usedBy(const FunctionInfo &Info) {
  return llvm::concat<FunctionInfo *const>(Info.Callees, Info.Mentioned);
}

void FileScan::spreadEffects() {
  llvm::DenseMap<const FunctionInfo *, SmallVector<FunctionInfo *, 2>> Users;
  std::vector<FunctionInfo *> Work;
  for (FunctionInfo &Info : Infos) {
    for (const FunctionInfo *Used : usedBy(Info))
      Users[Used].push_back(&Info);
    Work.push_back(&Info);
  }
  while (!Work.empty()) {
    const FunctionInfo *Used = Work.back();
    Work.pop_back();
    for (FunctionInfo *User : Users[Used])
      if (Used->Effects & ~User->Effects) {
        User->Effects |= Used->Effects;
        Work.push_back(User);
      }
  }
}

/// A library can use a class template's member only through a type of the file.
static bool hasAType(const FunctionDecl &Member) {
  const ClassTemplateDecl *Template = enclosingTemplate(Member);
  return !Template || !Template->specializations().empty();
}

bool FileScan::mayLaunchFromLibraries() const {

  llvm::SetVector<const FunctionInfo *> Reached;
  for (const FunctionInfo *Info : Ordered) {
    const FunctionDecl &Function = *Info->Decl;

    const auto *Around =
        dyn_cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod());
    if (Function.isTemplated() && !isDeviceOnly(Function) &&
        !(Around && Around->isTemplated()) && hasAType(Function) &&
        (Function.getOverloadedOperator() == OO_Call ||
         isa<CXXConstructorDecl, CXXDestructorDecl>(Function)))
      Reached.insert(Info);
  }
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    if (Reached[Next]->does(ir::Launches))
      return true;
    for (const StringRef Name : Reached[Next]->UnresolvedCallees)
      insertAll(Reached, named(Name));
  }
  return false;
}

void FileScan::order() {
  llvm::DenseSet<const FunctionInfo *> Seen;
  std::vector<std::pair<FunctionInfo *, bool>> Stack;
  for (FunctionInfo &Start : llvm::reverse(Infos)) {
    Stack.emplace_back(&Start, false);
    while (!Stack.empty()) {
      const auto [Info, Expanded] = Stack.back();
      Stack.pop_back();
      if (Expanded) {
        Ordered.push_back(Info);
      } else if (Seen.insert(Info).second) {
        Stack.emplace_back(Info, true);
        for (FunctionInfo *Used : usedBy(*Info))
          Stack.emplace_back(Used, false);
      }
    }
  }
  std::reverse(Ordered.begin(), Ordered.end());
}

} // namespace launchlint
