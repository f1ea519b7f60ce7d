#include "Syntax/CallScopes.h"
#include "Syntax/SourceText.h"
#include "Syntax/Types.h"

using namespace clang;

namespace launchlint {

static bool isNamedStream(const ValueDecl *Named) {
  return isStream(Named->getType()) && !Named->isInvalidDecl() &&
         !Named->getName().empty();
}

const ValueDecl *streamGivenTo(const FunctionDecl &Function) {
  if (const auto *Parameter =
          llvm::find_if(Function.parameters(), isNamedStream);
      Parameter != Function.param_end())
    return *Parameter;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || !Method->isInstance() || isLambda(Function))
    return nullptr;
  const auto Field =
      llvm::find_if(Method->getParent()->fields(), isNamedStream);
  return Field == Method->getParent()->field_end() ? nullptr : *Field;
}

/// A guard for a fixed device does not follow the tensors.
static bool followsTensors(const VarDecl &Local) {
  const RecordDecl *Class = Local.getType()->getAsRecordDecl();
  const auto *Made =
      Local.hasInit()
          ? dyn_cast<CXXConstructExpr>(Local.getInit()->IgnoreImplicit())
          : nullptr;
  return Class && isDeviceGuard(*Class) &&
         !(Made && Made->getNumArgs() == 1 &&
           isa<IntegerLiteral>(Made->getArg(0)->IgnoreUnlessSpelledInSource()));
}

CallScopes::CallScopes(const FunctionDecl &Function)
    : Context(Function.getASTContext()) {
  walk(Function.getBody(), {});
  if (!Context.getDiagnostics().hasErrorOccurred())
    return;
  // A name that is declared nowhere may well be a guard's macro or class.
  const std::vector<Token> Tokens =
      tokensOf(Function.getBody()->getSourceRange(), Context);
  const auto Unread = llvm::find_if(Tokens, [&](const Token &T) {
    return T.is(tok::raw_identifier) &&
           T.getRawIdentifier().contains_insensitive("guard") &&
           !isMacro(T.getRawIdentifier(), Context) &&
           llvm::none_of(Objects, [&](SourceRange Range) {
             return Range.fullyContains(T.getLocation());
           });
  });
  if (Unread != Tokens.end())
    for (auto &[Code, Scope] : Found)
      Scope.MayHoldDeviceGuard |=
          Unread->getLocation() <=
          Context.getSourceManager().getExpansionLoc(Code->getBeginLoc());
}

std::optional<uint64_t> CallScopes::constantOf(const Expr *E) const {
  Expr::EvalResult Folded;
  if (E->isValueDependent() || !E->EvaluateAsInt(Folded, Context))
    return std::nullopt;
  return Folded.Val.getInt().getLimitedValue();
}

/// The last arm of a chain has no test of its own, and takes half of the last.
void CallScopes::addTested(const IfStmt &If, bool IsLink, bool IsLast,
                           CallScope &Into) const {
  const auto *Test = If.getCond()
                         ? dyn_cast<BinaryOperator>(
                               If.getCond()->IgnoreImplicit()->IgnoreParens())
                         : nullptr;
  if (!Test || !Test->isComparisonOp() ||
      (!If.getElse() && !IsLink && !Test->isEqualityOp()))
    return;
  for (const Expr *Side : {Test->getLHS(), Test->getRHS()})
    if (const std::optional<uint64_t> Number = constantOf(Side);
        Number && *Number <= assumedTarget().ThreadsPerBlock &&
        !llvm::is_contained(Into.DispatchedOn, *Number / (IsLast ? 2 : 1)))
      Into.DispatchedOn.push_back(*Number / (IsLast ? 2 : 1));
}

void CallScopes::declare(const DeclStmt &Declarations, CallScope &Around) {
  for (const Decl *D : Declarations.decls())
    if (const auto *Local = dyn_cast<VarDecl>(D)) {
      if (isNamedStream(Local))
        Streams.emplace_back(Local, Local->hasInit());
      if (!Local->isInvalidDecl() && Local->getType()->isRecordType())
        Objects.push_back(Local->getSourceRange());
      Around.MayHoldDeviceGuard |= followsTensors(*Local);
    }
}

/// It keeps its own stack, as expressions can be very deep.
void CallScopes::walkExpression(const Stmt *Whole, const CallScope &Around) {
  const Stmt *Destroyed = nullptr;
  for (SmallVector<const Stmt *> Work{Whole}; !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (const auto *Block = dyn_cast_or_null<StmtExpr>(S))
      walk(Block->getSubStmt(), Around);
    if (!S || isa<StmtExpr>(S))
      continue;
    if (isa<CallExpr, CXXConstructExpr, LambdaExpr>(S)) {
      CallScope &Here = Found[S] = Around;
      if (const auto Live =
              llvm::find_if(llvm::reverse(Streams),
                            [](const auto &Each) { return Each.second; });
          Live != Streams.rend())
        Here.Stream = Live->first;
      if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
        Closures[Lambda->getLambdaClass()] = Here.Stream;
        continue;
      }
    }
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && !Streams.empty() && Call->getNumArgs() == 1 &&
        hasRole(calleeName(Call->getCallee()), CallRole::DestroyStream))
      Destroyed = Call->getArg(0)->IgnoreParenImpCasts();
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      for (auto &[Stream, IsLive] : Streams)
        IsLive = Stream == Name->getDecl() ? S != Destroyed : IsLive;
    llvm::append_range(Work, S->children());
  }
}

void CallScopes::walk(const Stmt *S, CallScope Around) {
  if (!S || isa<Expr, DeclStmt>(S))
    return walkExpression(S, Around);
  const auto *If = dyn_cast<IfStmt>(S);
  const bool IsLink = ElseIfs.contains(S);
  if (If)
    addTested(*If, IsLink, false, Around);
  const size_t Outer = Streams.size(), Picked = Around.DispatchedOn.size();
  for (const Stmt *Child : S->children()) {
    if (If && isa_and_nonnull<IfStmt>(Child))
      ElseIfs.insert(Child);
    if (If && Child == If->getElse() && IsLink)
      addTested(*If, IsLink, true, Around);
    // A label speaks for the statements up to the next one.
    if (isa_and_nonnull<SwitchCase>(Child))
      Around.DispatchedOn.truncate(Picked);
    if (const auto *Label = dyn_cast_or_null<CaseStmt>(Child))
      if (const std::optional<uint64_t> Number = constantOf(Label->getLHS()))
        Around.DispatchedOn.push_back(*Number);
    walk(Child, Around);
    if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Child))
      declare(*Declarations, Around);
  }
  Streams.truncate(Outer);
}

} // namespace launchlint
