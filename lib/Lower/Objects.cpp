// The lowering's part for how variables and objects begin and end.
#include "Lower/BodyLowering.h"
#include "Support/Portable.h"
#include "Syntax/Types.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

using ir::Instruction;
using ir::Opcode;
using ir::ValueId;

/// Clang keeps a variable whose initialiser did not parse, without it.
static bool hasLostItsInitialiser(const VarDecl &Variable) {
  const ASTContext &Context = Variable.getASTContext();
  if (!Context.getDiagnostics().hasErrorOccurred())
    return false;
  const std::optional<Token> Next = Lexer::findNextToken(
      Variable.getEndLoc(), Context.getSourceManager(), Context.getLangOpts());
  return !Next || !Next->isOneOf(tok::semi, tok::comma);
}

ValueId BodyLowering::withMember(ValueId Whole, const FieldDecl &Field,
                                 ValueId Content) {
  return emit({.Kind = Opcode::WithMember,
               .Type = Out->Code[Whole].Type,
               .At = Out->Code[Whole].At,
               .Operands = {Whole, Content},
               .Named = All.variableFor(Field)});
}

std::array<ValueId, 3> BodyLowering::axesOf(ValueId Dim3, QualType Type) {
  std::array<ValueId, 3> Sizes;
  for (const auto [Size, Name] : llvm::zip(Sizes, std::array{"x", "y", "z"})) {
    const FieldDecl *Field = fieldNamed(Type, Name);
    Size =
        convert(Field ? emit({.Kind = Opcode::Member,
                              .Operands = {Dim3},
                              .Named = All.variableFor(*Field)})
                      : emit({.Kind = Opcode::LostAfter, .Operands = {Dim3}}),
                Context.UnsignedIntTy);
  }
  return Sizes;
}

ValueId BodyLowering::makeDim3(ArrayRef<const Expr *> Arguments,
                               QualType Type) {
  const SourceLocation Loc =
      Arguments.empty() ? SourceLocation() : Arguments.front()->getExprLoc();
  if (const auto *List = Arguments.size() == 1
                             ? dyn_cast<InitListExpr>(Arguments.front())
                             : nullptr;
      List && List->getType()->isVoidType())
    Arguments = List->inits();
  if (Arguments.size() == 1 && Arguments.front()->isTypeDependent())
    return lost(Type, whyUnread(*Arguments.front()));
  std::array<ValueId, 3> Sizes;
  if (Arguments.size() == 1 && Arguments.front()->getType()->isRecordType())
    Sizes = axesOf(rvalueOf(Arguments.front()), Arguments.front()->getType());
  else
    for (const auto [Axis, Size] : llvm::enumerate(Sizes))
      Size = Axis < Arguments.size() && !isa<CXXDefaultArgExpr>(Arguments[Axis])
                 ? convert(rvalueOf(Arguments[Axis]), Context.UnsignedIntTy,
                           Arguments[Axis]->getExprLoc())
                 : number(1, Context.UnsignedIntTy);
  const bool IsAlone =
      Arguments.size() == 1 ||
      (Arguments.size() > 1 && isa<CXXDefaultArgExpr>(Arguments[1]));
  if (const unsigned Operands =
          IsAlone ? countCommaOperands(Arguments.front(), Context) : 0;
      Operands > 1) {
    Instruction Comma{
        .Kind = Opcode::Traced,
        .Variant = llvm::to_underlying(ir::Traces::Comma),
        .At = at(Arguments.front()->IgnoreParenImpCasts()->getExprLoc()),
        .Operands = {Sizes[0]},
        .Number = Operands};
    if (const auto *Parens =
            dyn_cast<ParenExpr>(Arguments.front()->IgnoreImpCasts());
        Parens && Parens->getBeginLoc().isFileID())
      Comma.More = std::make_unique<ir::Detail>(
          ir::Detail{.Excerpts = {All.excerptOf(Parens->getSourceRange())}});
    Sizes[0] = emit(std::move(Comma));
  }
  ValueId Whole =
      emit({.Kind = Opcode::Zero, .Type = typeFor(Type), .At = at(Loc)});
  for (const auto [Size, Name] : llvm::zip(Sizes, std::array{"x", "y", "z"}))
    Whole = withMember(Whole, *fieldNamed(Type, Name), Size);
  return Whole;
}

ValueId BodyLowering::initialiserOf(const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  const Expr *Init = Variable.getInit();
  // In an instance, Clang gives 0 to a constant whose initialiser did not
  // parse.
  if (!Init || Variable.isInvalidDecl() || isa<ImplicitValueInitExpr>(Init)) {
    const ValueId Nothing = lost(Type, Init || Variable.isInvalidDecl() ||
                                               hasLostItsInitialiser(Variable)
                                           ? lostTo(Cause::Unparsed)
                                           : Unset);
    Out->Code[Nothing].At = at(Variable.getBeginLoc());
    return Nothing;
  }
  const auto *Broken = dyn_cast<RecoveryExpr>(Init);
  if (Init->getType().isNull() || isa<ParenListExpr>(Init) || Broken ||
      (Init->getType()->isVoidType() && isa<InitListExpr>(Init))) {
    SmallVector<const Expr *> Parts;
    for (const Stmt *Child : Init->children())
      if (const auto *Part = dyn_cast_or_null<Expr>(Child);
          Part && !Part->getType().isNull())
        Parts.push_back(Part);
    if (isDim3(Type) && Variable.getInitStyle() != VarDecl::CInit &&
        !Parts.empty())
      return makeDim3(Parts, Type);
    const ValueId Read =
        Broken ? valueOf(Broken) : callUnresolved(*Init, "", Parts);
    const ValueId Unknown = lost(Type, whyUnread(*Init));
    return Broken && Type->isIntegerType()
               ? emit({.Kind = Opcode::IfInput,
                       .Operands = {assigned(convert(Read, Type),
                                             Variable.getLocation(), Variable),
                                    Unknown}})
               : Unknown;
  }
  if (isDim3(Type) && !isDim3(Init->getType()))
    return makeDim3(Init, Type);
  ValueId Content = valueOf(Init);
  if (Type->isReferenceType())
    return convert(Content, Context.VoidPtrTy);
  if (Init->isGLValue())
    Content = emit({.Kind = Opcode::Read,
                    .Flags = Instruction::MayBeValue,
                    .Type = typeFor(Init->getType()),
                    .Operands = {Content}});
  if (Context.getBaseElementType(Type).isConstQualified())
    Content = preferConstant(*Init, Content);
  if (const IntType Wanted = intTypeOf(Type, Context);
      Wanted.Bits && (Wanted != intTypeOf(Init->getType(), Context) ||
                      Init->isInstantiationDependent()))
    Content = convert(Content, Type, Variable.getLocation());
  return assigned(Content, Variable.getLocation(), Variable);
}

void BodyLowering::declare(const VarDecl &Variable) {
  constexpr int64_t RegisterBytes = 4;
  // A larger array goes to local memory.
  constexpr int64_t LargestArray = 255 * RegisterBytes;
  if (Variable.hasExternalStorage() || Variable.hasAttr<CUDASharedAttr>())
    return;
  const ir::Variable *Named = All.variableFor(Variable);
  Locals.push_back(&Variable);
  if (Variable.isStaticLocal()) {
    if (const auto *Made = dyn_cast_or_null<CXXConstructExpr>(
            Variable.hasInit() ? Variable.getInit()->IgnoreImplicit()
                               : nullptr))
      if (const auto Last = llvm::find_if(
              llvm::reverse(Out->Code),
              [](const Instruction &Step) { return Step.is(Opcode::Call); });
          Last != Out->Code.rend() &&
          Last->At == All.locationOf(Made->getExprLoc()))
        Last->Named = Named;
    emit({.Kind = Opcode::InitialiseStatic,
          .Operands = {Variable.hasInit()
                           ? initialiserOf(Variable)
                           : emit({.Kind = Opcode::Zero, .Type = Named->Type})},
          .Named = Named});
    return;
  }
  if (Named->Type->isArray() && Named->Type->Bytes <= LargestArray)
    Out->Registers += Named->Type->Bytes / RegisterBytes;
  const ValueId Content = initialiserOf(Variable);
  Instruction Step{.Kind = Opcode::Initialise,
                   .Operands = {addressOf(Variable, false), Content}};
  // A fix may widen it.
  if (IsQuiet && Named->Type->Integer.Bits == AxisType.Bits &&
      Variable.hasInit() && Variable.getTypeSourceInfo())
    Step.More = std::make_unique<ir::Detail>(
        ir::Detail{.Excerpts = {All.typeExcerptOf(Variable)}});
  emit(std::move(Step));
}

void BodyLowering::initialiseMember(const CXXCtorInitializer &Initializer) {
  const Expr *Init = Initializer.getInit();
  if (!Init || Init->getType().isNull() || Init->isTypeDependent() ||
      Initializer.isIndirectMemberInitializer())
    return;
  const ValueId This = emit({.Kind = Opcode::This});
  if (const FieldDecl *Field = Initializer.getMember()) {
    const ValueId Address = fieldOf(This, *Field);
    Out->Code[Address].Number = 1;
    emit({.Kind = Opcode::Store,
          .At = All.locationOf(Initializer.isWritten()
                                   ? Initializer.getSourceLocation()
                                   : Field->getLocation()),
          .Operands = {Address, Field->getType()->isReferenceType()
                                    ? valueOf(Init)
                                    : rvalueOf(Init)},
          .Other = typeFor(Field->getType())});
    return;
  }
  // A base or a delegate was made apart; its members are the object's own.
  const TypeRef Class =
      typeFor(typeOf(cast<CXXMethodDecl>(Function)->getParent()));
  const ValueId Base = rvalueOf(Init);
  const ValueId Whole =
      emit({.Kind = Opcode::WithBase,
            .Operands = {
                emit({.Kind = Opcode::Read, .Type = Class, .Operands = {This}}),
                Base}});
  emit({.Kind = Opcode::Initialise, .Operands = {This, Whole}, .Other = Class});
}

ValueId BodyLowering::construct(const CXXConstructExpr &E) {
  const CXXConstructorDecl *Constructor = E.getConstructor();
  const ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  const QualType Type = E.getType();
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isTrivial() || E.isElidable()))
    return rvalueOf(Arguments.front());
  if (isDim3(Type))
    return makeDim3(Arguments, Type);
  const ValueId Blank =
      E.requiresZeroInitialization() &&
              (Constructor->isTrivial() || !Type->isArrayType())
          ? emit(E, {.Kind = Opcode::Zero})
          : lost(E, Unset);
  if (Constructor->isTrivial() || Type->isArrayType())
    return Blank;
  const VarDecl *Variable = Graph ? Graph->variableMadeBy(&E) : nullptr;
  const ValueId Place = Variable ? addressOf(*Variable, false)
                                 : emit({.Kind = Opcode::Temporary,
                                         .Type = All.objectTypeFor(Type),
                                         .Operands = {Blank}});
  if (Variable)
    emit({.Kind = Opcode::Initialise, .Operands = {Place, Blank}});
  emitCall(E, Constructor, Arguments,
           {.Flags = Instruction::HasObject, .Operands = {Place}});
  return emit(E, {.Kind = Opcode::Read, .Operands = {Place}});
}

ValueId BodyLowering::makeInitializerList(const CXXStdInitializerListExpr &E) {
  const CXXRecordDecl *Record = E.getType()->getAsCXXRecordDecl();
  const ConstantArrayType *Array =
      Context.getAsConstantArrayType(E.getSubExpr()->getType());
  if (!Record || !Record->hasDefinition() || !Array)
    return unread(E);
  const ValueId First = emit({.Kind = Opcode::FirstElement,
                              .Operands = {valueOf(E.getSubExpr())},
                              .Other = typeFor(E.getSubExpr()->getType())});
  ValueId Whole = emit(E, {.Kind = Opcode::Zero});
  for (const FieldDecl *Field : Record->fields())
    Whole = withMember(
        Whole, *Field,
        Field->getFieldIndex() == 0
            ? First
            : number(Array->getSize().getSExtValue(), Context.getSizeType()));
  return Whole;
}

ValueId BodyLowering::makeList(const Expr &E, ArrayRef<const Expr *> Entries) {
  const QualType Type = E.getType();
  if (E.isTypeDependent() || Type->isVoidType() ||
      llvm::is_contained(Entries, nullptr))
    return unread(E);
  if (Entries.size() > limitOf(Budget::AggregateMembers))
    return lost(E, lostTo(Budget::AggregateMembers));
  const auto *List = dyn_cast<InitListExpr>(&E);
  if (List && !Entries.empty() &&
      (E.isGLValue() || Type->isScalarType() ||
       (List->isSemanticForm() && List->isTransparent())))
    return valueOf(Entries.front());
  if (Type->isArrayType()) {
    Instruction Array{.Kind = Opcode::Array};
    Array.Flags = !List || !List->hasArrayFiller() ||
                          isa<ImplicitValueInitExpr>(List->getArrayFiller())
                      ? 0
                      : Instruction::RestUnset;
    for (const Expr *Entry : Entries)
      Array.Operands.push_back(rvalueOf(Entry));
    return emit(E, std::move(Array));
  }
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return Entries.empty() ? emit(E, {.Kind = Opcode::Zero}) : unread(E);
  if (Record->isUnion())
    return lost(E, unmodelled("a union"));
  ValueId Whole = emit(E, {.Kind = Opcode::Zero});
  for (unsigned Bases = Record->getNumBases(); Bases != 0 && !Entries.empty();
       --Bases)
    Whole = emit(E, {.Kind = Opcode::WithBase,
                     .Operands = {Whole, rvalueOf(takeFirst(Entries))}});
  for (const FieldDecl *Field : Record->fields())
    if ((!Field->isBitField() || Field->getDeclName()) && !Entries.empty()) {
      const Expr *Entry = takeFirst(Entries);
      // A default member initialiser would take our `this` for its own.
      const llvm::SaveAndRestore NoThis(
          HasThis, HasThis && !isa<CXXDefaultInitExpr>(Entry));
      Whole = withMember(Whole, *Field,
                         assigned(valueOf(Entry), Entry->getExprLoc(), *Field));
    }
  return Whole;
}

ValueId BodyLowering::makeLambda(const LambdaExpr &E) {
  ValueId Whole = emit(E, {.Kind = Opcode::Closure});
  for (const auto [Init, Field] :
       llvm::zip(E.capture_inits(), E.getLambdaClass()->fields()))
    Whole = withMember(
        Whole, *Field,
        !Init || Init->getType().isNull() || isa<ArrayInitLoopExpr>(Init)
            ? lost(Field->getType(), unmodelled("a captured array"))
        : Field->getType()->isReferenceType() ? valueOf(Init)
                                              : rvalueOf(Init));
  return Whole;
}

ValueId BodyLowering::makeNew(const CXXNewExpr &E) {
  const FunctionDecl *Allocator = E.getOperatorNew();
  // Any other allocator may hand out managed memory.
  if (!Allocator || E.getNumPlacementArgs() != 0 ||
      !All.Scan.isSystem(Allocator) || isa<CXXMethodDecl>(Allocator))
    return lost(E, opaque(Cause::Unmodelled, "a custom allocator"));
  Instruction Step{.Kind = Opcode::New,
                   .Number = E.isArray(),
                   .Other = All.objectTypeFor(E.getAllocatedType())};
  if (E.hasInitializer() && !E.getInitializer()->getType().isNull() &&
      !(E.isArray() && isa<CXXConstructExpr>(E.getInitializer())))
    Step.Operands = {rvalueOf(E.getInitializer())};
  return emit(E, std::move(Step));
}

ValueId BodyLowering::bindTemporary(const CXXBindTemporaryExpr &E) {
  const ValueId Content = valueOf(E.getSubExpr());
  const CXXDestructorDecl *Destructor = E.getTemporary()->getDestructor();
  if (Destructor && (!All.Scan.isSystem(Destructor) ||
                     Destructor->getParent()->isAnyDestructorNoReturn())) {
    const ValueId Address = emit({.Kind = Opcode::Temporary,
                                  .Type = typeFor(E.getType()),
                                  .Operands = {Content}});
    Temporaries[&E] = {Address, emit({.Kind = Opcode::MarkMade})};
  }
  return Content;
}

void BodyLowering::destroy(QualType Type, SourceLocation Loc,
                           llvm::function_ref<ValueId()> Object) {
  const FunctionDecl *Destructor =
      Type.isNull() ? nullptr : destructorOf(Type.getNonReferenceType());
  // Of a library's destructors only those of owners have a model.
  const StringRef Class =
      Destructor ? cast<CXXMethodDecl>(Destructor)->getParent()->getName() : "";
  if (Destructor && (!All.Scan.isSystem(Destructor) ||
                     Class.ends_with("_ptr") || Class == "device_vector"))
    emit({.Kind = Opcode::Destroy,
          .At = All.locationOf(Loc),
          .Operands = {Object()},
          .Other = All.functionFor(*Destructor)->Class});
}

void BodyLowering::destroy(const CFGImplicitDtor &Element) {
  const auto This = [&] { return emit({.Kind = Opcode::This}); };
  if (const auto Local = Element.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl &Variable = *Local->getVarDecl();
    destroy(Variable.getType(), Variable.getLocation(), [&] {
      const ValueId Place = addressOf(Variable, false);
      return Variable.getType()->isReferenceType()
                 ? emit({.Kind = Opcode::Read,
                         .Type = typeFor(Variable.getType()),
                         .Operands = {Place}})
                 : Place;
    });
  } else if (const auto Temporary = Element.getAs<CFGTemporaryDtor>()) {
    const CXXBindTemporaryExpr *Made = Temporary->getBindTemporaryExpr();
    if (Temporaries.contains(Made))
      destroy(Made->getType(), Made->getExprLoc(),
              [&] { return Temporaries[Made].first; });
  } else if (const auto Field = Element.getAs<CFGMemberDtor>()) {
    destroy(Field->getFieldDecl()->getType(), Function->getLocation(),
            [&] { return fieldOf(This(), *Field->getFieldDecl()); });
  } else if (const auto Base = Element.getAs<CFGBaseDtor>()) {
    destroy(Base->getBaseSpecifier()->getType(), Function->getLocation(), This);
  } else if (const auto Deleted = Element.getAs<CFGDeleteDtor>()) {
    const CXXDeleteExpr *Delete = Deleted->getDeleteExpr();
    destroy(Delete->getDestroyedType(), Delete->getExprLoc(),
            [&] { return rvalueOf(Delete->getArgument()); });
  }
}

} // namespace launchlint
