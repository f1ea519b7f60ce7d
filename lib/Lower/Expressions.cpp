// The lowering's part for constants and names, and its way into all
// expressions.
#include "Lower/BodyLowering.h"
#include "Syntax/Types.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

using ir::Instruction;
using ir::Opcode;
using ir::ValueId;

Provenance whyUnread(const Expr &E) {
  // Whatever its type, a parameter is the caller's choice.
  if ((E.containsErrors() || E.isInstantiationDependent()) &&
      readsThroughParameter(E))
    return lostTo(Cause::RunTime);
  return lostTo(E.containsErrors()             ? Cause::Unparsed
                : E.isInstantiationDependent() ? Cause::Dependent
                                               : Cause::Unmodelled);
}

const Expr *wrappedBy(const Expr *E) {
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

ValueId BodyLowering::emit(Instruction Step) {
  Out->Code.push_back(std::move(Step));
  return Out->Code.size() - 1;
}

ValueId BodyLowering::emit(const Expr &E, Instruction Step) {
  // A list of initialisers has no type of its own.
  Step.Flags |=
      !E.getType().isNull() && E.isGLValue() ? Instruction::Address : 0;
  Step.Type = typeFor(E.getType());
  if (!IsQuiet || Step.is(Opcode::Call) || Step.is(Opcode::CallUnresolved) ||
      Step.is(Opcode::Unknown))
    Step.At = All.locationOf(E.getExprLoc());
  return emit(std::move(Step));
}

static Instruction lossOf(Opcode Kind, Provenance Why) {
  return {.Kind = Kind,
          .Variant = llvm::to_underlying(Why.Kind),
          .Number = Why.From == Opaque,
          .Text = Why.Detail};
}

ValueId BodyLowering::lost(QualType Type, Provenance Why) {
  Instruction Step = lossOf(Opcode::Unknown, Why);
  Step.Type = typeFor(Type);
  Step.At = Out->Code.empty() ? Location() : Out->Code.back().At;
  return emit(std::move(Step));
}

ValueId BodyLowering::lost(const Expr &E, Provenance Why) {
  return emit(E, lossOf(Opcode::Unknown, Why));
}

ValueId BodyLowering::unread(const Expr &E) { return lost(E, whyUnread(E)); }

void BodyLowering::havoc(ValueId Address, Provenance Why) {
  Instruction Step = lossOf(Opcode::Havoc, Why);
  Step.Operands = {Address};
  Step.At = Out->Code[Address].At;
  emit(std::move(Step));
}

ValueId BodyLowering::number(int64_t Number, QualType Type) {
  return emit(
      {.Kind = Opcode::Constant, .Type = typeFor(Type), .Number = Number});
}

ValueId BodyLowering::convert(ValueId From, QualType To, SourceLocation Loc) {
  return emit({.Kind = Opcode::Convert,
               .Type = typeFor(To),
               .At = at(Loc),
               .Operands = {From}});
}

ValueId BodyLowering::assigned(ValueId Content, SourceLocation Loc,
                               const ValueDecl &Named) {
  return IsQuiet ? Content
                 : emit({.Kind = Opcode::Traced,
                         .Type = Out->Code[Content].Type,
                         .At = at(Loc),
                         .Operands = {Content},
                         .Named = All.variableFor(Named)});
}

ValueId BodyLowering::valueOf(const Expr *E) {
  while (const Expr *Inner = wrappedBy(E))
    E = Inner;
  if (const auto Known = Values.find(E); Known != Values.end())
    return Known->second;
  // The CFG has no element for a `&&` or `||` that only steers a branch.
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > limitOf(Budget::ExpressionDepth) ||
      (Nesting > 1 && ++Detached > limitOf(Budget::ExpressionSize)))
    return lost(*E, lostTo(Nesting > limitOf(Budget::ExpressionDepth)
                               ? Budget::ExpressionDepth
                               : Budget::ExpressionSize));
  const ValueId Made = lower(*E);
  if (Nesting > 1 || !Graph)
    Values[E] = Made;
  return Made;
}

ValueId BodyLowering::lowerAnew(const Expr &E) {
  const llvm::SaveAndRestore Own(Values, decltype(Values)());
  const llvm::SaveAndRestore OwnLoads(Loaded, decltype(Loaded)());
  return valueOf(&E);
}

ValueId BodyLowering::load(ValueId Address, const Expr &Place,
                           bool MayBeValue) {
  const uint16_t Flags =
      (Place.getType().isVolatileQualified() ? Instruction::Volatile : 0) |
      (MayBeValue ? Instruction::MayBeValue : 0);
  return emit({.Kind = Opcode::Load,
               .Variant = llvm::to_underlying(Cause::Unmodelled),
               .Flags = Flags,
               .Type = typeFor(Place.getType()),
               .At = All.locationOf(Place.getExprLoc()),
               .Operands = {Address}});
}

ValueId BodyLowering::rvalueOf(const Expr *E) {
  // Only code that is dependent or broken lacks the implicit load.
  if (E->getType().isNull() || !E->isGLValue() ||
      E->getType()->isFunctionType())
    return valueOf(E);
  if (const auto Known = Loaded.find(E); Known != Loaded.end())
    return Known->second;
  const ValueId Made = load(valueOf(E), *E, /*MayBeValue=*/true);
  return Loaded[E] = Made;
}

static int64_t numberOf(const llvm::APSInt &Number) {
  return static_cast<int64_t>(Number.extOrTrunc(64).getZExtValue());
}

ValueId BodyLowering::constantAt(const Expr &E, uint16_t Flags) {
  Expr::EvalResult Folded;
  if (!intTypeOf(E.getType(), Context).Bits || E.isValueDependent() ||
      !E.EvaluateAsInt(Folded, Context))
    return lost(E.getType(), whyUnread(E));
  Instruction Step{.Kind = Opcode::Constant,
                   .Flags = Flags,
                   .Type = typeFor(E.getType()),
                   .At = at(E.getExprLoc()),
                   .Number = numberOf(Folded.Val.getInt())};
  // A fix may resize a block by changing it.
  if (isa<IntegerLiteral>(E) && !IsQuiet && Step.Number != 0)
    if (const ir::Excerpt Text =
            All.excerptOf(All.SM.getSpellingLoc(E.getExprLoc()));
        Text.In)
      Step.More = std::make_unique<ir::Detail>(ir::Detail{.Excerpts = {Text}});
  return emit(std::move(Step));
}

/// Nothing for a kind of value that terms do not hold.
std::optional<ValueId> BodyLowering::fromConstant(const APValue &Known,
                                                  QualType Type, Location At) {
  if (Known.isInt() && intTypeOf(Type, Context).Bits)
    return emit({.Kind = Opcode::Constant,
                 .Type = typeFor(Type),
                 .At = At,
                 .Number = numberOf(Known.getInt())});
  if (Known.isFloat() && (Type->isSpecificBuiltinType(BuiltinType::Float) ||
                          Type->isSpecificBuiltinType(BuiltinType::Double)))
    return emit({.Kind = Opcode::Real,
                 .Number = llvm::bit_cast<int64_t>(
                     Known.getFloat().convertToDouble())});
  if (Known.isArray() &&
      Known.getArraySize() <= limitOf(Budget::AggregateMembers)) {
    Instruction Array{.Kind = Opcode::Array};
    for (unsigned Index = 0; Index < Known.getArraySize(); ++Index) {
      const auto Element =
          fromConstant(Index < Known.getArrayInitializedElts()
                           ? Known.getArrayInitializedElt(Index)
                           : Known.getArrayFiller(),
                       Context.getAsArrayType(Type)->getElementType(), {});
      if (!Element)
        return std::nullopt;
      Array.Operands.push_back(*Element);
    }
    return emit(std::move(Array));
  }
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  // The models keep a library's object in a form of their own.
  if (!Known.isStruct() || Known.getStructNumBases() != 0 ||
      (!Class->isAggregate() && !isDim3(Type) && All.Scan.isSystem(Class)))
    return std::nullopt;
  ValueId Whole = emit({.Kind = Opcode::Zero});
  for (const FieldDecl *Field : Class->fields()) {
    const auto Content = fromConstant(
        Known.getStructField(Field->getFieldIndex()), Field->getType(), {});
    if (!Content)
      return std::nullopt;
    Whole = withMember(Whole, *Field, *Content);
  }
  return Whole;
}

ValueId BodyLowering::preferConstant(const Expr &E, ValueId Ours) {
  Expr::EvalResult Folded;
  if (Out->Code[Ours].is(Opcode::Constant) || E.isValueDependent() ||
      E.containsErrors() || !E.isPRValue() ||
      !E.EvaluateAsRValue(Folded, Context, /*InConstantContext=*/true) ||
      Folded.HasSideEffects)
    return Ours;
  const std::optional<ValueId> Known =
      fromConstant(Folded.Val, E.getType(), at(E.getExprLoc()));
  return Known ? emit({.Kind = Opcode::Prefer,
                       .Type = typeFor(E.getType()),
                       .Operands = {Ours, *Known}})
               : Ours;
}

/// The field in which the lambda holds \p Named, or `this` for null.
const FieldDecl *BodyLowering::captureOf(const ValueDecl *Named) const {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  if (!Method || !HasThis || !Method->getParent()->isLambda() ||
      Method->getParent()->isInvalidDecl())
    return nullptr;
  for (const auto [Capture, Field] : llvm::zip(Method->getParent()->captures(),
                                               Method->getParent()->fields()))
    if (Named ? Capture.capturesVariable() && Capture.getCapturedVar() == Named
              : Capture.capturesThis())
      return Field;
  return nullptr;
}

ValueId BodyLowering::fieldOf(ValueId Object, const FieldDecl &Field) {
  return emit({.Kind = Opcode::Field,
               .Flags = Instruction::Address,
               .Type = typeFor(Field.getType().getNonReferenceType()),
               .Operands = {Object},
               .Named = All.variableFor(Field)});
}

ValueId BodyLowering::lowerThis() {
  if (!HasThis)
    return lost(Context.VoidPtrTy, unmodelled("an object that is not known"));
  const ValueId Object =
      emit({.Kind = Opcode::This, .Type = typeFor(Context.VoidPtrTy)});
  const FieldDecl *Captured = captureOf(nullptr);
  if (!Captured)
    return Object;
  const ValueId Address = fieldOf(Object, *Captured);
  return Captured->getType()->isPointerType()
             ? emit({.Kind = Opcode::Read,
                     .Type = typeFor(Captured->getType()),
                     .Operands = {Address}})
             : Address;
}

ValueId BodyLowering::addressOf(const VarDecl &Variable, bool IsGlobal) {
  if (IsGlobal)
    All.noteUsedAsGlobal(Variable);
  return emit({.Kind = Opcode::Variable,
               .Flags = Instruction::Address,
               .Type = typeFor(Variable.getType()),
               .Number = IsGlobal,
               .Named = All.variableFor(Variable)});
}

ValueId BodyLowering::lowerVariable(const VarDecl &Variable, const Expr &Code) {
  const QualType Type = Variable.getType();
  const bool IsOwn = Function && Variable.getDeclContext() == Function;
  const bool IsFixed = Context.getBaseElementType(Type).isConstQualified() &&
                       !isa<ParmVarDecl>(Variable) && Variable.hasInit();
  const FieldDecl *Captured = IsOwn ? nullptr : captureOf(&Variable);
  const ValueId Held =
      Captured ? fieldOf(emit({.Kind = Opcode::This}), *Captured) : ir::NoValue;
  if (Captured && !IsFixed)
    return Held;
  const bool IsGlobal = Variable.hasGlobalStorage() ||
                        Variable.hasAttr<CUDASharedAttr>() ||
                        (!IsOwn && IsFixed);
  if (!IsGlobal && !IsOwn)
    return lost(Code,
                unmodelled(Function ? "a variable of another function"
                                    : "a variable that no followed path sets"));
  const ValueId Place = addressOf(Variable, IsGlobal);
  // A lambda that is run on its own still knows the constants around it.
  if (Captured)
    return emit({.Kind = Opcode::IfCalled,
                 .Flags = Instruction::Address,
                 .Type = typeFor(Type),
                 .Operands = {Held, Place}});
  const auto Read = [&] {
    return emit({.Kind = Opcode::Read,
                 .Flags = static_cast<uint16_t>(
                     Type->isReferenceType() ? Instruction::Address : 0),
                 .Type = typeFor(Type),
                 .Operands = {Place}});
  };
  const ValueId Address = Type->isReferenceType() ? Read() : Place;
  Out->Code[Address].At = at(Code.getExprLoc());
  if (Gaps && Gaps->mayHaveTouched(Variable, Code.getExprLoc())) {
    emit({.Kind = Opcode::Use, .Operands = {Read()}});
    havoc(Address, lostTo(Cause::Unparsed));
  }
  return Address;
}

ValueId BodyLowering::lowerName(const ValueDecl &Named, const Expr &Code) {
  if (const auto *Variable = dyn_cast<VarDecl>(&Named)) {
    const ValueId Address = lowerVariable(*Variable, Code);
    return Code.isGLValue() ? Address : load(Address, Code);
  }
  if (const auto *Callee = dyn_cast<FunctionDecl>(&Named))
    return emit({.Kind = Opcode::Function,
                 .At = at(Code.getExprLoc()),
                 .Callee = All.functionFor(*Callee)});
  // As an operand of `&`.
  if (isa<FieldDecl>(Named))
    return emit(
        {.Kind = Opcode::MemberPointer, .Named = All.variableFor(Named)});
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named)) {
    if (mayBeMisnumbered(*Enumerator)) {
      // So may the length of an array be that is made from it.
      Out->ConstantsMayDiffer = true;
      return lost(Code.getType(), lostTo(Cause::Unparsed));
    }
    if (!Enumerator->getInitExpr() || IsQuiet || Code.isValueDependent() ||
        All.Scan.isSystem(Enumerator))
      return constantAt(Code);
    // It is spelled where it is declared.
    const ValueId Written =
        constantAt(*Enumerator->getInitExpr()->IgnoreImplicit());
    if (!Out->Code[Written].is(Opcode::Constant))
      return constantAt(Code);
    Out->Code[Written].Type = typeFor(Code.getType());
    return assigned(Written, Enumerator->getLocation(), Named);
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(&Named);
      Binding && Binding->getBinding()) {
    const FieldDecl *Captured = captureOf(Binding);
    return Captured ? fieldOf(emit({.Kind = Opcode::This}), *Captured)
                    : lowerAnew(*Binding->getBinding());
  }
  return unread(Code);
}

ValueId BodyLowering::lowerMember(const MemberExpr &E) {
  const auto *Field = dyn_cast<FieldDecl>(E.getMemberDecl());
  if (!Field)
    return lowerName(*E.getMemberDecl(), E);
  const ValueId Base =
      E.isArrow() ? rvalueOf(E.getBase()) : valueOf(E.getBase());
  if (!E.isArrow() && !E.getBase()->isGLValue())
    return E.isGLValue() ? unread(E)
                         : emit(E, {.Kind = Opcode::Member,
                                    .Operands = {Base},
                                    .Named = All.variableFor(*Field)});
  return emit(E, {.Kind = Opcode::Field,
                  .Operands = {Base},
                  .Named = All.variableFor(*Field)});
}

ValueId BodyLowering::lowerCoordinate(const PseudoObjectExpr &E) {
  const auto *Property = dyn_cast<MSPropertyRefExpr>(E.getSyntacticForm());
  if (!Property)
    return unread(E);
  // Clang declares each variable with a class named like `__builtin_gridDim_t`.
  const StringRef Class =
      cast<RecordDecl>(Property->getPropertyDecl()->getDeclContext())
          ->getName();
  const size_t Axis =
      StringRef("xyz").find(Property->getPropertyDecl()->getName());
  for (const auto [Index, Name] : llvm::enumerate(std::array{
           "_threadIdx_t", "_blockIdx_t", "_blockDim_t", "_gridDim_t"}))
    if (Axis < 3 && Class.ends_with(Name))
      return emit(E, {.Kind = Opcode::Coordinate,
                      .Number = static_cast<int64_t>(3 * Index + Axis)});
  return unread(E);
}

ValueId BodyLowering::lower(const Expr &E) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return lowerCast(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return lowerBinary(*Binary);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return lowerCall(*Call);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return construct(*Construct);
  if (const auto *Conditional = dyn_cast<AbstractConditionalOperator>(&E))
    return lowerConditional(*Conditional);
  const auto Temporary = [&](const Expr *Content) {
    All.objectTypeFor(E.getType());
    return emit(E, {.Kind = Opcode::Temporary, .Operands = {valueOf(Content)}});
  };
  switch (E.getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return lowerName(*cast<DeclRefExpr>(E).getDecl(), E);
  case Stmt::MemberExprClass:
    return lowerMember(cast<MemberExpr>(E));
  case Stmt::UnaryOperatorClass:
    return lowerUnary(cast<UnaryOperator>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto &Subscript = cast<ArraySubscriptExpr>(E);
    if (!Subscript.getBase()->getType()->isPointerType() || E.isTypeDependent())
      return lowerBroken(E);
    return emit(E, {.Kind = Opcode::Advance,
                    .Operands = {rvalueOf(Subscript.getBase()),
                                 rvalueOf(Subscript.getIdx())},
                    .Other = typeFor(E.getType())});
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
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return !E.getType()->isIntegralOrEnumerationType() || E.isGLValue()
               ? valueOf(cast<SubstNonTypeTemplateParmExpr>(E).getReplacement())
               : constantAt(E, Instruction::Instantiated);
  case Stmt::FloatingLiteralClass:
    return emit(E,
                {.Kind = Opcode::Real,
                 .Number = llvm::bit_cast<int64_t>(
                     cast<FloatingLiteral>(E).getValueAsApproximateDouble())});
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return emit(E, {.Kind = Opcode::Zero});
  case Stmt::StringLiteralClass: {
    // `__FILE__` would tie the module to its checkout.
    const auto &Text = cast<StringLiteral>(E);
    const bool IsKept =
        Text.getCharByteWidth() == 1 &&
        !(Text.getBeginLoc().isMacroID() && Text.getString().starts_with("/"));
    return emit(E, {.Kind = Opcode::Literal,
                    .Number = IsKept,
                    .Text = IsKept ? All.Module.keep(Text.getString()) : ""});
  }
  case Stmt::CXXThisExprClass:
    return lowerThis();
  case Stmt::CXXDefaultArgExprClass:
    return emit(
        E, {.Kind = Opcode::DefaultArgument,
            .Operands = {lowerAnew(*cast<CXXDefaultArgExpr>(E).getExpr())}});
  case Stmt::CXXDefaultInitExprClass:
    return lowerAnew(*cast<CXXDefaultInitExpr>(E).getExpr());
  case Stmt::MaterializeTemporaryExprClass:
    return Temporary(cast<MaterializeTemporaryExpr>(E).getSubExpr());
  case Stmt::CompoundLiteralExprClass:
    return E.isGLValue()
               ? Temporary(cast<CompoundLiteralExpr>(E).getInitializer())
               : valueOf(cast<CompoundLiteralExpr>(E).getInitializer());
  case Stmt::CXXBindTemporaryExprClass:
    return bindTemporary(cast<CXXBindTemporaryExpr>(E));
  case Stmt::InitListExprClass:
    return makeList(E, cast<InitListExpr>(E).inits());
  case Stmt::CXXParenListInitExprClass:
    return makeList(E, cast<CXXParenListInitExpr>(E).getInitExprs());
  case Stmt::CXXStdInitializerListExprClass:
    return makeInitializerList(cast<CXXStdInitializerListExpr>(E));
  case Stmt::LambdaExprClass:
    return makeLambda(cast<LambdaExpr>(E));
  case Stmt::CXXNewExprClass:
    return makeNew(cast<CXXNewExpr>(E));
  case Stmt::PseudoObjectExprClass:
    return lowerCoordinate(cast<PseudoObjectExpr>(E));
  case Stmt::CXXThrowExprClass:
    return Graph && Nesting == 0 ? emit({.Kind = Opcode::End}) : unread(E);
  case Stmt::RecoveryExprClass:
  case Stmt::CXXUnresolvedConstructExprClass:
  case Stmt::CXXDependentScopeMemberExprClass:
    return lowerBroken(E);
  default:
    return unread(E);
  }
}

} // namespace launchlint
