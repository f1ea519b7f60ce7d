#include "Program/Program.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// Reads one body. It keeps its own stack, as expressions can be very deep.
class BodyScanner {
public:
  BodyScanner(Program &P, FunctionInfo &Info) : P(P), Info(Info) {}

  void scanFunction() {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Info.Decl))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        scan(Initializer->getInit());
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Info.Decl)) {
      for (const FieldDecl *Field : Destructor->getParent()->fields())
        noteCall(destructorOf(Field->getType()));
      for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
        noteCall(destructorOf(Base.getType()));
    }
    scan(Info.Decl->getBody());
    // A lambda outlives the statement around it, if that did not parse.
    if (P.Context.getDiagnostics().hasErrorOccurred())
      for (const Decl *D : Info.Decl->noload_decls())
        if (const auto *Closure = dyn_cast<CXXRecordDecl>(D);
            Closure && Closure->isLambda())
          noteClosure(*Closure);
  }

  void scan(const Stmt *Root) {
    Work.push_back(Root);
    while (!Work.empty()) {
      const Stmt *S = Work.pop_back_val();
      if (!S)
        continue;
      ++Info.Size;
      const size_t Before = Work.size();
      if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
        noteLambda(*Lambda);
      } else {
        note(S);
        llvm::append_range(Work, S->children());
      }
      std::reverse(Work.begin() + Before, Work.end());
    }
  }

private:
  void noteClosure(const CXXRecordDecl &Closure) {
    for (const FunctionDecl *Operator : callOperatorsOf(Closure))
      if (FunctionInfo *Body = P.enqueue(Operator))
        Info.Mentioned.insert(Body);
  }

  void noteLambda(const LambdaExpr &Lambda) {
    noteClosure(*Lambda.getLambdaClass());
    llvm::append_range(Work, Lambda.capture_inits());
  }

  void noteCall(const FunctionDecl *Callee) {
    if (!Callee)
      return;
    if (const RuntimeCall *Api = findRuntimeCall(apiName(*Callee))) {
      P.Roles.insert(Api->Role);
      if (isErrorRead(Api->Name))
        Info.Effects |= ReadsError;
      if (Api->Role == CallRole::SetKernelAttribute)
        Info.Effects |= OptsIn;
    }
    if (P.isSystem(Callee) ||
        (isDeviceOnly(*Callee) && !P.InfoByDecl.count(Callee->getDefinition())))
      return;
    FunctionInfo *Body = P.enqueue(Callee);
    if (Body) {
      Info.Callees.insert(Body);
      Body->HasCallers |= Body != &Info;
    }
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if ((!Body && !Callee->isTrivial()) || (Method && Method->isVirtual())) {
      Info.Effects |= CallsUnseen;
      Info.Unseen.insert(Callee);
    }
  }

  void noteCallExpr(const CallExpr &Call) {
    Harmless.insert(Call.getCallee()->IgnoreParenImpCasts());
    if (Info.Decl && !P.isSystem(Info.Decl))
      if (const std::optional<LaunchSite> Site =
              matchLaunch(Call, *Info.Decl)) {
        Info.Sites.push_back(&P.Sites.emplace_back(*Site));
        P.SiteByCall[&Call] = Info.Sites.back();
        Info.Effects |= Launches;
        return;
      }
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (!Callee) {
      P.Unresolved.insert(calleeName(Call.getCallee()));
      Info.DependentCallees.insert(calleeName(Call.getCallee()));
    } else if (Call.getBeginLoc().isMacroID() &&
               apiName(*Callee).starts_with("cuda"))
      Info.MacroCalls.push_back(&Call);
    noteCall(Callee);
  }

  void noteReference(const ValueDecl *Named, const Expr *Reference) {
    if (Harmless.contains(Reference))
      return;
    if (const auto *Variable = dyn_cast<VarDecl>(Named)) {
      if (Variable->hasGlobalStorage())
        P.Changed.insert(Variable->getCanonicalDecl());
    } else if (const auto *Function = dyn_cast<FunctionDecl>(Named)) {
      if (P.isSystem(Function))
        return;
      // A kernel handed to other code may be opted in there.
      if (Function->hasAttr<CUDAGlobalAttr>()) {
        Info.Effects |= OptsIn;
      } else if (FunctionInfo *Body = P.enqueue(Function)) {
        Body->IsAddressTaken = true;
        Info.Mentioned.insert(Body);
      } else {
        P.Unresolved.insert(apiName(*Function));
      }
    }
  }

  /// A variable that is only loaded from, or seen as const, is not changed.
  void noteRead(const Expr *Source) {
    for (;;) {
      Source = Source->IgnoreParens();
      const auto *Field = dyn_cast<MemberExpr>(Source);
      const auto *Element = dyn_cast<ArraySubscriptExpr>(Source);
      if (Field && !Field->isArrow())
        Source = Field->getBase();
      else if (Element)
        Source = Element->getBase()->IgnoreImpCasts();
      else
        break;
    }
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Source))
      if (const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl());
          Variable && Variable->hasGlobalStorage())
        Harmless.insert(Source);
  }

  void noteDeclarations(const DeclStmt &Declarations) {
    for (const Decl *D : Declarations.decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        noteCall(destructorOf(Variable->getType()));
      else if (isa<CXXRecordDecl>(D))
        P.addRoot(D);
    }
  }

  void note(const Stmt *S) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S)) {
      if (Cast->getCastKind() == CK_LValueToRValue ||
          (Cast->getCastKind() == CK_NoOp &&
           Cast->getType().isConstQualified()))
        noteRead(Cast->getSubExpr());
    } else if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      noteReference(Reference->getDecl(), Reference);
      P.AsksAboutPageableMemory |=
          calleeName(Reference) == "cudaDevAttrPageableMemoryAccess";
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      noteCallExpr(*Call);
    } else if (const auto *Field = dyn_cast<MemberExpr>(S)) {
      P.AsksAboutPageableMemory |= calleeName(Field) == "pageableMemoryAccess";
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
      noteCall(Construct->getConstructor());
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S)) {
      noteCall(Temporary->getTemporary()->getDestructor());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      noteDeclarations(*Declarations);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S)) {
      Work.push_back(Default->getExpr());
    } else if (const auto *Initializer = dyn_cast<CXXDefaultInitExpr>(S)) {
      Work.push_back(Initializer->getExpr());
    } else if (const auto *Broken = dyn_cast<RecoveryExpr>(S)) {
      if (!Broken->subExpressions().empty())
        P.Unresolved.insert(calleeName(Broken->subExpressions().front()));
    } else {

      Info.HasTry |= isa<CXXTryStmt>(S);
    }
  }

  Program &P;
  FunctionInfo &Info;
  SmallVector<const Stmt *, 64> Work;
  /// References that neither take an address nor allow a write.
  llvm::SmallPtrSet<const Expr *, 32> Harmless;
};

Program::Program(ASTContext &Context) : Context(Context) {
  for (const Decl *D : Context.getTraversalScope())
    addRoot(D);
  scanQueued();
  spreadEffects();
  order();
}

bool Program::isSystem(const Decl *D) const {
  const SourceManager &SM = Context.getSourceManager();
  return D->getLocation().isInvalid() ||
         SM.isInSystemHeader(SM.getExpansionLoc(D->getLocation())) ||
         (isa<FunctionDecl>(D) && cast<FunctionDecl>(D)->getBuiltinID() != 0) ||
         (D->isImplicit() && D->getDeclContext()->isFileContext());
}

bool Program::isNeverChanged(const VarDecl *Variable) const {
  const QualType Type = Context.getBaseElementType(Variable->getType());
  if (Type.isVolatileQualified() ||
      (Variable->hasAttr<CUDADeviceAttr>() && !Type.isConstQualified()))
    return false;
  if (Type.isConstQualified())
    return true;
  // A write may hide in code that did not parse.
  return (Variable->isStaticLocal() || !Variable->isExternallyVisible() ||
          (Main && !Main->does(CallsUnseen))) &&
         !Changed.contains(Variable->getCanonicalDecl()) &&
         !Context.getDiagnostics().hasErrorOccurred();
}

void Program::addFunctionRoot(const FunctionDecl *Function) {
  if (!Function->isThisDeclarationADefinition())
    return;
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

void Program::addRoot(const Decl *D) {
  if (!isa<TranslationUnitDecl>(D) && isSystem(D))
    return;
  if (const FunctionDecl *Function = D->getAsFunction()) {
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
    BodyScanner(*this, Initializer).scan(Variable->getInit());
    for (FunctionInfo *Used : llvm::concat<FunctionInfo *const>(
             Initializer.Callees, Initializer.Mentioned))
      Used->IsAddressTaken = true;
  } else if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl,
                 CXXRecordDecl>(D)) {
    // Loading what a precompiled header holds would cost more than the
    // analysis.
    for (const Decl *Child : cast<DeclContext>(D)->noload_decls())
      addRoot(Child);
  }
}

FunctionInfo *Program::enqueue(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function->hasBody(Definition) || !Definition->getBody())
    return nullptr;
  FunctionInfo *&Slot = InfoByDecl[Definition];
  if (!Slot) {
    Slot = &Infos.emplace_back();
    Slot->Decl = Definition;
    if (Definition->isMain())
      Main = Slot;
  }
  return Slot;
}

void Program::scanQueued() {
  while (Scanned < Infos.size())
    BodyScanner(*this, Infos[Scanned++]).scanFunction();
}

const FunctionInfo *Program::infoOf(const FunctionDecl *Function) {
  const FunctionInfo *Info = enqueue(Function);
  scanQueued();
  return Info;
}

static auto usedBy(const FunctionInfo &Info) {
  return llvm::concat<FunctionInfo *const>(Info.Callees, Info.Mentioned);
}

void Program::spreadEffects() {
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

bool Program::mayLaunchFromLibraries() const {
  llvm::StringMap<SmallVector<const FunctionInfo *, 1>> ByName;
  llvm::SetVector<const FunctionInfo *> Reached;
  for (const FunctionInfo *Info : Ordered) {
    const FunctionDecl &Function = *Info->Decl;
    if (Function.getIdentifier())
      ByName[Function.getName()].push_back(Info);
    const auto *Around =
        dyn_cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod());
    if (Function.isTemplated() && !isDeviceOnly(Function) &&
        !(Around && Around->isTemplated()) &&
        (Function.getOverloadedOperator() == OO_Call ||
         isa<CXXConstructorDecl, CXXDestructorDecl>(Function)))
      Reached.insert(Info);
  }
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    if (Reached[Next]->does(Launches))
      return true;
    for (const StringRef Name : Reached[Next]->DependentCallees)
      Reached.insert_range(ByName.lookup(Name));
  }
  return false;
}

void Program::order() {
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
