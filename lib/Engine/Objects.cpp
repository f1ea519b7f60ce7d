#include "Engine/Interpreter.h"
#include "Engine/Summaries.h"
#include "Program/Types.h"
#include "Support/Portable.h"
#include "Symbolic/Spelled.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

/// Clang keeps a variable whose initialiser did not parse, without it.
static bool hasLostItsInitialiser(const VarDecl &Variable) {
  const ASTContext &Context = Variable.getASTContext();
  if (!Context.getDiagnostics().hasErrorOccurred())
    return false;
  const std::optional<Token> Next = Lexer::findNextToken(
      Variable.getEndLoc(), Context.getSourceManager(), Context.getLangOpts());
  return !Next || !Next->isOneOf(tok::semi, tok::comma);
}

Value Objects::makeDim3(ArrayRef<const Expr *> Arguments, QualType Type) {
  if (Arguments.size() == 1)
    if (const auto *List = dyn_cast<InitListExpr>(Arguments.front());
        List && List->getType()->isVoidType())
      Arguments = List->inits();
  const bool IsCopy =
      Arguments.size() == 1 && Arguments.front()->getType()->isRecordType();
  if (Arguments.size() == 1 && Arguments.front()->isTypeDependent())
    return {Pool.symbol(whyUnread(*Arguments.front()), NoType)};
  const Axes Copied = IsCopy ? axesOf(M, I.Eval.rvalueOf(Arguments.front()),
                                      Arguments.front()->getType())
                             : Axes();
  SmallVector<Member, 3> Members;
  for (const auto [Axis, Name] : llvm::enumerate(std::array{"x", "y", "z"})) {
    Value Content{Pool.constant(1, AxisType)};
    if (IsCopy) {
      Content = Copied[Axis];
    } else if (Axis < Arguments.size() &&
               !isa<CXXDefaultArgExpr>(Arguments[Axis])) {
      Content = convert(Pool, I.Eval.rvalueOf(Arguments[Axis]), AxisType,
                        Arguments[Axis]->getExprLoc());
      const auto *Comma =
          dyn_cast<BinaryOperator>(Arguments[Axis]->IgnoreParenImpCasts());
      const bool IsAlone = Axis == 0 && (Arguments.size() == 1 ||
                                         isa<CXXDefaultArgExpr>(Arguments[1]));
      if (IsAlone && Comma && Comma->isCommaOp())
        Content = through(Pool, Step::Comma, Content, Comma->getOperatorLoc(),
                          nullptr, Arguments[Axis]);
    }
    Members.push_back({memberKeyOf(fieldNamed(Type, Name)), Content});
  }
  return {Pool.aggregate(nullptr, Members)};
}

Value Objects::initialiserOf(const VarDecl &Variable, bool Detached) {
  const QualType Type = Variable.getType();
  const Expr *Init = Variable.getInit();
  // In an instance, Clang gives 0 to a constant whose initialiser did not
  // parse.
  if (isa_and_nonnull<ImplicitValueInitExpr>(Init))
    return Store.unknown(lostTo(Cause::Unparsed), Type);
  if (!Init || Variable.isInvalidDecl())
    return Store.unknown(Variable.isInvalidDecl() ||
                                 hasLostItsInitialiser(Variable)
                             ? lostTo(Cause::Unparsed)
                             : Unset,
                         Type);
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
    if (!Broken)
      I.Unseen.callUnresolved(*Init, "", Parts);
    else if (const Value Read = I.Eval.valueOf(Broken);
             Type->isIntegerType() && Read.T->Sources == Input)
      return through(Pool, Step::Assigned, convert(M, Read, Type, {}),
                     Variable.getLocation(), &Variable);
    return Store.unknown(whyUnread(*Init), Type);
  }
  if (isDim3(Type) && !isDim3(Init->getType()))
    return makeDim3(Init, Type);
  Value Content =
      Detached ? I.Eval.evaluateDetached(*Init) : I.Eval.valueOf(Init);
  if (Type->isReferenceType())
    return {Pool.convert(Content.T, SizeType)};
  if (Init->isGLValue() && Content.T->Type == SizeType)
    Content = Store.load(M.S, Content.T, Init->getType());
  const IntType Wanted = intTypeOf(Type, Context);
  if (Context.getBaseElementType(Type).isConstQualified())
    Content = I.Eval.preferConstant(*Init, Content);
  if (Wanted.Bits)
    Content = convert(Pool, Content, Wanted, Variable.getLocation());
  return through(Pool, Step::Assigned, Content, Variable.getLocation(),
                 &Variable);
}

/// Whether the global is an input of the run. What the program writes to it,
/// and in what order, is not worked out.
static bool mayBeAnything(const Machine &M, const VarDecl &Global) {
  return M.File.Functions.isSystem(&Global) ||
         Global.getType().isVolatileQualified();
}

Value Objects::initialValueOf(const VarDecl &Global) {
  const VarDecl *Defined = nullptr;
  if (const Value Known = M.File.Functions.isSystem(&Global)
                              ? M.File.Models.valueOf(Global)
                              : Value())
    return Known;
  if (Global.hasAttr<CUDASharedAttr>())
    return Store.unknown(unmodelled("shared memory"), Global.getType());
  if (const Value Told =
          Global.getAnyInitializer() ? Value() : importConstant(M, Global))
    return Told;
  if (!Global.getAnyInitializer(Defined) ||
      !M.File.Functions.isNeverChanged(&Global))
    return Store.unknown(Global.getType().isConstQualified()
                             ? definedElsewhere(Pool, Global)
                         : mayBeAnything(M, Global) ? Input
                                                    : PresumedInput,
                         Global.getType(), Global.getName());
  // The initialiser runs in no function, and changes nothing of this path.
  Frame Outside;
  Outside.Step = M.Top->Step;
  Outside.Caller = M.Top;
  Outside.Depth = M.Top->Depth + 1;
  const llvm::SaveAndRestore Active(M.Top, &Outside);
  const llvm::SaveAndRestore WasAlive(M.Alive);
  State Current = std::exchange(M.S, State());
  const Value Content = initialiserOf(*Defined, true);
  M.S = std::move(Current);
  return Content;
}

void Objects::declare(const VarDecl &Variable) {
  if (Variable.hasExternalStorage() || Variable.hasAttr<CUDASharedAttr>())
    return;
  const QualType Type = Variable.getType();
  Value Content = initialiserOf(Variable, false);
  if (!Variable.isStaticLocal()) {
    Store.write(M.S, Store.local(Variable, M.Top->Depth), Content);
    return;
  }
  const Region *Place = Store.global(Variable);
  if (llvm::any_of(M.S.Store,
                   [&](const Binding &B) { return B.Root == Place; }))
    return;
  if (!Variable.hasInit())
    Content = Store.zero(Type);
  if (!M.File.Functions.isNeverChanged(&Variable))
    Content =
        choose(Pool, Pool.symbol(Assumed, BoolType),
               Store.unknown(RunTimeValue, Type, Variable.getName()), Content);
  M.use(Content.T);
  Store.write(M.S, Place, Content);
}

void Objects::initialiseMember(const CXXCtorInitializer &Initializer) {
  const Expr *Init = Initializer.getInit();
  const FieldDecl *Field =
      Initializer.isMemberInitializer() ? Initializer.getMember() : nullptr;
  if (!M.Top->This || !Init || Init->getType().isNull() ||
      Init->isTypeDependent())
    return;
  const QualType Class =
      typeOf(cast<CXXMethodDecl>(M.Top->Step->Function)->getParent());
  if (Field) {
    const Term *Address =
        Store.mapPointer(M.Top->This, Class, [&](const Region *Whole) {
          return Store.field(Whole, Field);
        });
    M.store(Address, Field->getType(),
            Field->getType()->isReferenceType() ? I.Eval.valueOf(Init)
                                                : I.Eval.rvalueOf(Init),
            Initializer.isWritten() ? Initializer.getSourceLocation()
                                    : Field->getLocation());
    return;
  }
  // A base or a delegate was made apart; its members are the object's own.
  const Value Base = I.Eval.rvalueOf(Init);
  if (Initializer.isAnyMemberInitializer() || !Base.T->is(Op::Aggregate))
    return;
  Value Whole = Store.load(M.S, M.Top->This, Class);
  for (const Member &Part : Base.T->Members)
    Whole = Store.withMember(Whole, Part.Key, Part.Content);
  Store.store(M.S, M.Top->This, Class, Whole);
}

Value Objects::construct(const CXXConstructExpr &E) {
  const CXXConstructorDecl *Constructor = E.getConstructor();
  const ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  const QualType Type = E.getType();
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isTrivial() || E.isElidable()))
    return I.Eval.rvalueOf(Arguments.front());
  if (isDim3(Type))
    return makeDim3(Arguments, Type);
  const Value Blank = E.requiresZeroInitialization()
                          ? Store.zero(Type)
                          : Value{Pool.symbol(Unset, NoType)};
  if (Constructor->isTrivial())
    return Blank;
  if (Type->isArrayType())
    return {Pool.symbol(Unset, NoType)};

  const VarDecl *Variable =
      M.Top->Graph ? M.Top->Graph->variableMadeBy(&E) : nullptr;
  const Region *Place = Variable ? Store.local(*Variable, M.Top->Depth)
                                 : Store.temporary(E, M.Top->Depth);
  Store.write(M.S, Place, Blank);
  Invocation Call{Constructor, Pool.address(Place), {},
                  &E,          Arguments,           E.getExprLoc()};
  for (const Expr *Argument : Arguments)
    Call.Arguments.push_back(I.Eval.valueOf(Argument));
  I.Exec.invoke(Call);
  return Store.read(M.S, Place);
}

Value Objects::makeList(const Expr &E, ArrayRef<const Expr *> Entries) {
  const QualType Type = E.getType();
  if (E.isTypeDependent() || Type->isVoidType() ||
      llvm::is_contained(Entries, nullptr))
    return M.unknown(E, whyUnread(E));
  if (exceeds(Entries.size(), Budget::AggregateMembers))
    return M.unknown(E, lostTo(Budget::AggregateMembers));
  const auto *List = dyn_cast<InitListExpr>(&E);
  if (List && !Entries.empty() &&
      (E.isGLValue() || Type->isScalarType() ||
       (List->isSemanticForm() && List->isTransparent())))
    return I.Eval.valueOf(Entries.front());

  SmallVector<Member> Members;
  if (Type->isArrayType()) {
    for (const auto [Index, Entry] : llvm::enumerate(Entries))
      Members.push_back({Pool.constant(static_cast<int64_t>(Index), LongType),
                         I.Eval.rvalueOf(Entry)});
    const bool RestIsZero = !List || !List->hasArrayFiller() ||
                            isa<ImplicitValueInitExpr>(List->getArrayFiller());
    return {Pool.aggregate(RestIsZero ? nullptr : Pool.symbol(Unset, NoType),
                           Members)};
  }
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return Entries.empty() ? Store.zero(Type) : M.unknown(E, whyUnread(E));

  if (isa<CXXStdInitializerListExpr>(E)) {
    const ConstantArrayType *Array =
        Context.getAsConstantArrayType(Entries.front()->getType());
    const Term *First = Store.mapPointer(
        I.Eval.valueOf(Entries.front()).T, Entries.front()->getType(),
        [&](const Region *Whole) {
          return Store.element(Whole, Pool.constant(0, LongType),
                               Array->getElementType());
        });
    for (const FieldDecl *Field : Record->fields())
      Members.push_back(
          {memberKeyOf(Field),
           {Members.empty()
                ? First
                : Pool.constant(Array->getSize().getSExtValue(), SizeType)}});
    return {Pool.aggregate(nullptr, Members)};
  }
  if (Record->isUnion())
    return M.unknown(E, unmodelled("a union"));
  const Term *Rest = nullptr;
  for (const Expr *Base : Entries.take_front(Record->getNumBases())) {
    const Term *Part = I.Eval.rvalueOf(Base).T;
    if (Part->is(Op::Aggregate))
      llvm::append_range(Members, Part->Members);
    if (!Part->is(Op::Aggregate) || Part->Operands[0])
      Rest = Pool.symbol(Unset, NoType);
  }
  Entries = Entries.drop_front(
      std::min<size_t>(Entries.size(), Record->getNumBases()));
  for (const FieldDecl *Field : Record->fields())
    if ((!Field->isBitField() || Field->getDeclName()) && !Entries.empty()) {
      const Expr *Entry = takeFirst(Entries);
      // A default member initialiser would take our `this` for its own.
      const llvm::SaveAndRestore<const Term *> NoThis(M.Top->This, nullptr);
      const Value Content = isa<CXXDefaultInitExpr>(Entry)
                                ? I.Eval.evaluate(*Entry)
                                : I.Eval.valueOf(Entry);
      Members.push_back(
          {memberKeyOf(Field),
           through(Pool, Step::Assigned, Content, Entry->getExprLoc(), Field)});
    }
  return {Pool.aggregate(Rest, Members)};
}

Value Objects::makeLambda(const LambdaExpr &E) {
  SmallVector<Member> Members;
  for (const auto [Init, Field] :
       llvm::zip(E.capture_inits(), E.getLambdaClass()->fields())) {
    Value Content =
        Store.unknown(unmodelled("a captured array"), Field->getType());
    if (Init && !Init->getType().isNull() && !isa<ArrayInitLoopExpr>(Init))
      Content = Field->getType()->isReferenceType() ? I.Eval.valueOf(Init)
                                                    : I.Eval.rvalueOf(Init);
    Members.push_back({memberKeyOf(Field), Content});
  }
  return {
      Pool.aggregate(Pool.symbol(Unset, NoType), Members, E.getLambdaClass())};
}

Value Objects::makeNew(const CXXNewExpr &E) {
  const FunctionDecl *Allocator = E.getOperatorNew();
  // Any other allocator may hand out managed memory.
  if (!Allocator || E.getNumPlacementArgs() != 0 ||
      !M.File.Functions.isSystem(Allocator) || isa<CXXMethodDecl>(Allocator))
    return {
        Pool.symbol(opaque(Cause::Unmodelled, "a custom allocator"), SizeType)};
  const Region *Place =
      Store.allocate(E, E.isArray() ? QualType() : E.getAllocatedType());
  if (E.hasInitializer() && !E.getInitializer()->getType().isNull() &&
      !(E.isArray() && isa<CXXConstructExpr>(E.getInitializer())))
    Store.write(M.S, Place, I.Eval.rvalueOf(E.getInitializer()));
  return {Pool.address(E.isArray()
                           ? Store.element(Place, Pool.constant(0, LongType),
                                           E.getAllocatedType())
                           : Place)};
}

const Region *Objects::madeFlagOf(const Stmt *Temporary) {
  static constexpr Ghost IsMade{BoolType, false};
  return Store.ghost(IsMade, Temporary, M.Top->Depth);
}

Value Objects::bindTemporary(const CXXBindTemporaryExpr &E) {
  const Value Content = I.Eval.valueOf(E.getSubExpr());
  const CXXDestructorDecl *Destructor = E.getTemporary()->getDestructor();
  if (Destructor && (!M.File.Functions.isSystem(Destructor) ||
                     Destructor->getParent()->isAnyDestructorNoReturn())) {
    Store.write(M.S, madeFlagOf(&E), {Pool.boolean(true)});
    M.temporary(E, Content);
  }
  return Content;
}

void Objects::destroy(const Term *Object, QualType Type, SourceLocation Loc) {
  const FunctionDecl *Destructor = destructorOf(Type.getNonReferenceType());
  if (!Destructor)
    return;
  if (M.File.Functions.isSystem(Destructor)) {
    M.File.Models.destroy(I, {Destructor, Object, {}, nullptr, {}, Loc});
    return;
  }
  const FunctionInfo *Body = M.File.Functions.infoOf(Destructor);
  // A small one may be a scope guard, which calls what it was given.

  if (!Body || Body->Effects != 0 ||
      !exceeds(Body->Size, Budget::DestructorSize))
    I.Exec.invoke({Destructor, Object, {}, nullptr, {}, Loc});
}

void Objects::destroy(const CFGImplicitDtor &Element) {
  const SourceLocation Here = M.Top->Step->Function->getLocation();
  if (const auto Local = Element.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl *Variable = Local->getVarDecl();
    const Region *Place = Store.local(*Variable, M.Top->Depth);
    destroy(Variable->getType()->isReferenceType() ? Store.read(M.S, Place).T
                                                   : Pool.address(Place),
            Variable->getType(), Variable->getLocation());
  } else if (const auto Temporary = Element.getAs<CFGTemporaryDtor>()) {
    const CXXBindTemporaryExpr *Made = Temporary->getBindTemporaryExpr();
    destroy(Pool.address(Store.temporary(*Made, M.Top->Depth)), Made->getType(),
            Made->getExprLoc());
  } else if (const auto Field = Element.getAs<CFGMemberDtor>();
             Field && M.Top->This) {
    destroy(M.fieldAddress(M.Top->This, *Field->getFieldDecl()),
            Field->getFieldDecl()->getType(), Here);
  } else if (const auto Base = Element.getAs<CFGBaseDtor>()) {
    destroy(M.Top->This, Base->getBaseSpecifier()->getType(), Here);
  } else if (const auto Deleted = Element.getAs<CFGDeleteDtor>()) {
    const CXXDeleteExpr *Delete = Deleted->getDeleteExpr();
    destroy(I.Eval.rvalueOf(Delete->getArgument()).T,
            Delete->getDestroyedType(), Delete->getExprLoc());
  }
}

} // namespace launchlint
