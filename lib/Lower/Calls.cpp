// The lowering's part for calls and launches, resolved or not.
#include "Lower/BodyLowering.h"
#include "Support/Portable.h"
#include "Syntax/SourceText.h"
#include "Syntax/Types.h"

using namespace clang;

namespace launchlint {

using ir::Instruction;
using ir::Opcode;
using ir::ValueId;

/// \p Local is the function's own stream at the place, or null.
static const ValueDecl *streamAtHand(Entities &All,
                                     const FunctionDecl &Function,
                                     const VarDecl *Local) {
  if (const ValueDecl *Own = Local ? Local : streamGivenTo(Function);
      Own || !isLambda(Function))
    return Own;
  const CXXRecordDecl &Closure = *cast<CXXMethodDecl>(Function).getParent();
  const auto *Outer = dyn_cast<FunctionDecl>(Closure.getParent());
  return Outer && Outer->getBody() &&
                 Closure.getLambdaCaptureDefault() != LCD_None
             ? streamAtHand(All, *Outer, All.scopesIn(*Outer).streamAt(Closure))
             : nullptr;
}

std::unique_ptr<ir::Detail> BodyLowering::detailOf(const Expr &Call,
                                                   const FunctionDecl &In,
                                                   bool MayBeBlamed) {
  const CallScope Scope = All.scopesIn(In).at(Call);
  const ValueDecl *Stream = streamAtHand(All, In, Scope.Stream);
  auto Made = std::make_unique<ir::Detail>(ir::Detail{
      .Begin = at(Call.getBeginLoc()),
      .Stream = Stream ? All.variableFor(*Stream) : nullptr,
      .MayHoldDeviceGuard = Scope.MayHoldDeviceGuard,
      .DispatchedOn = {Scope.DispatchedOn.begin(), Scope.DispatchedOn.end()}});
  if (MayBeBlamed) {
    Made->End = at(
        endOf(All.SM.getFileLoc(Call.getExprLoc()), Call.getEndLoc(), Context));
    Made->Code = All.Module.keep(codeOf(Call.getSourceRange(), Context));
  }
  return Made;
}

ValueId BodyLowering::emitCall(const Expr &E, const FunctionDecl *Callee,
                               ArrayRef<const Expr *> Arguments,
                               Instruction Step) {
  Step.Kind = Opcode::Call;
  for (const Expr *Argument : Arguments)
    Step.Operands.push_back(valueOf(Argument));
  Step.Callee = Callee ? All.functionFor(*Callee) : nullptr;
  const ir::Function *Known = Step.Callee;
  const bool IsBlind = !Known || Known->has(ir::Function::Virtual) ||
                       (Known->has(ir::Function::System) &&
                        (Known->Delegate || !Known->Prototype.isNull()));
  if (Gaps && !IsQuiet &&
      (IsBlind ||
       Known->does(ir::Launches | ir::CallsUnseen | ir::UsesPointers) ||
       !(Known->has(ir::Function::Defined) ||
         Known->has(ir::Function::System))))
    Step.More = detailOf(E, *Function,
                         Info->does(ir::Launches) &&
                             (IsBlind || Known->does(ir::Launches)));
  // A fix may multiply the size by that of an element.
  if (const auto *Target =
          Gaps && Arguments.size() > 1 && Known &&
                  hasRole(Known->apiName(), CallRole::Allocate)
              ? dyn_cast<UnaryOperator>(Arguments[0]->IgnoreParenCasts())
              : nullptr;
      Target && Target->getOpcode() == UO_AddrOf && !Step.More &&
      Target->getSubExpr()->getType()->isObjectPointerType() &&
      !Target->getSubExpr()->getType()->isVoidPointerType())
    Step.More = std::make_unique<ir::Detail>(
        ir::Detail{.Excerpts = {All.excerptOf(Target->getSubExpr()),
                                All.excerptOf(Arguments[1])}});
  if (Expr::EvalResult Folded;
      Callee && Callee->isConstexpr() && E.isPRValue() &&
      E.getType()->isIntegralOrEnumerationType() &&
      intTypeOf(E.getType(), Context).Bits && !E.isValueDependent() &&
      E.EvaluateAsInt(Folded, Context, Expr::SE_NoSideEffects,
                      /*InConstantContext=*/true) &&
      apiName(*Callee) != "is_constant_evaluated") {
    Step.Flags |= Instruction::Folds;
    Step.Number =
        static_cast<int64_t>(Folded.Val.getInt().extOrTrunc(64).getZExtValue());
  }
  return emit(E, std::move(Step));
}

ValueId BodyLowering::lowerCall(const CallExpr &E) {
  if (const LaunchSite *Launch = All.Scan.siteOf(&E))
    return Graph ? lowerLaunch(*Launch) : unread(E);
  const FunctionDecl *Callee = E.getDirectCallee();
  ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  if (configuresLaunch(E) || All.Scan.isBinding(&E) ||
      E.isUnevaluatedBuiltinCall(Context))
    return unread(E);
  if (E.isTypeDependent() || E.containsErrors())
    return callUnresolved(E, scopedCalleeName(E.getCallee()), Arguments);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(&E);
  const Expr *Object = MemberCall ? MemberCall->getImplicitObjectArgument()
                       : Method && isa<CXXOperatorCallExpr>(E) &&
                               !Method->isExplicitObjectMemberFunction()
                           ? takeFirst(Arguments)
                           : nullptr;
  if (Method && Method->getParent()->isLambda() &&
      isa<CXXConversionDecl>(Method))
    return emit({.Kind = Opcode::Function,
                 .Callee = All.functionFor(
                     *Method->getParent()->getLambdaCallOperator())});
  if (Method && Method->isTrivial() && Object && Arguments.size() == 1 &&
      Method->getOverloadedOperator() == OO_Equal) {
    const TypeRef Class = typeFor(typeOf(Method->getParent()));
    const Location At = All.locationOf(E.getExprLoc());
    const ValueId Address = valueOf(Object);
    emit({.Kind = Opcode::Store,
          .At = At,
          .Operands = {Address,
                       emit({.Kind = Opcode::Load,
                             .Type = Class,
                             .At = At,
                             .Operands = {valueOf(Arguments.front())}})},
          .Other = Class});
    return Address;
  }
  Instruction Step;
  if (!Callee) {
    Step.Flags |= Instruction::Indirect;
    Step.Operands.push_back(valueOf(E.getCallee()));
    Step.Other = typeFor(functionTypeOf(*E.getCallee()));
  }
  if (Object) {
    Step.Flags |= Instruction::HasObject;
    Step.Operands.push_back(valueOf(Object));
  }
  if (const auto *Name = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
      Object && Method && Method->isVirtual() &&
      !(Name && Name->hasQualifier())) {
    const CXXMethodDecl *Exact = Method->getDevirtualizedMethod(Object, false);
    Callee = Exact ? Exact : Method;
    Step.Flags |= Exact ? 0 : Instruction::Virtual;
  }
  return emitCall(E, Callee, Arguments, std::move(Step));
}

/// Whether it is a dependent or broken operator that only reads its operands.
static bool isArithmetic(const Expr &E) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E);
  return isa<BinaryOperator>(E) ||
         (Operator && Operator->isInfixBinaryOp() &&
          !Operator->isAssignmentOp() &&
          !llvm::is_contained({OO_LessLess, OO_GreaterGreater},
                              Operator->getOperator()));
}

ValueId BodyLowering::callUnresolved(const Expr &E, StringRef Name,
                                     ArrayRef<const Expr *> Given) {
  const auto Arguments = filtered(
      Given, [](const Expr *Each) { return !Each->getType().isNull(); });
  Instruction Step{.Kind = Opcode::CallUnresolved,
                   .Text = IsQuiet ? All.Module.keep(Name)
                                   : All.noteUnresolved(Name)};
  for (const Expr *Argument : Arguments)
    Step.Operands.push_back(rvalueOf(Argument));
  Provenance From = whyUnread(E);
  const bool IsOperator = isArithmetic(E);
  if (IsOperator) {
    Step.Flags |= Instruction::Operator;
  } else if (readsThroughParameter(E, Function)) {
    From = lostTo(Cause::RunTime);
    const StringRef Text =
        E.containsErrors() ? textOf(E.getSourceRange(), Context) : "";
    if (!Text.empty() &&
        (E.isTypeDependent() || E.getType()->isIntegerType())) {
      Step.Flags |= Instruction::ReadsParameter;
      Step.More = std::make_unique<ir::Detail>(
          ir::Detail{.Code = All.Module.keep(Text)});
    }
  } else if (E.containsErrors() && Name != UnparsedCallee) {
    Step.Flags |= Instruction::Broken;
    From = lostTo(Cause::Unparsed, Step.Text.substr(Step.Text.rfind(':') + 1));
  }
  Step.Flags |= Gaps && Gaps->isCallStatement(&E) ? Instruction::Statement : 0;
  Step.Variant = llvm::to_underlying(From.Kind);
  const ValueId Result = emit(E, std::move(Step));
  for (const auto [Index, Argument] : llvm::enumerate(Arguments))
    if (!IsOperator && !isDeclaredByNvcc(Name) && Argument->isGLValue() &&
        !Argument->getType().isConstQualified() &&
        (Name.empty() || mayChangeArgument(E, Index)))
      havoc(valueOf(Argument), From);
  return Result;
}

/// An expression that did not parse, or that depends on a template argument.
ValueId BodyLowering::lowerBroken(const Expr &E) {
  if (All.Scan.isBinding(&E))
    return unread(E);
  SmallVector<const Expr *> Parts;
  for (const Stmt *Child : E.children())
    if (const auto *Part = dyn_cast_or_null<Expr>(Child))
      Parts.push_back(Part);
  if (isa<CXXUnresolvedConstructExpr>(E) && isDim3(E.getType()))
    return makeDim3(Parts, E.getType());
  const auto *First =
      Parts.empty() ? nullptr : dyn_cast<DeclRefExpr>(Parts.front());
  if (!isa<RecoveryExpr>(E) || Parts.empty() ||
      calleeName(Parts.front()).empty() ||
      (First && isa<VarDecl>(First->getDecl())))
    return callUnresolved(E, "", Parts);
  return callUnresolved(E, calleeName(Parts.front()),
                        ArrayRef(Parts).drop_front());
}

std::array<ValueId, 3> BodyLowering::axesOf(ArrayRef<const Expr *> Written) {
  // In a template, the settings have not been converted to dim3 yet.
  if (const auto *List = dyn_cast<InitListExpr>(Written.front());
      List && List->getType()->isVoidType())
    Written = List->inits();
  if (Written.size() == 1 && !Written.front()->getType()->isArithmeticType() &&
      !Written.front()->getType()->isEnumeralType())
    return axesOf(rvalueOf(Written.front()), Written.front()->getType());
  std::array<ValueId, 3> Sizes;
  for (const auto [Axis, Size] : llvm::enumerate(Sizes))
    Size = Axis < Written.size()
               ? convert(rvalueOf(Written[Axis]), Context.UnsignedIntTy,
                         Written[Axis]->getExprLoc())
               : number(1, Context.UnsignedIntTy);
  return Sizes;
}

ValueId BodyLowering::lowerLaunch(const LaunchSite &Launch) {
  ir::Site &Site = All.siteFor(Launch);
  Site.IsInGraph |= Graph.has_value();
  const auto IfAny = [&](const Expr *E) {
    return E ? rvalueOf(E) : ir::NoValue;
  };
  Instruction Step{.Kind = Opcode::Launch,
                   .Operands = {rvalueOf(Launch.Kernel)},
                   .Number = Site.Index,
                   .More = detailOf(*Launch.Call, *Launch.Function, false)};
  for (const ArrayRef<const Expr *> Shape : {Launch.Grid, Launch.Block})
    llvm::append_range(Step.Operands,
                       Launch.Config
                           ? std::array{ir::NoValue, ir::NoValue, ir::NoValue}
                           : axesOf(Shape));
  Step.Operands.append({IfAny(Launch.SharedBytes), IfAny(Launch.Stream),
                        IfAny(Launch.Config), IfAny(Launch.ArgumentArray)});
  if (Launch.Config)
    Step.Other = typeFor(Launch.Config->getType()->getPointeeType());
  // Only for a reference does a resolved launch leave its argument unloaded.
  const bool IsResolved =
      Launch.usesChevrons() && !Launch.Call->isInstantiationDependent() &&
      !Launch.Function->isTemplated() && !Launch.Call->containsErrors();
  for (const Expr *Argument : Launch.Arguments) {
    if (Argument->getType()->isArrayType())
      noteAddressTaken(*Argument);
    Step.Operands.push_back(IsResolved || Argument->getType()->isArrayType()
                                ? valueOf(Argument)
                                : rvalueOf(Argument));
  }
  return emit(*Launch.Call, std::move(Step));
}

} // namespace launchlint
