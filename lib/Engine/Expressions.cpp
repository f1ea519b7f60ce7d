// Gives each expression its value from those of its parts.
#include "Engine/Interpreter.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

constexpr unsigned MaxDetachedNesting = 240;

Value Interpreter::lost(const Expr &E) {
  return {
      Pool.lost(E.isGLValue() ? SizeType : intTypeOf(E.getType(), Context))};
}

Value Interpreter::temporary(const Expr &E, Value Content) {
  const Region *Place =
      Store.root(Storage::Temporary, &E, E.getType(), Top->Depth);
  Store.write(S, Place, Content);
  return {Pool.address(Place)};
}

/// The expression that \p E merely wraps, or null.
static const Expr *wrappedBy(const Expr *E) {
  if (const Expr *Bare = E->IgnoreParens(); Bare != E)
    return Bare;
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E))
    return Opaque->getSourceExpr();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  if (const auto *Block = dyn_cast<StmtExpr>(E))
    return dyn_cast_or_null<Expr>(Block->getSubStmt()->body_back());
  return nullptr;
}

Value Interpreter::valueOf(const Expr *E) {
  while (const Expr *Inner = wrappedBy(E))
    E = Inner;
  if (const Value Known = Top->Values.lookup(E))
    return Known;
  // The CFG has no element for a `&&` or `||` that only steers a branch.
  const auto *Logical = dyn_cast<BinaryOperator>(E);
  if (!Logical || !Logical->isLogicalOp() || Nesting > MaxDetachedNesting)
    return evaluateDetached(*E);
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  return evaluateBinary(*Logical);
}

Value Interpreter::rvalueOf(const Expr *E) {
  const Value Plain = valueOf(E);
  // Only code that is dependent or broken lacks the implicit load.
  if (!E->isGLValue() || E->getType()->isFunctionType() ||
      Plain.T->Type != SizeType)
    return Plain;
  return load(Plain.T, E->getType(), *E);
}

const Term *Interpreter::conditionOf(const Expr *E) {
  return Pool.convert(rvalueOf(E).T, BoolType);
}

Value Interpreter::evaluateDetached(const Expr &E) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > MaxDetachedNesting || ++Steps > HardLimit)
    return lost(E);
  if (const Expr *Inner = wrappedBy(&E))
    return isa<StmtExpr>(E) ? lost(E) : evaluateDetached(*Inner);
  // Operands are evaluated as they are asked for, so none may be left over
  // from an earlier evaluation.
  llvm::DenseMap<const Stmt *, Value> Outer;
  std::swap(Outer, Top->Values);
  const bool IsLazy =
      isa<AbstractConditionalOperator, UnaryExprOrTypeTraitExpr,
          CXXNoexceptExpr, LambdaExpr, PseudoObjectExpr>(E) ||
      (isa<BinaryOperator>(E) && cast<BinaryOperator>(E).isLogicalOp());
  if (!IsLazy)
    for (const Stmt *Child : E.children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child)) {
        while (const Expr *Inner = wrappedBy(Operand))
          Operand = Inner;
        const Value Computed = evaluateDetached(*Operand);
        Top->Values[Operand] = Computed;
      }
  const Value Computed = evaluate(E);
  std::swap(Outer, Top->Values);
  return Computed;
}

void Interpreter::noteAccess(const Term *Address, QualType Type,
                             SourceLocation Loc, bool Writes) {
  if (!Settings.InKernel || Address->is(Op::Select))
    return;
  const Region *Place = Store.target(Address, Type);
  if (Place && (Place->root()->Kind == Storage::Pointee ||
                Place->root()->Kind == Storage::Global))
    Result.Accesses.push_back({Place, S.Taken, Loc, Writes});
}

Value Interpreter::load(const Term *Address, QualType Type, const Expr &Code) {
  noteAccess(Address, Type, Code.getExprLoc(), false);
  if (Type.isVolatileQualified()) {
    const auto *Name = dyn_cast<DeclRefExpr>(Code.IgnoreParenImpCasts());
    Status.use(S, Store.load(S, Address, Type).T);
    return Store.unknown(Settings.InKernel ? Lost : Input, Type,
                         Name ? Name->getDecl()->getNameAsString() : "");
  }
  return Store.load(S, Address, Type);
}

void Interpreter::store(const Term *Address, QualType Type, Value Content,
                        SourceLocation Loc) {
  noteAccess(Address, Type, Loc, true);
  const Region *Place = Address->is(Op::Address) ? Address->Place : nullptr;
  if (!Place || Place->Parent || Place->Kind != Storage::Local ||
      Place->Escaped)
    Status.use(S, Content.T);
  // Other threads write a kernel's memory too.
  if (Settings.InKernel && (!Place || Place->root()->Kind == Storage::Global ||
                            Place->root()->Kind == Storage::Pointee))
    return;
  if (!Place || (Place->root()->Kind != Storage::Local &&
                 Place->root()->Kind != Storage::Temporary))
    Store.forEachTarget(Content.T, [](const Region *Target) {
      Target->root()->Escaped = true;
    });
  if ((!Place || Place->root()->Kind == Storage::Pointee) &&
      !Address->is(Op::Select) && !Type->isFloatingType())
    Store.forgetEscaped(S);
  const ValueDecl *Named = nullptr;
  for (const Region *R = Place; R; R = R->Parent)
    if (R->declaration() && (!Named || isDim3(R->Type)))
      Named = R->declaration();
  Store.store(S, Address, Type,
              through(Pool, Step::Assigned, Content, Loc, Named));
}

Value Interpreter::constantAt(const Expr &E, Step Kind) {
  const IntType Type = intTypeOf(E.getType(), Context);
  Expr::EvalResult Folded;
  if (!Type.Bits || E.isValueDependent() || !E.EvaluateAsInt(Folded, Context))
    return {Pool.lost(Type)};
  return {Pool.constant(static_cast<int64_t>(
                            Folded.Val.getInt().extOrTrunc(64).getZExtValue()),
                        Type),
          Pool.make<Trace>(Kind, Op::Constant, E.getExprLoc(), Value(), Value(),
                           &E)};
}

const Term *Interpreter::fieldAddress(const Term *Object,
                                      const FieldDecl &Field) {
  if (Object->Type != SizeType)
    return Pool.lost(SizeType);
  const Term *Address = Store.mapPointer(
      Object, Context.getCanonicalTagType(Field.getParent()),
      [&](const Region *Whole) { return Store.field(Whole, &Field); });
  return Field.getType()->isReferenceType()
             ? Store.load(S, Address, Field.getType()).T
             : Address;
}

/// The field in which the running lambda holds \p Named, or `this` for null.
static const FieldDecl *captureOf(const FunctionDecl *Function,
                                  const ValueDecl *Named) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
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

Value Interpreter::evaluateThis() {
  if (!Top->This)
    return {Pool.lost(SizeType)};
  const FieldDecl *Captured = captureOf(Top->Step->Function, nullptr);
  if (!Captured)
    return {Top->This};
  const Term *Address = fieldAddress(Top->This, *Captured);
  return Captured->getType()->isPointerType()
             ? Store.load(S, Address, Captured->getType())
             : Value{Address};
}

Value Interpreter::evaluateVariable(const VarDecl &Variable, const Expr &Code) {
  const QualType Type = Variable.getType();
  const bool IsOwn =
      Top->Graph && Variable.getDeclContext() == Top->Step->Function;
  const bool IsFixed = Context.getBaseElementType(Type).isConstQualified() &&
                       !isa<ParmVarDecl>(Variable) && Variable.hasInit();
  // A lambda that is run on its own still knows the constants around it.
  if (!IsOwn && Top->This && (Top->Caller || !IsFixed))
    if (const FieldDecl *Captured = captureOf(Top->Step->Function, &Variable))
      return {fieldAddress(Top->This, *Captured)};
  const bool IsGlobal = Variable.hasGlobalStorage() ||
                        Variable.hasAttr<CUDASharedAttr>() ||
                        (!IsOwn && IsFixed);
  if (!IsGlobal && !IsOwn)
    return lost(Code);
  const Region *Place =
      IsGlobal ? Store.root(Storage::Global,
                            static_cast<const ValueDecl *>(
                                Variable.getCanonicalDecl()),
                            Type)
               : Store.root(Storage::Local,
                            static_cast<const ValueDecl *>(&Variable), Type,
                            Top->Depth);
  const Term *Address =
      Type->isReferenceType() ? Store.read(S, Place).T : Pool.address(Place);
  if (Address->Type != SizeType)
    return lost(Code);
  if (Top->Graph &&
      Top->Graph->unparsed().mayHaveTouched(Variable, Code.getExprLoc())) {
    Status.use(S, Store.read(S, Place).T);
    Store.scramble(S, Address, Lost, false);
  }
  return {Address};
}

Value Interpreter::evaluateName(const ValueDecl &Named, const Expr &Code) {
  if (const auto *Variable = dyn_cast<VarDecl>(&Named)) {
    const Value Address = evaluateVariable(*Variable, Code);
    return Code.isGLValue() ? Address : load(Address.T, Code.getType(), Code);
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named))
    return {Pool.function(Function->getCanonicalDecl())};
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named)) {
    const Value Number = constantAt(Code);
    if (!Enumerator->getInitExpr() || !Number.T->isConstant() ||
        Shared.Functions.isSystem(Enumerator))
      return Number;
    const Value Written =
        constantAt(*Enumerator->getInitExpr()->IgnoreImplicit());
    return through(Pool, Step::Assigned, {Number.T, Written.Why},
                   Enumerator->getLocation(), Enumerator);
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(&Named);
      Binding && Binding->getBinding()) {
    if (const FieldDecl *Captured =
            Top->This ? captureOf(Top->Step->Function, Binding) : nullptr)
      return {fieldAddress(Top->This, *Captured)};
    return evaluateDetached(*Binding->getBinding());
  }
  return lost(Code);
}

Value Interpreter::evaluateMember(const MemberExpr &E) {
  const auto *Field = dyn_cast<FieldDecl>(E.getMemberDecl());
  if (!Field)
    return evaluateName(*E.getMemberDecl(), E);
  const Value Base = E.isArrow() ? rvalueOf(E.getBase()) : valueOf(E.getBase());
  if (!E.isArrow() && !E.getBase()->isGLValue())
    return E.isGLValue() ? lost(E) : Store.memberOf(Base, Field);
  return {fieldAddress(Base.T, *Field)};
}

Value Interpreter::evaluateCast(const CastExpr &E) {
  const Expr *Operand = E.getSubExpr();
  const Value From = valueOf(Operand);
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
    return From.T->Type == SizeType ? load(From.T, Operand->getType(), *Operand)
                                    : lost(E);
  case CK_ArrayToPointerDecay: {
    const QualType Element = E.getType()->getPointeeType();
    if (From.T->Type != SizeType)
      return lost(E);
    return {
        Store.mapPointer(From.T, Operand->getType(), [&](const Region *Array) {
          return Store.element(Array, Pool.constant(0, LongType), Element);
        })};
  }
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_FloatingCast:
  case CK_AddressSpaceConversion:
    return From;
  case CK_NullToPointer:
    return {Pool.constant(0, SizeType)};
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return convert(From, E.getType(), E.getExprLoc());
  case CK_Dependent:
    if (isDim3(E.getType()))
      return makeDim3(Operand, E.getType());
    return E.isGLValue()
               ? lost(E)
               : convert(rvalueOf(Operand), E.getType(), E.getExprLoc());
  case CK_ToVoid:
    return lost(E);
  default:
    // An address that becomes a number can come back as anything.
    Store.forEachTarget(
        From.T, [](const Region *Target) { Target->root()->Escaped = true; });
    return lost(E);
  }
}

Value Interpreter::evaluateConditional(const AbstractConditionalOperator &E) {
  const Term *Condition = conditionOf(E.getCond());
  const auto Arm = [&](const Expr *Code) {
    return E.isGLValue() ? valueOf(Code) : rvalueOf(Code);
  };
  const auto Throws = [](const Expr *Code) {
    return isa<CXXThrowExpr>(Code->IgnoreParenImpCasts());
  };
  if (E.getType()->isVoidType())
    return lost(E);
  if (Condition->isTrue() || Throws(E.getFalseExpr()))
    return Arm(E.getTrueExpr());
  if (Condition->isFalse() || Throws(E.getTrueExpr()))
    return Arm(E.getFalseExpr());
  const Value Then = Arm(E.getTrueExpr());
  return choose(Pool, Condition, Then, Arm(E.getFalseExpr()));
}

Value Interpreter::evaluateCoordinate(const PseudoObjectExpr &E) {
  const auto *Property = dyn_cast<MSPropertyRefExpr>(E.getSyntacticForm());
  if (!Property)
    return lost(E);
  const StringRef Variable =
      cast<RecordDecl>(Property->getPropertyDecl()->getDeclContext())
          ->getName();
  const size_t Axis =
      StringRef("xyz").find(Property->getPropertyDecl()->getName());
  Coordinates &All = Result.Thread;
  const std::pair<StringRef, std::array<const Term *, 3> *> Variables[] = {
      {"threadIdx", &All.ThreadIdx},
      {"blockIdx", &All.BlockIdx},
      {"blockDim", &All.BlockDim},
      {"gridDim", &All.GridDim}};
  for (const auto &[Name, Terms] : Variables) {
    if (Axis > 2 || !Variable.contains(Name))
      continue;
    const Term *&Known = (*Terms)[Axis];
    if (!Known && Terms == &All.BlockDim && Settings.Block)
      Known = Pool.constant(static_cast<int64_t>((*Settings.Block)[Axis]),
                            AxisType);
    if (!Known)
      Known = Pool.symbol(Settings.InKernel ? Thread : Opaque, AxisType,
                          Name + "." + Twine("xyz"[Axis]));
    Result.ReadsGridDim[Axis] |= Terms == &All.GridDim;
    return {Known};
  }
  return lost(E);
}

/// An expression that did not parse, or that depends on a template argument.
Value Interpreter::evaluateBroken(const Expr &E) {
  SmallVector<const Expr *> Parts;
  for (const Stmt *Child : E.children())
    if (const auto *Part = dyn_cast_or_null<Expr>(Child))
      Parts.push_back(Part);
  if (isa<CXXUnresolvedConstructExpr>(E) && isDim3(E.getType()))
    return makeDim3(Parts, E.getType());
  if (!isa<RecoveryExpr>(E) || Parts.empty() ||
      calleeName(Parts.front()).empty())
    return callUnresolved(E, "", Parts);
  const auto *First = dyn_cast<DeclRefExpr>(Parts.front());
  if (First && isa<VarDecl>(First->getDecl()))
    return callUnresolved(E, "", Parts);
  return callUnresolved(E, calleeName(Parts.front()),
                        ArrayRef(Parts).drop_front());
}

Value Interpreter::evaluate(const Expr &E) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return evaluateCast(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return evaluateBinary(*Binary);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return evaluateCall(*Call);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return construct(*Construct);
  if (const auto *Conditional = dyn_cast<AbstractConditionalOperator>(&E))
    return evaluateConditional(*Conditional);

  switch (E.getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return evaluateName(*cast<DeclRefExpr>(E).getDecl(), E);
  case Stmt::MemberExprClass:
    return evaluateMember(cast<MemberExpr>(E));
  case Stmt::UnaryOperatorClass:
    return evaluateUnary(cast<UnaryOperator>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto &Subscript = cast<ArraySubscriptExpr>(E);
    if (!Subscript.getBase()->getType()->isPointerType() || E.isTypeDependent())
      return evaluateBroken(E);
    const Term *Base = Pool.convert(rvalueOf(Subscript.getBase()).T, SizeType);
    return {Store.advance(
        Base, Pool.convert(rvalueOf(Subscript.getIdx()).T, LongType),
        E.getType())};
  }
  case Stmt::IntegerLiteralClass:
  case Stmt::CharacterLiteralClass:
  case Stmt::CXXBoolLiteralExprClass:
  case Stmt::UnaryExprOrTypeTraitExprClass:
  case Stmt::OffsetOfExprClass:
  case Stmt::SizeOfPackExprClass:
  case Stmt::TypeTraitExprClass:
  case Stmt::CXXNoexceptExprClass:
  case Stmt::ConceptSpecializationExprClass:
    return constantAt(E);
  case Stmt::SubstNonTypeTemplateParmExprClass: {
    const auto &Argument = cast<SubstNonTypeTemplateParmExpr>(E);
    if (!E.getType()->isIntegralOrEnumerationType() || E.isGLValue())
      return valueOf(Argument.getReplacement());
    return constantAt(E, Step::Instantiated);
  }
  case Stmt::FloatingLiteralClass:
    return {Pool.real(cast<FloatingLiteral>(E).getValueAsApproximateDouble())};
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return Store.zero(E.getType());
  case Stmt::StringLiteralClass:
    return {Pool.address(Store.root(Storage::Temporary, &E, E.getType()))};
  case Stmt::CXXThisExprClass:
    return evaluateThis();
  case Stmt::CXXDefaultArgExprClass:
    return evaluateDetached(*cast<CXXDefaultArgExpr>(E).getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return evaluateDetached(*cast<CXXDefaultInitExpr>(E).getExpr());
  case Stmt::MaterializeTemporaryExprClass:
    return temporary(E,
                     valueOf(cast<MaterializeTemporaryExpr>(E).getSubExpr()));
  case Stmt::CompoundLiteralExprClass: {
    const Value Content =
        valueOf(cast<CompoundLiteralExpr>(E).getInitializer());
    return E.isGLValue() ? temporary(E, Content) : Content;
  }
  case Stmt::CXXBindTemporaryExprClass:
    return bindTemporary(cast<CXXBindTemporaryExpr>(E));
  case Stmt::InitListExprClass:
    return evaluateList(E, cast<InitListExpr>(E).inits());
  case Stmt::CXXParenListInitExprClass:
    return evaluateList(E, cast<CXXParenListInitExpr>(E).getInitExprs());
  case Stmt::CXXStdInitializerListExprClass:
    return evaluateList(E, cast<CXXStdInitializerListExpr>(E).getSubExpr());
  case Stmt::LambdaExprClass:
    return evaluateLambda(cast<LambdaExpr>(E));
  case Stmt::CXXNewExprClass:
    return evaluateNew(cast<CXXNewExpr>(E));
  case Stmt::PseudoObjectExprClass:
    return evaluateCoordinate(cast<PseudoObjectExpr>(E));
  case Stmt::CXXThrowExprClass:
    Alive = !Top->Graph;
    return lost(E);
  case Stmt::RecoveryExprClass:
  case Stmt::CXXUnresolvedConstructExprClass:
  case Stmt::CXXDependentScopeMemberExprClass:
    return evaluateBroken(E);
  default:
    // A list of initialisers has no type of its own.
    return E.getType().isNull() ? Value{Pool.lost(NoType)} : lost(E);
  }
}

} // namespace launchlint
