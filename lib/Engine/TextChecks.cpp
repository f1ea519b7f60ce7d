#include "Engine/TextChecks.h"
#include "Program/LibraryCalls.h"
#include "Support/Portable.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

static void addKey(std::string Key, PossibleChecks &Into) {
  if (!llvm::is_contained(Into.Keys, Key))
    Into.Keys.push_back(std::move(Key));
}

/// Adds what the function calls, at any depth, whose body is elsewhere.
static void addBody(const FunctionInfo &Body, PossibleChecks &Into) {
  Into.Reads |= Body.does(ReadsError);
  llvm::SetVector<const FunctionInfo *> Reached;
  Reached.insert(&Body);
  for (size_t Next = 0; Next < Reached.size() && !Into.Reads; ++Next)
    if (Reached[Next]->does(CallsUnseen)) {
      for (const FunctionDecl *Callee : Reached[Next]->Unseen)
        addKey(keyOf(*Callee), Into);
      insertAll(Reached, Reached[Next]->Callees);
    }
}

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

static void addName(FileContext &File, StringRef Scoped, CallForm Form,
                    PossibleChecks &Into, unsigned Depth) {
  const StringRef Name = Scoped.substr(Scoped.rfind(':') + 1);
  if (isErrorRead(Name) ||
      (File.Opts.IsCheckFunction && File.Opts.IsCheckFunction(Name))) {
    Into.Reads = true;
    return;
  }
  IdentifierInfo &Identifier = File.Context.Idents.get(Name);
  const MacroInfo *Macro =
      File.Opts.Macros ? File.Opts.Macros->getMacroInfo(&Identifier) : nullptr;
  SmallVector<const FunctionInfo *> Bodies(File.Functions.named(Name));
  if (Scoped != Name)
    llvm::erase_if(Bodies, [&](const FunctionInfo *Body) {
      return !mayBeNamed(keyOf(*Body->Decl), Scoped);
    });
  const DeclContext::lookup_result Declared =
      File.Context.getTranslationUnitDecl()->lookup(&Identifier);
  if (Form == CallForm::HandedTheError &&
      (Macro || !Bodies.empty() || !Declared.empty())) {
    Into.Reads = true;
  } else if (Macro) {
    for (const auto [T, Next] :
         llvm::zip(Macro->tokens(),
                   Macro->tokens().drop_front(!Macro->tokens_empty())))
      if (T.is(tok::identifier) && Next.is(tok::l_paren) &&
          Depth < limitOf(Tuning::MacroDepth))
        addName(File, T.getIdentifierInfo()->getName(), Form, Into, Depth + 1);
  } else if (!Bodies.empty()) {
    for (const FunctionInfo *Body : Bodies)
      addBody(*Body, Into);
  } else if (Declared.empty() || Scoped != Name) {
    addKey(keyOfName(Scoped, Form), Into);
  } else if (!File.Functions.isSystem(Declared.front())) {
    addKey(keyOfName(Name), Into);
  }
}

void addUnresolved(FileContext &File, StringRef Name, CallForm Form,
                   PossibleChecks &Into) {
  if (!Name.empty())
    addName(File, Name, Form, Into, 0);
}

PossibleChecks droppedAfter(FileContext &File, const Unparsed &Gaps,
                            SourceLocation Loc) {
  const SourceManager &SM = File.Context.getSourceManager();
  PossibleChecks Found;
  const ArrayRef<DroppedCall> Calls = Gaps.droppedCalls();
  for (size_t I = 0; I < Calls.size(); ++I) {
    if (Loc.isValid() && Calls[I].Loc <= SM.getFileLoc(Loc))
      continue;
    const bool IsHanded = Calls[I].IsStatement && I + 1 < Calls.size() &&
                          !Calls[I + 1].IsStatement &&
                          isErrorRead(Calls[I + 1].Name) &&
                          SM.getSpellingLineNumber(Calls[I].Loc) ==
                              SM.getSpellingLineNumber(Calls[I + 1].Loc);
    addUnresolved(File, Calls[I].Name,
                  IsHanded               ? CallForm::HandedTheError
                  : Calls[I].IsStatement ? CallForm::Statement
                                         : CallForm::Plain,
                  Found);
    I += IsHanded;
  }
  return Found;
}

static void forEachNode(const FunctionInfo &Function,
                        llvm::function_ref<void(const Stmt &)> Action) {
  for (SmallVector<const Stmt *, 64> Work{Function.Decl->getBody()};
       !Work.empty();)
    if (const Stmt *S = Work.pop_back_val()) {
      Action(*S);
      if (!isa<LambdaExpr>(S))
        llvm::append_range(Work, S->children());
    }
}

void forEachCall(
    FileContext &File, const FunctionInfo &Function,
    llvm::function_ref<void(const FunctionDecl *, StringRef, const Stmt &)>
        Action) {
  forEachNode(Function, [&](const Stmt &S) {
    if (const auto *Call = dyn_cast<CallExpr>(&S)) {
      if (!File.Functions.siteOf(Call) &&
          (Call->getDirectCallee() || Call->isInstantiationDependent()))
        Action(Call->getDirectCallee(), scopedCalleeName(Call->getCallee()), S);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
      Action(Construct->getConstructor(), "", S);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      for (const FunctionDecl *Operator :
           callOperatorsOf(*Lambda->getLambdaClass()))
        Action(Operator, "", S);
    } else if (const auto *Broken = dyn_cast<RecoveryExpr>(&S);
               Broken && !Broken->subExpressions().empty()) {
      Action(nullptr, calleeName(Broken->subExpressions().front()), S);
    }
  });
}

PossibleChecks callsAfter(FileContext &File, const FunctionInfo &Function,
                          SourceLocation Loc) {
  const SourceManager &SM = File.Context.getSourceManager();
  const auto IsAfter = [&](SourceLocation Other) {
    return Loc.isInvalid() ||
           !SM.isBeforeInTranslationUnit(SM.getExpansionRange(Other).getEnd(),
                                         SM.getExpansionLoc(Loc));
  };
  const SourceLocation Own = Loc;
  PossibleChecks Found;
  const auto AddCallee = [&](const FunctionDecl *Callee) {
    if (File.Functions.isSystem(Callee))
      Found.Reads |= isErrorRead(apiName(*Callee)) ||
                     errorUseOf(*Callee) >= ErrorUse::Returns;
    else if (File.Opts.IsCheckFunction &&
             File.Opts.IsCheckFunction(qualifiedNameOf(keyOf(*Callee))))
      Found.Reads = true;
    else if (const FunctionInfo *Body = File.Functions.infoOf(Callee);
             Body && !isVirtual(*Callee))
      addBody(*Body, Found);
    else if (!Callee->isTrivial())
      addKey(keyOf(*Callee), Found);
  };
  // A function that ends the program with a failure leaves no error to anyone.
  const auto *Body = dyn_cast<CompoundStmt>(Function.Decl->getBody());
  const auto *Last =
      Body ? dyn_cast_or_null<CallExpr>(Body->body_back()) : nullptr;
  Found.Reads = Last && Last->getDirectCallee() &&
                Last->getDirectCallee()->isNoReturn() &&
                !mayExitWithSuccess(*Last);
  // A loop comes round again, and a destructor runs last.
  forEachNode(Function, [&](const Stmt &S) {
    if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S) && Loc.isValid() &&
        !IsAfter(S.getBeginLoc()) && IsAfter(S.getEndLoc()))
      Loc = S.getBeginLoc();
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
      if (const FunctionDecl *Destructor = destructorOf(Construct->getType()))
        AddCallee(Destructor);
  });
  const Unparsed &Gaps = File.gapsOf(*Function.Decl);
  const PossibleChecks Dropped = droppedAfter(File, Gaps, Loc);
  Found.Reads |= Dropped.Reads;
  llvm::append_range(Found.Keys, Dropped.Keys);
  forEachCall(
      File, Function,
      [&](const FunctionDecl *Callee, StringRef Name, const Stmt &Code) {
        // A call cannot check the error that it leaves.
        if (Found.Reads || !IsAfter(Code.getEndLoc()) ||
            Code.getEndLoc() == Own)
          return;
        if (Callee)
          AddCallee(Callee);
        else
          addUnresolved(File, Name,
                        Gaps.isCallStatement(&Code) ? CallForm::Statement
                                                    : CallForm::Plain,
                        Found);
      });
  return Found;
}

} // namespace launchlint
