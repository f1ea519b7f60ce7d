// The executor's part that finds a callee and follows the call into its body.
#include "Engine/Interpreter.h"
#include "Engine/Summaries.h"
#include "Program/Types.h"
#include "Support/Portable.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

/// The method that a virtual call runs, or null if that is not known.
static const CXXMethodDecl *dispatchedTo(const CXXMethodDecl &Method,
                                         const CXXMemberCallExpr &Call,
                                         const Term *This) {
  const auto *Name = dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParens());
  if (!Method.isVirtual() || (Name && Name->hasQualifier()))
    return &Method;
  if (This->is(Op::Address) && This->Place->root()->Kind != Storage::Pointee &&
      !This->Place->Type.isNull())
    if (const CXXRecordDecl *Class = This->Place->Type->getAsCXXRecordDecl();
        Class && Class->hasDefinition())
      return Method.getCorrespondingMethodInClass(Class);
  return Method.getDevirtualizedMethod(Call.getImplicitObjectArgument(), false);
}

/// The type of what a pointer, or a pointer to a member, leads to; may be null.
static QualType functionTypeOf(const Expr &Callee) {
  const auto *Access = dyn_cast<BinaryOperator>(Callee.IgnoreParens());
  return (Access && Access->isPtrMemOp() ? Access->getRHS() : &Callee)
      ->getType()
      ->getPointeeType();
}

Value Executor::call(const CallExpr &E) {
  if (const LaunchSite *Site = M.File.Functions.siteOf(&E))
    return M.Settings.InKernel ? M.nothing(E) : M.File.Models.launch(I, *Site);
  const FunctionDecl *Callee = E.getDirectCallee();
  ArrayRef<const Expr *> Written(E.getArgs(), E.getNumArgs());
  if (configuresLaunch(E) || M.File.Functions.isBinding(&E) ||
      E.isUnevaluatedBuiltinCall(Context))
    return M.unknown(E, whyUnread(E));
  if (E.isTypeDependent() || E.containsErrors())
    return I.Unseen.callUnresolved(E, calleeName(E.getCallee()), Written);

  Invocation Call{Callee, nullptr, {}, &E, {}, E.getExprLoc()};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(&E);
  if (MemberCall && MemberCall->getImplicitObjectArgument())
    Call.This = I.Eval.valueOf(MemberCall->getImplicitObjectArgument()).T;
  else if (Method && isa<CXXOperatorCallExpr>(E) &&
           !Method->isExplicitObjectMemberFunction())
    Call.This = I.Eval.valueOf(takeFirst(Written)).T;
  if (Call.This && Call.This->Type != SizeType)
    Call.This = Pool.lostAfter(Call.This, SizeType,
                               unmodelled("a member of a temporary"));
  Call.Written = Written;
  for (const Expr *Argument : Written)
    Call.Arguments.push_back(I.Eval.valueOf(Argument));

  Value Returned;
  if (!Callee) {
    Returned = callThrough(I.Eval.valueOf(E.getCallee()).T, Call,
                           functionTypeOf(*E.getCallee()));
  } else if (const CXXMethodDecl *Exact =
                 MemberCall && Method && Call.This
                     ? dispatchedTo(*Method, *MemberCall, Call.This)
                     : Method;
             Method && !Exact) {
    Returned = M.File.Functions.isSystem(Callee)
                   ? M.File.Models.call(I, Call)
                   : I.Unseen.skip(Call, nullptr,
                                   opaque(Cause::Unmodelled, "a virtual call"));
  } else {
    Call.Callee = Method ? Exact : Callee;
    Returned = invoke(Call);
  }
  const IntType Wanted =
      E.isGLValue() ? SizeType : intTypeOf(E.getType(), Context);
  if (Wanted.Bits)
    Returned = convert(Pool, Returned, Wanted, E.getExprLoc());
  const auto IsInput = [](Value Argument) { return Argument.T->Sources != 0; };
  return Callee && Callee->isConstexpr() && Wanted.Bits &&
                 llvm::none_of(Call.Arguments, IsInput)
             ? I.Eval.preferConstant(E, Returned)
             : Returned;
}

/// The operator of a lambda that takes these arguments, if just one does.
static const FunctionDecl *operatorFor(const CXXRecordDecl &Closure,
                                       size_t Arguments) {
  const auto Operators = callOperatorsOf(Closure);
  return Operators.size() == 1 && Operators.front()->getNumParams() == Arguments
             ? Operators.front()
             : nullptr;
}

Value Executor::callThrough(const Term *Pointer, Invocation Call,
                            QualType Function) {
  if (Pointer->is(Op::Select) &&
      !exceeds(Pointer->Depth + 1, Budget::CalleeChoices))
    return M.fork(Pointer->Operands[0], [&](bool Truth) {
      return callThrough(Pointer->Operands[Truth ? 1 : 2], Call, Function);
    });
  Call.Callee = functionOf(Pointer);
  if (const CXXRecordDecl *Closure = closureOf(Pointer)) {
    Call.Callee = operatorFor(*Closure, Call.Arguments.size());
    const Region *Copy = Store.closureObject(Pointer, M.Top->Depth);
    Store.write(M.S, Copy, {Pointer});
    Call.This = Pool.address(Copy);
  }
  if (Call.Callee && Call.Callee->getNumParams() == Call.Arguments.size() &&
      !(isa<CXXMethodDecl>(Call.Callee) &&
        cast<CXXMethodDecl>(Call.Callee)->isVirtual()))
    return invoke(Call);
  Call.Callee = nullptr;
  constexpr Provenance From =
      opaque(Cause::Unmodelled, "a call through an unknown pointer");
  I.Unseen.handOver(Call, From, true);
  Store.forgetShared(M.S, From);
  const auto *Type =
      Function.isNull() ? nullptr : Function->getAs<FunctionType>();
  if (!Type)
    return Store.unknown(From, QualType());
  M.notify(&Observer::calledPointer, M.S, Function, M.positionOf(Call.Loc));
  return Store.unknown(isStatus(Type->getReturnType()) ? Assumed : From,
                       Type->getReturnType());
}

bool Executor::usesSharedMemory(const FunctionInfo &Body,
                                const Invocation &Call) {
  bool Uses =
      Body.NamesShared ||
      llvm::any_of(Body.Callees, std::mem_fn(&FunctionInfo::NamesShared));
  const auto Note = [&](const Region *Place) {
    const ValueDecl *Variable = Place->root()->Decl;
    Uses |= Variable && Variable->hasAttr<CUDASharedAttr>();
  };
  // The pointer may be a member of what is passed.
  const auto NoteWithContent = [&](const Region *Place) {
    Note(Place);
    Store.forEachTarget(Store.read(M.S, Place).T, Note);
  };
  Store.forEachTarget(Call.This, NoteWithContent);
  for (const Value &Argument : Call.Arguments)
    Store.forEachTarget(Argument.T, NoteWithContent);
  return Uses;
}

/// An essential call is followed for as long as the run lasts.
std::optional<Provenance> Executor::obstacleTo(const FunctionInfo &Body,
                                               bool IsEssential) {
  const bool IsTooDeep = M.Nesting >= limitOf(Budget::CallDepth);
  if (IsTooDeep || (!IsEssential && M.Steps + Body.Size > M.Settings.Steps)) {
    const Budget Spent =
        IsTooDeep ? Budget::CallDepth : M.Settings.stepBudget();
    giveUp(Spent);
    M.Result.OverBudget |= IsEssential || Body.does(Relevant);
    return lostTo(Spent);
  }
  // Recursion is followed only for as long as constants steer it.
  for (const Frame *Active = M.Top; Active; Active = Active->Caller)
    if (Active->Step->Function == Body.Decl && Active->Graph &&
        Active->Entered != M.S.Taken)
      return unmodelled("a recursive call");
  if (Body.Decl->isInvalidDecl())
    return lostTo(Cause::Unparsed);
  return M.File.graphOf(*Body.Decl).isUsable() ? std::nullopt
                                               : std::optional(IrregularFlow);
}

Value Executor::invoke(const Invocation &Call) {
  const FunctionDecl &Callee = *Call.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Method && Method->isTrivial() && Call.This &&
      Call.Arguments.size() == 1 && Call.Code &&
      Method->getOverloadedOperator() == OO_Equal) {
    const QualType Class = typeOf(Method->getParent());
    M.store(Call.This, Class,
            M.load(Call.Arguments.front().T, Class, *Call.Code), Call.Loc);
    return {Call.This};
  }
  if (Method && Method->getParent()->isLambda() &&
      isa<CXXConversionDecl>(Method))
    return {functionTerm(Pool, Method->getParent()->getLambdaCallOperator())};
  M.notify(&Observer::invoked, M.S, Call, M.positionOf(Call.Loc));
  if (M.File.Functions.isSystem(&Callee))
    return M.File.Models.call(I, Call);
  M.notify(&Observer::calling, M.S, Callee, M.positionOf(Call.Loc));

  const FunctionInfo *Body = M.File.bodyOf(Callee);
  if (!Body)
    return callElsewhere(I, Call);
  const bool IsLarge = !Body->does(Relevant) && Body->Size / M.Settings.Effort >
                                                    limitOf(Budget::HelperSize);
  if (IsLarge && !M.Settings.InKernel)
    giveUp(Budget::HelperSize);
  else if (const std::optional<Provenance> Obstacle = obstacleTo(
               *Body, M.Settings.InKernel && usesSharedMemory(*Body, Call));
           !Obstacle)
    return follow(*Body, Call);
  else if (!IsLarge)
    return I.Unseen.skip(Call, Body, *Obstacle);
  return I.Unseen.skip(Call, Body,
                       opaque(Cause::Budget, nameOf(Budget::HelperSize)));
}

Value Executor::follow(const FunctionInfo &Body, const Invocation &Call) {
  const FunctionDecl *Function = Body.Decl;
  const llvm::SaveAndRestore Deeper(M.Nesting, M.Nesting + 1);
  Frame Callee;
  Callee.Step = Pool.make<CallStep>(M.Top->Step, Function, Call.Loc, Call.Code,
                                    Pool.nextId());
  Callee.Graph = &M.File.graphOf(*Function);
  Callee.Caller = M.Top;
  Callee.Depth = M.Top->Depth + 1;
  Callee.This = Call.This;
  M.Result.Followed.insert(Function);

  for (const auto [Index, Parameter] :
       llvm::enumerate(Function->parameters())) {
    Value Argument =
        Index < Call.Arguments.size()
            ? Call.Arguments[Index]
            : Store.unknown(lostTo(Cause::Unparsed), Parameter->getType());
    const bool IsWritten = Index < Call.Written.size() &&
                           !isa<CXXDefaultArgExpr>(Call.Written[Index]);
    Argument = through(Pool, Step::Passed, Argument,
                       IsWritten ? Call.Written[Index]->getExprLoc() : Call.Loc,
                       Parameter);
    Store.write(M.S, Store.local(*Parameter, Callee.Depth), Argument);
  }
  // What goes to `...` is out of our sight.
  for (const Value &Extra : llvm::drop_begin(
           Call.Arguments,
           std::min<size_t>(Call.Arguments.size(), Function->getNumParams())))
    I.Unseen.handOver(Extra.T, Call,
                      opaque(Cause::Unmodelled, "a variadic function"), true);

  const bool Returns = runBody(Callee);
  moveTo(Pool, Call.Code);
  if (!Returns)
    return Store.unknown(unmodelled("a call that does not return"),
                         Function->getReturnType());
  const Value Returned =
      Store.read(M.S, Store.returnSlot(*Function, Callee.Depth));
  llvm::erase_if(M.S.Store, [&](const Binding &B) {
    return B.Root->Frame >= Callee.Depth;
  });
  return Returned;
}

} // namespace launchlint
