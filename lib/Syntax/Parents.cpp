#include "Syntax/Parents.h"
#include "Syntax/FileScan.h"
#include "Syntax/SourceText.h"
#include "Syntax/Types.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

const ParentMap &ParentMaps::parentsIn(const FunctionDecl &Function) const {
  std::unique_ptr<ParentMap> &Map = Parents[&Function];
  if (!Map)
    Map = std::make_unique<ParentMap>(Function.getBody());
  return *Map;
}

static bool isBodyOf(const Stmt *Parent, const Stmt *S) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return S == If->getThen() || S == If->getElse();
  if (const auto *For = dyn_cast<ForStmt>(Parent))
    return S == For->getBody();
  if (const auto *While = dyn_cast<WhileStmt>(Parent))
    return S == While->getBody();
  if (const auto *Do = dyn_cast<DoStmt>(Parent))
    return S == Do->getBody();
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(Parent))
    return S == Range->getBody();
  return isa<CompoundStmt, SwitchCase, LabelStmt>(Parent);
}

bool ParentMaps::isStatement(const Stmt *S,
                             const FunctionDecl &Function) const {
  const Stmt *Parent = parentsIn(Function).getParent(S);
  return Parent && isBodyOf(Parent, S);
}

SourceLocation ParentMaps::endOfNextStatement(const LaunchSite &Site) const {
  const ParentMap &Map = parentsIn(*Site.Function);
  const Stmt *S = Site.Call;
  for (const Stmt *Parent = nullptr; (Parent = Map.getParent(S)); S = Parent) {
    if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(Parent))
      break;
    const auto *Block = dyn_cast<CompoundStmt>(Parent);
    if (!Block)
      continue;
    const auto *Next =
        std::find_if_not(llvm::find(Block->body(), S) + 1, Block->body_end(),
                         [](const Stmt *S) { return isa<NullStmt>(S); });
    if (Next != Block->body_end() && !isa<BreakStmt>(*Next))
      return (*Next)->getEndLoc();
    if (Next != Block->body_end())
      while (Map.getParent(Parent) &&
             !isa<SwitchStmt, ForStmt, WhileStmt, DoStmt>(Parent))
        Parent = Map.getParent(Parent);
  }
  return S->getEndLoc();
}

SmallVector<const VarDecl *>
ParentMaps::localsAt(const Stmt &Code, const FunctionDecl &Function) const {
  SmallVector<const VarDecl *> Locals;
  const ParentMap &Map = parentsIn(Function);
  const Stmt *S = &Code;
  for (const Stmt *Parent = nullptr; (Parent = Map.getParent(S)); S = Parent)
    for (const Stmt *Earlier : llvm::make_range(
             Parent->child_begin(), llvm::find(Parent->children(), S)))
      if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Earlier))
        for (const Decl *D : Declarations->decls())
          if (const auto *Local = dyn_cast<VarDecl>(D))
            Locals.push_back(Local);
  return Locals;
}

bool isAutogradBackward(const FunctionDecl &Function) {
  const CXXRecordDecl *First =
      Function.param_empty()
          ? nullptr
          : Function.getParamDecl(0)->getType()->getPointeeCXXRecordDecl();
  return First && First->getName() == "AutogradContext" &&
         Function.getIdentifier() && Function.getName() == "backward";
}

const NamedDecl *variableIn(const Expr &Written) {
  const Expr *Bare = Written.IgnoreUnlessSpelledInSource();
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    return Member->getMemberDecl();
  const auto *Name = dyn_cast<DeclRefExpr>(Bare);
  return Name ? Name->getDecl() : nullptr;
}

const Expr *writtenAxis(const LaunchSite &Site, unsigned Axis) {
  if (Site.Grid.size() != 1)
    return Axis < Site.Grid.size() ? Site.Grid[Axis] : nullptr;
  const Expr *Grid = Site.Grid.front()->IgnoreUnlessSpelledInSource();
  if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Grid);
      Cast && isDim3(Cast->getType()))
    Grid = Cast->getSubExpr()->IgnoreUnlessSpelledInSource();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Grid)) {
    const Expr *Argument =
        Axis < Construct->getNumArgs() ? Construct->getArg(Axis) : nullptr;
    return Argument && !isa<CXXDefaultArgExpr>(Argument) &&
                   Argument->getType()->isIntegerType()
               ? Argument
               : nullptr;
  }
  return Axis == 0 && Grid->getType()->isIntegerType() ? Grid : nullptr;
}

const Expr *gridVariableOf(const LaunchSite &Site) {
  const Expr *Grid = Site.Grid.size() == 1
                         ? Site.Grid.front()->IgnoreUnlessSpelledInSource()
                         : nullptr;
  return isa_and_nonnull<DeclRefExpr, MemberExpr>(Grid) &&
                 isDim3(Grid->getType())
             ? Grid
             : nullptr;
}

unsigned countCommaOperands(const Expr *Comma, const ASTContext &Context) {
  for (unsigned Operands = 1;; ++Operands) {
    const auto *Pair = dyn_cast<BinaryOperator>(Comma->IgnoreParenImpCasts());
    if (!Pair || !Pair->isCommaOp())
      return Operands;
    Comma = Pair->getLHS();
    if (!Comma->getType()->isArithmeticType() ||
        Comma->HasSideEffects(Context, /*IncludePossibleEffects=*/false))
      return 0;
  }
}

StringRef macroNameOf(ArrayRef<const Expr *> Written,
                      const ASTContext &Context) {
  if (Written.size() != 1 || !Written.front()->getBeginLoc().isMacroID())
    return "";
  const StringRef Text = textOf(Written.front()->getSourceRange(), Context);
  return llvm::all_of(Text, [](char C) { return llvm::isAlnum(C) || C == '_'; })
             ? Text
             : "";
}

/// The object whose member or element \p E is, or null.
static const Expr *objectOf(const Expr &E) {
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return Member->getBase();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&E))
    return Member->isImplicitAccess() ? nullptr : Member->getBase();
  if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(&E))
    return Member->isImplicitAccess() ? nullptr : Member->getBase();
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E))
    return Subscript->getLHS();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->getOpcode() == UO_Deref ? Unary->getSubExpr() : nullptr;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E))
    return Operator->getNumArgs() == 1 ||
                   Operator->getOperator() == OO_Subscript
               ? Operator->getArg(0)
               : nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return isa<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts())
               ? nullptr
               : Call->getCallee();
  // With more parts it may be a call that is only handed the parameter.
  const auto *Broken = dyn_cast<RecoveryExpr>(&E);
  return Broken && Broken->subExpressions().size() == 1
             ? Broken->subExpressions().front()
             : nullptr;
}

bool readsThroughParameter(const Expr &E, const FunctionDecl *Function) {
  const Expr *Root = &E;
  while (const Expr *Object = objectOf(*Root))
    Root = Object->IgnoreParenImpCasts();
  if (Function && Root != &E && isa<RecoveryExpr>(Root)) {
    const ASTContext &Context = Function->getASTContext();
    const StringRef Text = Lexer::getSourceText(
        CharSourceRange::getTokenRange(Root->getSourceRange()),
        Context.getSourceManager(), Context.getLangOpts());
    return !Text.empty() && llvm::any_of(Function->parameters(),
                                         [&](const ParmVarDecl *Parameter) {
                                           return Parameter->getName() == Text;
                                         });
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Root);
  return Root != &E && (isa<CXXThisExpr>(Root) ||
                        (Name && isa<ParmVarDecl>(Name->getDecl())));
}

bool mayChangeArgument(const Expr &Call, unsigned Index) {
  const auto *Callee = isa<CallExpr, RecoveryExpr>(Call) &&
                               !isa<CXXOperatorCallExpr>(Call) &&
                               !Call.children().empty()
                           ? dyn_cast<Expr>(*Call.child_begin())
                           : nullptr;
  const auto *Candidates =
      Callee ? dyn_cast<OverloadExpr>(Callee->IgnoreParenImpCasts()) : nullptr;
  return !Candidates || Candidates->getNumDecls() == 0 ||
         llvm::any_of(Candidates->decls(), [&](const NamedDecl *Candidate) {
           const FunctionDecl *Function =
               Candidate->getUnderlyingDecl()->getAsFunction();
           if (!Function || Function->getNumParams() == 0)
             return !Function;
           const QualType Type =
               Function
                   ->getParamDecl(std::min(Index, Function->getNumParams() - 1))
                   ->getType()
                   .getNonPackExpansionType();
           return Type->isReferenceType() &&
                  !Type.getNonReferenceType().isConstQualified();
         });
}

bool isOnlyTested(const ParmVarDecl &Parameter) {
  const auto *Function = dyn_cast<FunctionDecl>(Parameter.getDeclContext());
  const auto *Body =
      dyn_cast_or_null<CompoundStmt>(Function ? Function->getBody() : nullptr);
  const auto MentionsIn = [&](const Stmt &Code) {
    return llvm::count_if(
        tokensOf(Code.getSourceRange(), Parameter.getASTContext()),
        [&](const Token &T) {
          return T.is(tok::raw_identifier) &&
                 T.getRawIdentifier() == Parameter.getName();
        });
  };
  return Body &&
         llvm::any_of(Body->body(),
                      [&](const Stmt *S) {
                        const auto *Test = dyn_cast<IfStmt>(S);
                        return Test && Test->getCond() &&
                               MentionsIn(*Test->getCond()) == 1;
                      }) &&
         MentionsIn(*Body) == 1;
}

} // namespace launchlint
