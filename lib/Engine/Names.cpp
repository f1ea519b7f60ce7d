// The evaluator's part that finds what a name stands for.
#include "Engine/Interpreter.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace launchlint {

/// The field in which the running lambda holds \p Named, or `this` for null.
static const FieldDecl *captureOf(const FunctionDecl *Function,
                                  const ValueDecl *Named) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  if (!Method || !Method->getParent()->isLambda() ||
      Method->getParent()->isInvalidDecl())
    return nullptr;
  for (const auto [Capture, Field] : llvm::zip(Method->getParent()->captures(),
                                               Method->getParent()->fields()))
    if (Named ? Capture.capturesVariable() && Capture.getCapturedVar() == Named
              : Capture.capturesThis())
      return Field;
  return nullptr;
}

Value Evaluator::evaluateThis() {
  if (!M.Top->This)
    return {Pool.symbol(unmodelled("an object that is not known"), SizeType)};
  const FieldDecl *Captured = captureOf(M.Top->Step->Function, nullptr);
  if (!Captured)
    return {M.Top->This};
  const Term *Address = M.fieldAddress(M.Top->This, *Captured);
  return Captured->getType()->isPointerType()
             ? Store.load(M.S, Address, Captured->getType())
             : Value{Address};
}

Value Evaluator::evaluateVariable(const VarDecl &Variable, const Expr &Code) {
  const QualType Type = Variable.getType();
  const bool IsOwn =
      M.Top->Graph && Variable.getDeclContext() == M.Top->Step->Function;
  const bool IsFixed = Context.getBaseElementType(Type).isConstQualified() &&
                       !isa<ParmVarDecl>(Variable) && Variable.hasInit();
  // A lambda that is run on its own still knows the constants around it.
  if (!IsOwn && M.Top->This && (M.Top->Caller || !IsFixed))
    if (const FieldDecl *Captured = captureOf(M.Top->Step->Function, &Variable))
      return {M.fieldAddress(M.Top->This, *Captured)};
  const bool IsGlobal = Variable.hasGlobalStorage() ||
                        Variable.hasAttr<CUDASharedAttr>() ||
                        (!IsOwn && IsFixed);
  if (!IsGlobal && !IsOwn)
    return M.unknown(Code,
                     M.Top->Graph
                         ? unmodelled("a variable of another function")
                         : unmodelled("a variable that no followed path sets"));
  const Region *Place =
      IsGlobal ? Store.global(Variable) : Store.local(Variable, M.Top->Depth);
  const Term *Address =
      Type->isReferenceType() ? Store.read(M.S, Place).T : Pool.address(Place);
  if (Address->Type != SizeType)
    return {Pool.lostAfter(Address, SizeType, whyUnread(Code))};
  if (M.Top->Graph &&
      M.Top->Graph->unparsed().mayHaveTouched(Variable, Code.getExprLoc())) {
    M.use(Store.read(M.S, Place).T);
    Store.havoc(M.S, Address, lostTo(Cause::Unparsed), false);
  }
  return {Address};
}

Value Evaluator::evaluateName(const ValueDecl &Named, const Expr &Code) {
  if (const auto *Variable = dyn_cast<VarDecl>(&Named)) {
    const Value Address = evaluateVariable(*Variable, Code);
    return Code.isGLValue() ? Address : M.load(Address.T, Code.getType(), Code);
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named))
    return {functionTerm(Pool, Function->getCanonicalDecl())};
  // As an operand of `&`: a pointer to a member is its place in no object.
  if (const auto *Field = dyn_cast<FieldDecl>(&Named)) {
    static constexpr Ghost AnyObject{SizeType, 0};
    return {Pool.address(Store.field(Store.ghost(AnyObject, nullptr), Field))};
  }
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named)) {
    const Value Number = constantAt(Code);
    if (!Enumerator->getInitExpr() || !Number.T->isConstant() ||
        M.File.Functions.isSystem(Enumerator))
      return Number;
    const Value Written =
        constantAt(*Enumerator->getInitExpr()->IgnoreImplicit());
    return through(Pool, Step::Assigned, {Number.T, Written.Why},
                   Enumerator->getLocation(), Enumerator);
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(&Named);
      Binding && Binding->getBinding()) {
    if (const FieldDecl *Captured =
            M.Top->This ? captureOf(M.Top->Step->Function, Binding) : nullptr)
      return {M.fieldAddress(M.Top->This, *Captured)};
    return evaluateDetached(*Binding->getBinding());
  }
  return M.unknown(Code, whyUnread(Code));
}

Value Evaluator::evaluateMember(const MemberExpr &E) {
  const auto *Field = dyn_cast<FieldDecl>(E.getMemberDecl());
  if (!Field)
    return evaluateName(*E.getMemberDecl(), E);
  const Value Base = E.isArrow() ? rvalueOf(E.getBase()) : valueOf(E.getBase());
  if (!E.isArrow() && !E.getBase()->isGLValue())
    return E.isGLValue() ? M.unknown(E, whyUnread(E))
                         : Store.memberOf(Base, Field);
  return {M.fieldAddress(Base.T, *Field)};
}

Value Evaluator::evaluateMemberPointer(const BinaryOperator &E) {
  const Term *Member = rvalueOf(E.getRHS()).T;
  if (E.getRHS()->getType()->isMemberFunctionPointerType())
    return {Member};
  const Term *Object =
      (E.getOpcode() == BO_PtrMemI ? rvalueOf(E.getLHS()) : valueOf(E.getLHS()))
          .T;
  return mapChoices(Pool, {Member}, [&](Value Arm) {
    if (Arm.T->is(Op::Address) && Arm.T->Place->Kind == Storage::Field &&
        E.isGLValue())
      return Value{
          M.fieldAddress(Object, *cast<FieldDecl>(Arm.T->Place->Decl))};
    constexpr Provenance Unknown = unmodelled("a pointer to an unknown member");
    // It may be written through.
    Store.havoc(M.S, Object, Unknown, false);
    return M.unknown(E, Unknown);
  });
}

Value Evaluator::evaluateCoordinate(const PseudoObjectExpr &E) {
  const auto *Property = dyn_cast<MSPropertyRefExpr>(E.getSyntacticForm());
  if (!Property)
    return M.unknown(E, whyUnread(E));
  // Clang declares each variable with a class named like `__builtin_gridDim_t`.
  StringRef Variable =
      cast<RecordDecl>(Property->getPropertyDecl()->getDeclContext())
          ->getName();
  Variable.consume_back("_t");
  Variable = Variable.substr(Variable.rfind('_') + 1);
  const StringRef Name = Property->getPropertyDecl()->getName();
  Coordinates &All = M.Result.Thread;
  const Term **Slot =
      Name.size() == 1 ? All.find(Variable, Name.front()) : nullptr;
  if (!Slot)
    return M.unknown(E, whyUnread(E));
  const size_t Axis = Name.front() - 'x';
  if (!*Slot && Slot == &All.BlockDim[Axis] && M.Settings.Block)
    *Slot = Pool.constant(static_cast<int64_t>((*M.Settings.Block)[Axis]),
                          AxisType);
  if (!*Slot)
    *Slot = Pool.symbol(M.Settings.InKernel ? Thread : RunTimeValue, AxisType,
                        Variable + "." + Name);
  M.Result.ReadsGridDim[Axis] |= Slot == &All.GridDim[Axis];
  return {*Slot};
}

} // namespace launchlint
