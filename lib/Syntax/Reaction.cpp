#include "Syntax/Reaction.h"
#include "Platform/RuntimeCalls.h"
#include "Support/Budget.h"
#include "Syntax/FileScan.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace launchlint {

namespace {

struct Number {
  std::optional<int64_t> Value;
  /// It is the call's status itself.
  bool IsStatus = false;
};

/// Runs the code with one status, and both ways where it cannot tell.
class Trial {
public:
  Trial(const CallExpr &Checked, int64_t Status, const ASTContext &Context)
      : Checked(Checked), Status(Status), Context(Context) {}

  Number run(const Stmt *S);

  /// It leaves, or does something that can be seen outside.
  bool Acts = false;
  /// It hands the status to a function that we cannot see into.
  bool Delegates = false;

private:
  Number branch(const Expr *Condition, const Stmt *Then, const Stmt *Else);
  Number runOperator(const BinaryOperator &Operation);
  Number runCall(const CallExpr &Call);
  Number runBody(const FunctionDecl &Callee, ArrayRef<Number> Arguments);
  bool runStatement(const Stmt &S);

  const CallExpr &Checked;
  const int64_t Status;
  const ASTContext &Context;
  /// The variables that the code declares, and the parameters of what it calls.
  llvm::DenseMap<const Decl *, Number> Locals;
  unsigned Depth = 0;
  bool HasReturned = false;
  Number Returned;
};

} // namespace

Number Trial::branch(const Expr *Condition, const Stmt *Then,
                     const Stmt *Else) {
  if (const std::optional<int64_t> Holds = run(Condition).Value)
    return run(*Holds != 0 ? Then : Else);
  run(Then);
  const bool ThenReturns = std::exchange(HasReturned, false);
  run(Else);
  HasReturned &= ThenReturns;
  Returned = {};
  return {};
}

Number Trial::runOperator(const BinaryOperator &Operation) {
  const Expr *Left = Operation.getLHS();
  if (Operation.isAssignmentOp()) {
    const Number Given = run(Operation.getRHS());
    const auto *Name = dyn_cast<DeclRefExpr>(Left->IgnoreParenImpCasts());
    const Number Now = Operation.getOpcode() == BO_Assign ? Given : Number();
    if (Name && Locals.contains(Name->getDecl()))
      Locals[Name->getDecl()] = Now;
    else
      Acts = true;
    return Now;
  }
  const std::optional<int64_t> A = run(Left).Value;
  if (Operation.isLogicalOp() && A &&
      (*A != 0) == (Operation.getOpcode() == BO_LOr))
    return {*A != 0};
  const Number Right = run(Operation.getRHS());
  if (Operation.isCommaOp())
    return Right;
  if (!A || !Right.Value)
    return {};
  const int64_t B = *Right.Value;
  switch (Operation.getOpcode()) {
  case BO_LAnd:
  case BO_LOr:
    return {B != 0};
  case BO_EQ:
    return {*A == B};
  case BO_NE:
    return {*A != B};
  case BO_GT:
    return {*A > B};
  case BO_LT:
    return {*A < B};
  default:
    return {};
  }
}

Number Trial::runBody(const FunctionDecl &Callee, ArrayRef<Number> Arguments) {
  for (const auto [Parameter, Given] :
       llvm::zip(Callee.parameters(), Arguments))
    Locals[Parameter] = Given;
  ++Depth;
  run(Callee.getBody());
  --Depth;
  HasReturned = false;
  return std::exchange(Returned, {});
}

Number Trial::runCall(const CallExpr &Call) {
  if (&Call == &Checked)
    return {Status, /*IsStatus=*/true};
  SmallVector<Number> Arguments;
  bool ExpectsAnError = false;
  for (const Expr *Argument : Call.arguments()) {
    const Number Given = Arguments.emplace_back(run(Argument));
    ExpectsAnError |=
        !Given.IsStatus && Given.Value != 0 &&
        Context.hasSameUnqualifiedType(
            Argument->IgnoreParenImpCasts()->getType(), Checked.getType());
  }
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee) {
    Acts = true;
    return {};
  }
  if (Callee->getBuiltinID() == Builtin::BI__builtin_expect)
    return Arguments.front();
  // Some checks also wait for the GPU, and then test that call's status.
  if (isRuntimeName(apiName(*Callee)))
    return Call.getType()->isEnumeralType() ? Number{0} : Number();
  if (isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee))
    Arguments.erase(Arguments.begin());
  if (const FunctionDecl *Defined = nullptr;
      Callee->hasBody(Defined) && Defined->getBody() && !Callee->isNoReturn() &&
      Depth < limitOf(Tuning::MacroDepth))
    return runBody(*Defined, Arguments);
  if (Callee->hasAttr<ConstAttr>() || Callee->hasAttr<PureAttr>())
    return {};
  const bool MayCheck = !ExpectsAnError && !Callee->isNoReturn() &&
                        Callee->getBuiltinID() == 0 &&
                        llvm::any_of(Arguments, std::mem_fn(&Number::IsStatus));
  (MayCheck ? Delegates : Acts) = true;
  return {};
}

/// Says whether \p S is a statement that steers or declares.
bool Trial::runStatement(const Stmt &S) {
  if (const auto *Declares = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Each : Declares->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each)) {
        const Number Initial = run(Variable->getInit());
        Locals[Variable] = Initial;
      }
  } else if (const auto *If = dyn_cast<IfStmt>(&S)) {
    run(If->getInit());
    run(If->getConditionVariableDeclStmt());
    branch(If->getCond(), If->getThen(), If->getElse());
  } else if (const auto *While = dyn_cast<WhileStmt>(&S)) {
    run(While->getConditionVariableDeclStmt());
    branch(While->getCond(), While->getBody(), nullptr);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    Returned = run(Return->getRetValue());
    HasReturned = true;
    Acts |= Depth == 0;
  } else {
    return false;
  }
  return true;
}

Number Trial::run(const Stmt *S) {
  if (!S || HasReturned || Acts || runStatement(*S))
    return {};
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return runCall(*Call);
  if (const auto *Operation = dyn_cast<BinaryOperator>(S))
    return runOperator(*Operation);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(S))
    return branch(Choice->getCond(), Choice->getTrueExpr(),
                  Choice->getFalseExpr());
  if (const auto *Name = dyn_cast<DeclRefExpr>(S);
      Name && Locals.contains(Name->getDecl()))
    return Locals[Name->getDecl()];
  const auto *E = dyn_cast<Expr>(S);
  if (Expr::EvalResult Constant; E && !E->isValueDependent() &&
                                 !E->containsErrors() &&
                                 E->EvaluateAsInt(Constant, Context))
    return {Constant.Val.getInt().tryExtValue()};

  Number Inner;
  for (const Stmt *Child : S->children())
    Inner = run(Child);
  const auto *Unary = dyn_cast<UnaryOperator>(S);
  Acts |= isa<CXXThrowExpr, GotoStmt, RecoveryExpr>(S) ||
          (Unary && Unary->isIncrementDecrementOp());
  if (Unary && Unary->getOpcode() == UO_LNot && Inner.Value)
    return {*Inner.Value == 0};
  if (!isa<CastExpr, ParenExpr, FullExpr, MaterializeTemporaryExpr>(S))
    return {};
  return E->getType()->isBooleanType() && Inner.Value
             ? Number{*Inner.Value != 0}
             : Inner;
}

bool reactsOnlyToErrors(ArrayRef<const Stmt *> Code, const CallExpr &Call,
                        const ASTContext &Context) {
  // Success; an invalid value, an invalid configuration, too few resources.
  constexpr int64_t Statuses[] = {0, 1, 9, 701};
  return llvm::all_of(Statuses, [&](int64_t Status) {
    Trial Run(Call, Status, Context);
    for (const Stmt *Part : Code)
      Run.run(Part);
    return Status == 0 ? !Run.Acts : Run.Acts || Run.Delegates;
  });
}

} // namespace launchlint
