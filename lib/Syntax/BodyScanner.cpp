// Notes what one function launches, calls and names.
#include "Support/Portable.h"
#include "Syntax/Bindings.h"
#include "Syntax/FileScan.h"
#include "Syntax/LibraryCalls.h"
#include "Syntax/Types.h"
#include "Syntax/Unparsed.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace launchlint {

/// Whether it takes a function that no code of the project will call, and whose
/// error none will see: one that starts a thread, or an operator of PyTorch.
static bool callsFromOutside(const FunctionDecl &Callee) {
  const auto NameOf = [](const NamedDecl *Named) {
    return Named->getIdentifier() ? Named->getName() : "";
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee)) {
    const CXXRecordDecl *Class = Method->getParent();
    return NameOf(Class) == "RegisterOperators" ||
           (isa<CXXConstructorDecl>(Method) && Class->isInStdNamespace() &&
            NameOf(Class).ends_with("thread"));
  }
  return NameOf(&Callee) == "pthread_create" ||
         (NameOf(&Callee) == "async" && Callee.isInStdNamespace());
}

/// Reads one body. It keeps its own stack, as expressions can be very deep.
class BodyScanner {
public:
  BodyScanner(FileScan &P, FunctionInfo &Info) : P(P), Info(Info) {}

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
    // Code that did not parse may write any member.
    Info.SharesThis |= P.Context.getDiagnostics().hasErrorOccurred() &&
                       isa<CXXMethodDecl>(Info.Decl) &&
                       !Unparsed(*Info.Decl).isEmpty();
    // A lambda outlives the statement around it, if that did not parse.
    if (P.Context.getDiagnostics().hasErrorOccurred())
      for (const Decl *D : Info.Decl->decls())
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
      if (FunctionInfo *Body = P.enqueue(Operator)) {
        Info.Mentioned.insert(Body);
        Body->IsBound |= Bound.contains(&Closure);
      }
  }

  void noteLambda(const LambdaExpr &Lambda) {
    noteClosure(*Lambda.getLambdaClass());
    llvm::append_range(Work, Lambda.capture_inits());
  }

  void noteCall(const FunctionDecl *Callee) {
    if (!Callee)
      return;
    if (const RuntimeCall *Api = findRuntimeCall(apiName(*Callee))) {
      P.Roles |= 1U << llvm::to_underlying(Api->Role);
      if (isErrorRead(Api->Name))
        Info.Effects |= ir::ReadsError;
      if (llvm::is_contained({CallRole::SetKernelAttribute,
                              CallRole::BeginCapture, CallRole::EndCapture},
                             Api->Role))
        Info.Effects |= ir::OptsIn;
      if (Api->Role == CallRole::RegisterHostMemory)
        Info.Effects |= ir::RegistersMemory;
    }
    if (setsDevice(*Callee))
      Info.Effects |= ir::SetsDevice;
    if (P.isSystem(Callee)) {
      if (errorUseOf(*Callee) != ir::ErrorUse::None)
        Info.Effects |= ir::ReadsError;
      noteCall(deleterCalledBy(*Callee));
    }
    if (P.isSystem(Callee))
      return;
    // Device code is scanned, and its templates instantiated, only on request.
    if (isDeviceOnly(*Callee) && !P.InfoByDecl.count(Callee->getDefinition())) {
      Info.Unseen.insert(Callee);
      return;
    }
    FunctionInfo *Body = P.enqueue(Callee);
    if (Body) {
      Info.Callees.insert(Body);
      Body->HasCallers |= Body != &Info;
    }
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if ((!Body && !Callee->isTrivial()) || (Method && Method->isVirtual())) {
      Info.Effects |= ir::CallsUnseen;
      Info.Unseen.insert(Callee);
    }
  }

  void noteUnresolved(StringRef Name) {
    P.Unresolved.insert(Name);
    if (Name.empty())
      return;
    Info.UnresolvedCallees.insert(Name);
    Info.Effects |= ir::CallsUnresolved;
  }

  /// pybind11 and PyTorch's registry take functions in methods of these names.
  void noteBinding(const Stmt &Call, StringRef Name,
                   ArrayRef<const Expr *> Arguments) {
    const bool IsOperator =
        Name == "op" && isa<CXXMemberCallExpr>(Call) &&
        cast<CallExpr>(Call).getDirectCallee() &&
        callsFromOutside(*cast<CallExpr>(Call).getDirectCallee());
    if (!IsOperator &&
        (!llvm::is_contained({"def", "def_static", "impl"}, Name) ||
         !P.Bindings.insert(&Call).second))
      return;
    BindingParts Parts = partsOfBinding(Arguments);
    llvm::append_range(Work, Parts.Wrapped);
    for (const Expr *Part : Parts.Functions) {
      const auto *Lambda = dyn_cast<LambdaExpr>(Part);
      Bound.insert(Lambda ? static_cast<const void *>(Lambda->getLambdaClass())
                          : Part);
      if (const auto *Function =
              Lambda
                  ? Lambda->getCallOperator()
                  : dyn_cast<FunctionDecl>(cast<DeclRefExpr>(Part)->getDecl());
          Function && !P.isSystem(Function) && !Parts.Name.empty())
        P.BoundNames.emplace_back(Parts.Name, Function);
    }
  }

  void noteOutsideCaller(const FunctionDecl *Callee,
                         ArrayRef<const Expr *> Arguments) {
    if (!Callee || !callsFromOutside(*Callee))
      return;
    for (const Expr *Argument : Arguments) {
      Argument = Argument->IgnoreImplicit()->IgnoreParenCasts();
      if (const auto *Address = dyn_cast<UnaryOperator>(Argument))
        Argument = Address->getSubExpr()->IgnoreParens();
      if (const auto *Name = dyn_cast<DeclRefExpr>(Argument);
          Name && isa<FunctionDecl>(Name->getDecl())) {
        Bound.insert(Name);
        return;
      }
    }
  }

  void noteCallExpr(const CallExpr &Call) {
    Harmless.insert(Call.getCallee()->IgnoreParenImpCasts());
    if (Info.Decl && !P.isSystem(Info.Decl))
      if (const std::optional<LaunchSite> Site =
              matchLaunch(Call, *Info.Decl)) {
        Info.Sites.push_back(&P.Sites.emplace_back(*Site));
        P.SiteByCall[&Call] = Info.Sites.back();
        Info.Effects |= ir::Launches;
        return;
      }
    const FunctionDecl *Callee = Call.getDirectCallee();
    const StringRef Name = calleeName(Call.getCallee());
    if (!Callee && Call.isInstantiationDependent())
      noteUnresolved(Name);
    else if (!Callee) {
      Info.Effects |= ir::UsesPointers;
      Info.PointersCalled.push_back(functionTypeOf(*Call.getCallee()));
    } else if (Call.getBeginLoc().isMacroID() &&
               isRuntimeName(apiName(*Callee)))
      Info.MacroCalls.push_back(&Call);
    if (!Callee || P.isSystem(Callee))
      noteBinding(Call, Name, {Call.getArgs(), Call.getNumArgs()});
    noteOutsideCaller(Callee, {Call.getArgs(), Call.getNumArgs()});
    noteCall(Callee);
    if (Callee)
      noteCall(constructorCalledBy(*Callee));
  }

  void noteReference(const ValueDecl *Named, const Expr *Reference) {
    const auto *Variable = dyn_cast<VarDecl>(Named);
    Info.NamesShared |= Variable && Variable->hasAttr<CUDASharedAttr>();
    if (Variable && Variable->hasGlobalStorage()) {
      if (const auto Table = P.Tables.find(Variable->getCanonicalDecl());
          Table != P.Tables.end())
        insertAll(Info.Mentioned, Table->second);
      if (!Harmless.contains(Reference) && !P.isSystem(Variable)) {
        P.Changed[Variable->getCanonicalDecl()].insert(Info.Decl);
        Info.GlobalsWritten.insert(Variable);
      }
    }
    const auto *Function = dyn_cast<FunctionDecl>(Named);
    if (!Function || Harmless.contains(Reference) || P.isSystem(Function))
      return;
    // A kernel handed to other code may be opted in there.
    if (Function->hasAttr<CUDAGlobalAttr>()) {
      Info.Effects |= ir::OptsIn;
      Info.Named.insert(Function);
      return;
    }
    const bool IsBound = Bound.contains(Reference);
    if (!llvm::is_contained(
            P.AddressUses,
            std::pair<const FunctionDecl *, bool>(Function, IsBound)))
      P.AddressUses.emplace_back(Function, IsBound);
    if (FunctionInfo *Body = P.enqueue(Function)) {
      Body->IsAddressTaken = true;
      Body->IsBound |= IsBound;
      Info.Mentioned.insert(Body);
    } else if (!IsBound) {
      Info.Effects |= ir::UsesPointers;
    }
  }

  /// A variable that is only loaded from, or seen as const, is not changed.
  void noteRead(const Expr *Source) {
    for (;;) {
      Source = Source->IgnoreParens();
      const auto *Field = dyn_cast<MemberExpr>(Source);
      const auto *Element = dyn_cast<ArraySubscriptExpr>(Source);
      if (Field)
        Harmless.insert(Field);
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

  void noteMember(const MemberExpr &Member) {
    const Expr *Object = Member.getBase()->IgnoreParenImpCasts();
    if (!isa<CXXThisExpr>(Object))
      return;
    Harmless.insert(Object);
    const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
    if (Field && !Harmless.contains(&Member))
      Info.MembersWritten.insert(Field);
    else if (const auto *Method =
                 dyn_cast<CXXMethodDecl>(Member.getMemberDecl()))
      Info.OwnCalls.insert(Method);
  }

  void noteDeclarations(const DeclStmt &Declarations) {
    for (const Decl *D : Declarations.decls()) {
      if (const auto *Cleanup = D->getAttr<CleanupAttr>())
        noteCall(Cleanup->getFunctionDecl());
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
      noteMember(*Field);
    } else if (const auto *This = dyn_cast<CXXThisExpr>(S)) {
      Info.SharesThis |= !Harmless.contains(This);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
      noteCall(Construct->getConstructor());
      noteOutsideCaller(Construct->getConstructor(),
                        {Construct->getArgs(), Construct->getNumArgs()});
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S)) {
      noteCall(Temporary->getTemporary()->getDestructor());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      noteDeclarations(*Declarations);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S)) {
      Work.push_back(Default->getExpr());
    } else if (const auto *Initializer = dyn_cast<CXXDefaultInitExpr>(S)) {
      Work.push_back(Initializer->getExpr());
    } else if (const auto *Broken = dyn_cast<RecoveryExpr>(S)) {
      if (!Broken->subExpressions().empty()) {
        const Expr *Callee = Broken->subExpressions().front();
        if (!Callee->getType().isNull() && Callee->getType()->isFunctionType())
          Harmless.insert(Callee);
        noteUnresolved(calleeName(Callee));
        noteBinding(*Broken, calleeName(Callee), Broken->subExpressions());
      }
    } else {

      Info.HasTry |= isa<CXXTryStmt>(S);
    }
  }

  FileScan &P;
  FunctionInfo &Info;
  SmallVector<const Stmt *, 64> Work;
  /// References that neither take an address nor allow a write.
  llvm::SmallPtrSet<const Expr *, 32> Harmless;
  /// The references and the lambdas' classes in the arguments of a binding.
  llvm::SmallPtrSet<const void *, 4> Bound;
};

void FileScan::scanBody(FunctionInfo &Info) {
  BodyScanner(*this, Info).scanFunction();
}

void FileScan::scanInitialiser(const Expr *Init, FunctionInfo &Into) {
  BodyScanner(*this, Into).scan(Init);
}

} // namespace launchlint
