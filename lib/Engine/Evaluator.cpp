#include "Engine/Interpreter.h"
#include "Program/Syntax.h"
#include "Symbolic/Spelled.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

Provenance whyUnread(const Expr &E) {
  // Whatever its type, a parameter is the caller's choice.
  if ((E.containsErrors() || E.isInstantiationDependent()) &&
      readsThroughParameter(E))
    return lostTo(Cause::RunTime);
  if (E.containsErrors())
    return lostTo(Cause::Unparsed);
  return E.isInstantiationDependent()
             ? lostTo(Cause::Dependent)
             : unmodelled("an expression of a kind that is not followed");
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

Value Evaluator::valueOf(const Expr *E) {
  while (const Expr *Inner = wrappedBy(E))
    E = Inner;
  if (const Value Known = M.Top->Values.lookup(E))
    return Known;
  // The CFG has no element for a `&&` or `||` that only steers a branch.
  const auto *Logical = dyn_cast<BinaryOperator>(E);
  if (!Logical || !Logical->isLogicalOp() ||
      M.Nesting > limitOf(Budget::ExpressionDepth))
    return evaluateDetached(*E);
  const llvm::SaveAndRestore Deeper(M.Nesting, M.Nesting + 1);
  return evaluateBinary(*Logical);
}

Value Evaluator::rvalueOf(const Expr *E) {
  const Value Plain = valueOf(E);
  // Only code that is dependent or broken lacks the implicit load.
  if (!E->isGLValue() || E->getType()->isFunctionType() ||
      Plain.T->Type != SizeType)
    return Plain;
  return M.load(Plain.T, E->getType(), *E);
}

const Term *Evaluator::conditionOf(const Expr *E) {
  return Pool.convert(rvalueOf(E).T, BoolType);
}

Value Evaluator::evaluateDetached(const Expr &E) {
  const llvm::SaveAndRestore Deeper(M.Nesting, M.Nesting + 1);
  if (exceeds(M.Nesting, Budget::ExpressionDepth))
    return M.unknown(E, lostTo(Budget::ExpressionDepth));
  if (++M.Steps > M.HardLimit) {
    giveUp(M.Settings.stepBudget());
    return M.unknown(E, lostTo(M.Settings.stepBudget()));
  }
  if (const Expr *Inner = wrappedBy(&E))
    return isa<StmtExpr>(E) ? M.unknown(E, whyUnread(E))
                            : evaluateDetached(*Inner);
  // Operands are evaluated as they are asked for, so none may be left over
  // from an earlier evaluation.
  llvm::DenseMap<const Stmt *, Value> Outer;
  std::swap(Outer, M.Top->Values);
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
        M.Top->Values[Operand] = Computed;
      }
  moveTo(Pool, &E);
  const Value Computed = evaluate(E);
  std::swap(Outer, M.Top->Values);
  return Computed;
}

Value Evaluator::constantAt(const Expr &E, Step Kind) {
  const IntType Type = intTypeOf(E.getType(), Context);
  Expr::EvalResult Folded;
  if (!Type.Bits || E.isValueDependent() || !E.EvaluateAsInt(Folded, Context))
    return {Pool.symbol(whyUnread(E), Type)};
  return {Pool.constant(static_cast<int64_t>(
                            Folded.Val.getInt().extOrTrunc(64).getZExtValue()),
                        Type),
          Pool.make<Trace>(Kind, Op::Constant, E.getExprLoc(), Value(), Value(),
                           &E)};
}

Value Evaluator::fromConstant(const APValue &Known, QualType Type) {
  if (const IntType Integer = intTypeOf(Type, Context);
      Known.isInt() && Integer.Bits)
    return {Pool.constant(
        static_cast<int64_t>(Known.getInt().extOrTrunc(64).getZExtValue()),
        Integer)};
  if (Known.isFloat() && (Type->isSpecificBuiltinType(BuiltinType::Float) ||
                          Type->isSpecificBuiltinType(BuiltinType::Double)))
    return {Pool.real(Known.getFloat().convertToDouble())};
  SmallVector<Member> Members;
  const auto Add = [&](const void *Key, const APValue &Part, QualType Of) {
    const Value Content = fromConstant(Part, Of);
    Members.push_back({Key, Content});
    return Content.T != nullptr;
  };
  if (Known.isArray() &&
      Known.getArraySize() <= limitOf(Budget::AggregateMembers)) {
    for (unsigned Index = 0; Index < Known.getArraySize(); ++Index)
      if (!Add(Pool.constant(Index, LongType),
               Index < Known.getArrayInitializedElts()
                   ? Known.getArrayInitializedElt(Index)
                   : Known.getArrayFiller(),
               Context.getAsArrayType(Type)->getElementType()))
        return {};
  } else if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
             // The models keep a library's object in a form of their own.
             Known.isStruct() && Known.getStructNumBases() == 0 &&
             (Class->isAggregate() || isDim3(Type) ||
              !M.File.Functions.isSystem(Class))) {
    for (const FieldDecl *Field : Class->fields())
      if (!Add(memberKeyOf(Field), Known.getStructField(Field->getFieldIndex()),
               Field->getType()))
        return {};
  } else {
    return {};
  }
  return {Pool.aggregate(nullptr, Members)};
}

Value Evaluator::preferConstant(const Expr &E, Value Ours) {
  // Clang would fold what did not parse from the 0 that it put in the gap. In a
  // kernel its warpSize is not the target's.
  if (E.isValueDependent() || E.containsErrors() || !E.isPRValue() ||
      restsOnUnparsed(Ours.T) || (M.Settings.InKernel && !Ours.T->Why))
    return Ours;
  Expr::EvalResult Folded;
  if (!E.EvaluateAsRValue(Folded, Context, /*InConstantContext=*/true) ||
      Folded.HasSideEffects)
    return Ours;
  Value Known = fromConstant(Folded.Val, E.getType());
  // Ours has the trace of how it came to be.
  if (!Known || Known.T == Ours.T ||
      (!Known.T->isInteger() && !Ours.T->Sources))
    return Ours;
  Known.Why = Pool.make<Trace>(Step::Written, Op::Constant, E.getExprLoc(),
                               Value(), Value(), &E);
  return Known;
}

/// An expression that did not parse, or that depends on a template argument.
Value Evaluator::evaluateBroken(const Expr &E) {
  if (M.File.Functions.isBinding(&E))
    return M.nothing(E);
  SmallVector<const Expr *> Parts;
  for (const Stmt *Child : E.children())
    if (const auto *Part = dyn_cast_or_null<Expr>(Child))
      Parts.push_back(Part);
  if (isa<CXXUnresolvedConstructExpr>(E) && isDim3(E.getType()))
    return I.Lifetimes.makeDim3(Parts, E.getType());
  if (!isa<RecoveryExpr>(E) || Parts.empty() ||
      calleeName(Parts.front()).empty())
    return I.Unseen.callUnresolved(E, "", Parts);
  const auto *First = dyn_cast<DeclRefExpr>(Parts.front());
  if (First && isa<VarDecl>(First->getDecl()))
    return I.Unseen.callUnresolved(E, "", Parts);
  return I.Unseen.callUnresolved(E, calleeName(Parts.front()),
                                 ArrayRef(Parts).drop_front());
}

Value Evaluator::evaluate(const Expr &E) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return evaluateCast(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return evaluateBinary(*Binary);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return I.Exec.call(*Call);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return I.Lifetimes.construct(*Construct);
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
  case Stmt::StringLiteralClass: {
    const Region *Literal = Store.literal(cast<StringLiteral>(E));
    return E.isGLValue() ? Value{Pool.address(Literal)}
                         : Store.read(M.S, Literal);
  }
  case Stmt::CXXThisExprClass:
    return evaluateThis();
  case Stmt::CXXDefaultArgExprClass:
    return evaluateDetached(*cast<CXXDefaultArgExpr>(E).getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return evaluateDetached(*cast<CXXDefaultInitExpr>(E).getExpr());
  case Stmt::MaterializeTemporaryExprClass:
    return M.temporary(E,
                       valueOf(cast<MaterializeTemporaryExpr>(E).getSubExpr()));
  case Stmt::CompoundLiteralExprClass: {
    const Value Content =
        valueOf(cast<CompoundLiteralExpr>(E).getInitializer());
    return E.isGLValue() ? M.temporary(E, Content) : Content;
  }
  case Stmt::CXXBindTemporaryExprClass:
    return I.Lifetimes.bindTemporary(cast<CXXBindTemporaryExpr>(E));
  case Stmt::InitListExprClass:
    return I.Lifetimes.makeList(E, cast<InitListExpr>(E).inits());
  case Stmt::CXXParenListInitExprClass:
    return I.Lifetimes.makeList(E,
                                cast<CXXParenListInitExpr>(E).getInitExprs());
  case Stmt::CXXStdInitializerListExprClass:
    return I.Lifetimes.makeList(
        E, cast<CXXStdInitializerListExpr>(E).getSubExpr());
  case Stmt::LambdaExprClass:
    return I.Lifetimes.makeLambda(cast<LambdaExpr>(E));
  case Stmt::CXXNewExprClass:
    return I.Lifetimes.makeNew(cast<CXXNewExpr>(E));
  case Stmt::PseudoObjectExprClass:
    return evaluateCoordinate(cast<PseudoObjectExpr>(E));
  case Stmt::CXXThrowExprClass:
    M.Alive = !M.Top->Graph;
    return M.nothing(E);
  case Stmt::RecoveryExprClass:
  case Stmt::CXXUnresolvedConstructExprClass:
  case Stmt::CXXDependentScopeMemberExprClass:
    return evaluateBroken(E);
  default:
    return M.unknown(E, whyUnread(E));
  }
}

} // namespace launchlint
