// How variables and objects begin and end.
#include "Engine/Interpreter.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

constexpr size_t LongestList = 64;

bool isDim3(QualType Type) {
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  return Record && Record->getName() == "dim3" && fieldNamed(Type, "x") &&
         fieldNamed(Type, "y") && fieldNamed(Type, "z");
}

static const void *keyOfField(const FieldDecl *Field) {
  return static_cast<const ValueDecl *>(Field);
}

Value Interpreter::makeDim3(ArrayRef<const Expr *> Arguments, QualType Type) {
  if (Arguments.size() == 1)
    if (const auto *List = dyn_cast<InitListExpr>(Arguments.front());
        List && List->getType()->isVoidType())
      Arguments = List->inits();
  const bool IsCopy =
      Arguments.size() == 1 && Arguments.front()->getType()->isRecordType();
  if (Arguments.size() == 1 && Arguments.front()->isTypeDependent())
    return {Pool.lost(NoType)};
  const Axes Copied =
      IsCopy ? axesOf(rvalueOf(Arguments.front()), Arguments.front()->getType())
             : Axes();
  SmallVector<Member, 3> Members;
  for (const auto [Axis, Name] : llvm::enumerate(std::array{"x", "y", "z"})) {
    Value Content{Pool.constant(1, AxisType)};
    if (IsCopy) {
      Content = Copied[Axis];
    } else if (Axis < Arguments.size() &&
               !isa<CXXDefaultArgExpr>(Arguments[Axis])) {
      Content = convert(rvalueOf(Arguments[Axis]), AxisType,
                        Arguments[Axis]->getExprLoc());
      const auto *Comma =
          dyn_cast<BinaryOperator>(Arguments[Axis]->IgnoreParenImpCasts());
      const bool IsAlone = Axis == 0 && (Arguments.size() == 1 ||
                                         isa<CXXDefaultArgExpr>(Arguments[1]));
      if (IsAlone && Comma && Comma->isCommaOp())
        Content = through(Pool, Step::Comma, Content, Comma->getOperatorLoc(),
                          nullptr, Arguments[Axis]);
    }
    Members.push_back({keyOfField(fieldNamed(Type, Name)), Content});
  }
  return {Pool.aggregate(nullptr, Members)};
}

Value Interpreter::initialiserOf(const VarDecl &Variable, bool Detached) {
  const QualType Type = Variable.getType();
  const Expr *Init = Variable.getInit();
  if (!Init || Variable.isInvalidDecl())
    return Store.unknown(Lost, Type);
  const auto *Broken = dyn_cast<RecoveryExpr>(Init);
  if (isa<ParenListExpr>(Init) || Broken ||
      (Init->getType()->isVoidType() && isa<InitListExpr>(Init))) {
    SmallVector<const Expr *> Parts;
    for (const Stmt *Child : Init->children())
      Parts.push_back(cast<Expr>(Child));
    if (isDim3(Type) && Variable.getInitStyle() != VarDecl::CInit &&
        !Parts.empty())
      return makeDim3(Parts, Type);
    if (!Broken)
      callUnresolved(*Init, "", Parts);
    return Store.unknown(Lost, Type);
  }
  if (isDim3(Type) && !isDim3(Init->getType()))
    return makeDim3(Init, Type);
  Value Content = Detached ? evaluateDetached(*Init) : valueOf(Init);
  if (Type->isReferenceType())
    return {Pool.convert(Content.T, SizeType)};
  if (Init->isGLValue() && Content.T->Type == SizeType)
    Content = Store.load(S, Content.T, Init->getType());
  const IntType Wanted = intTypeOf(Type, Context);
  if (Wanted.Bits && !Content.T->isConstant() && Type.isConstQualified() &&
      Content.T->has(Lost | Opaque))
    if (const Value Folded = constantAt(*Init); Folded.T->isConstant())
      Content = Folded;
  if (Wanted.Bits)
    Content = convert(Content, Wanted, Variable.getLocation());
  return through(Pool, Step::Assigned, Content, Variable.getLocation(),
                 &Variable);
}

Value Interpreter::initialValueOf(const VarDecl &Global) {
  const VarDecl *Defined = nullptr;
  if (Global.getName() == "warpSize" && Shared.Functions.isSystem(&Global))
    return {Pool.constant(WarpSize, intTypeOf(Global.getType(), Context))};
  if (Global.hasAttr<CUDASharedAttr>())
    return Store.unknown(Lost, Global.getType());
  if (!Global.getAnyInitializer(Defined) ||
      !Shared.Functions.isNeverChanged(&Global))
    return Store.unknown(Global.getType().isConstQualified() ? Opaque : Input,
                         Global.getType(), Global.getName());
  // The initialiser runs in no function, and changes nothing of this path.
  Frame Outside;
  Outside.Step = Top->Step;
  Outside.Caller = Top;
  Outside.Depth = Top->Depth + 1;
  const llvm::SaveAndRestore Active(Top, &Outside);
  const llvm::SaveAndRestore WasAlive(Alive);
  State Current = std::exchange(S, State());
  const Value Content = initialiserOf(*Defined, true);
  S = std::move(Current);
  return Content;
}

void Interpreter::declare(const VarDecl &Variable) {
  if (Variable.hasExternalStorage() || Variable.hasAttr<CUDASharedAttr>())
    return;
  const QualType Type = Variable.getType();
  Value Content = initialiserOf(Variable, false);
  if (!Variable.isStaticLocal()) {
    Store.write(S,
                Store.root(Storage::Local,
                           static_cast<const ValueDecl *>(&Variable), Type,
                           Top->Depth),
                Content);
    return;
  }
  const Region *Place = Store.root(
      Storage::Global,
      static_cast<const ValueDecl *>(Variable.getCanonicalDecl()), Type);
  if (llvm::any_of(S.Store, [&](const Binding &B) { return B.Root == Place; }))
    return;
  if (!Variable.hasInit())
    Content = Store.zero(Type);
  if (!Shared.Functions.isNeverChanged(&Variable))
    Content = choose(Pool, Pool.symbol(Assumed, BoolType),
                     Store.unknown(Opaque, Type, Variable.getName()), Content);
  Status.use(S, Content.T);
  Store.write(S, Place, Content);
}

void Interpreter::initialiseMember(const CXXCtorInitializer &Initializer) {
  const Expr *Init = Initializer.getInit();
  const FieldDecl *Field =
      Initializer.isMemberInitializer() ? Initializer.getMember() : nullptr;
  if (!Top->This || !Init || Init->getType().isNull() ||
      Init->isTypeDependent())
    return;
  const QualType Class = Context.getCanonicalTagType(
      cast<CXXMethodDecl>(Top->Step->Function)->getParent());
  if (Field) {
    const Term *Address =
        Store.mapPointer(Top->This, Class, [&](const Region *Whole) {
          return Store.field(Whole, Field);
        });
    store(Address, Field->getType(),
          Field->getType()->isReferenceType() ? valueOf(Init) : rvalueOf(Init),
          Initializer.isWritten() ? Initializer.getSourceLocation()
                                  : Field->getLocation());
    return;
  }
  // A base or a delegate was made apart; its members are the object's own.
  const Value Part = rvalueOf(Init);
  if (Initializer.isAnyMemberInitializer() || !Part.T->is(Op::Aggregate))
    return;
  Value Whole = Store.load(S, Top->This, Class);
  for (const Member &M : Part.T->Members)
    Whole = Store.withMember(Whole, M.Key, M.Content);
  Store.store(S, Top->This, Class, Whole);
}

Value Interpreter::construct(const CXXConstructExpr &E) {
  const CXXConstructorDecl *Constructor = E.getConstructor();
  const ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  const QualType Type = E.getType();
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isTrivial() || E.isElidable()))
    return rvalueOf(Arguments.front());
  if (isDim3(Type))
    return makeDim3(Arguments, Type);
  const Value Blank = E.requiresZeroInitialization() ? Store.zero(Type)
                                                     : Value{Pool.lost(NoType)};
  if (Constructor->isTrivial())
    return Blank;
  if (Type->isArrayType())
    return {Pool.lost(NoType)};

  const VarDecl *Variable =
      Top->Graph ? Top->Graph->variableMadeBy(&E) : nullptr;
  const Region *Place =
      Variable
          ? Store.root(Storage::Local, static_cast<const ValueDecl *>(Variable),
                       Variable->getType(), Top->Depth)
          : Store.root(Storage::Temporary, &E, Type, Top->Depth);
  Store.write(S, Place, Blank);
  Invocation Call{Constructor, Pool.address(Place), {},
                  &E,          Arguments,           E.getExprLoc()};
  for (const Expr *Argument : Arguments)
    Call.Arguments.push_back(valueOf(Argument));
  invoke(Call);
  return Store.read(S, Place);
}

Value Interpreter::evaluateList(const Expr &E, ArrayRef<const Expr *> Entries) {
  const QualType Type = E.getType();
  if (E.isTypeDependent() || Type->isVoidType() ||
      Entries.size() > LongestList || llvm::is_contained(Entries, nullptr))
    return lost(E);
  const auto *List = dyn_cast<InitListExpr>(&E);
  if (List && !Entries.empty() &&
      (E.isGLValue() || Type->isScalarType() ||
       (List->isSemanticForm() && List->isTransparent())))
    return valueOf(Entries.front());

  SmallVector<Member> Members;
  if (Type->isArrayType()) {
    for (const auto [Index, Entry] : llvm::enumerate(Entries))
      Members.push_back({Pool.constant(static_cast<int64_t>(Index), LongType),
                         rvalueOf(Entry)});
    const bool RestIsZero = !List || !List->hasArrayFiller() ||
                            isa<ImplicitValueInitExpr>(List->getArrayFiller());
    return {Pool.aggregate(RestIsZero ? nullptr : Pool.lost(NoType), Members)};
  }
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return Entries.empty() ? Store.zero(Type) : lost(E);

  if (isa<CXXStdInitializerListExpr>(E)) {
    const ConstantArrayType *Array =
        Context.getAsConstantArrayType(Entries.front()->getType());
    const Term *First = Store.mapPointer(
        valueOf(Entries.front()).T, Entries.front()->getType(),
        [&](const Region *Whole) {
          return Store.element(Whole, Pool.constant(0, LongType),
                               Array->getElementType());
        });
    for (const FieldDecl *Field : Record->fields())
      Members.push_back(
          {keyOfField(Field),
           {Members.empty() ? First
                            : Pool.constant(Array->getSExtSize(), SizeType)}});
    return {Pool.aggregate(nullptr, Members)};
  }
  if (Record->isUnion())
    return lost(E);
  const Term *Rest = nullptr;
  for (const Expr *Base : Entries.take_front(Record->getNumBases())) {
    const Term *Part = rvalueOf(Base).T;
    if (Part->is(Op::Aggregate))
      llvm::append_range(Members, Part->Members);
    if (!Part->is(Op::Aggregate) || Part->Operands[0])
      Rest = Pool.lost(NoType);
  }
  Entries = Entries.drop_front(
      std::min<size_t>(Entries.size(), Record->getNumBases()));
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField() && !Entries.empty()) {
      const Expr *Entry = Entries.consume_front();
      // A default member initialiser would take our `this` for its own.
      const llvm::SaveAndRestore<const Term *> NoThis(Top->This, nullptr);
      const Value Content =
          isa<CXXDefaultInitExpr>(Entry) ? evaluate(*Entry) : valueOf(Entry);
      Members.push_back(
          {keyOfField(Field),
           through(Pool, Step::Assigned, Content, Entry->getExprLoc(), Field)});
    }
  return {Pool.aggregate(Rest, Members)};
}

Value Interpreter::evaluateLambda(const LambdaExpr &E) {
  SmallVector<Member> Members;
  for (const auto [Init, Field] :
       llvm::zip(E.capture_inits(), E.getLambdaClass()->fields())) {
    Value Content = Store.unknown(Lost, Field->getType());
    if (Init && !Init->getType().isNull() && !isa<ArrayInitLoopExpr>(Init))
      Content =
          Field->getType()->isReferenceType() ? valueOf(Init) : rvalueOf(Init);
    Members.push_back({keyOfField(Field), Content});
  }
  return {Pool.aggregate(Pool.lost(NoType), Members, E.getLambdaClass())};
}

const Region *Interpreter::allocate(const Expr &Code, QualType Type) {
  return Store.root(Storage::Heap,
                    Pool.make<Trace>(Step::Written, Op::Constant,
                                     Code.getBeginLoc(), Value(), Value(),
                                     &Code),
                    Type);
}

Value Interpreter::evaluateNew(const CXXNewExpr &E) {
  const FunctionDecl *Allocator = E.getOperatorNew();
  // Any other allocator may hand out managed memory.
  if (!Allocator || E.getNumPlacementArgs() != 0 ||
      !Shared.Functions.isSystem(Allocator) || isa<CXXMethodDecl>(Allocator))
    return {Pool.symbol(Opaque, SizeType)};
  if (E.isArray())
    return {Pool.address(Store.element(allocate(E, QualType()),
                                       Pool.constant(0, LongType),
                                       E.getAllocatedType()))};
  const Region *Place = allocate(E, E.getAllocatedType());
  if (E.hasInitializer() && !E.getInitializer()->getType().isNull())
    Store.write(S, Place, rvalueOf(E.getInitializer()));
  return {Pool.address(Place)};
}

const Region *Interpreter::madeFlagOf(const Stmt *Temporary) {
  return Store.root(Storage::Flag, Temporary, Context.BoolTy, Top->Depth);
}

Value Interpreter::bindTemporary(const CXXBindTemporaryExpr &E) {
  const Value Content = valueOf(E.getSubExpr());
  const CXXDestructorDecl *Destructor = E.getTemporary()->getDestructor();
  if (Destructor && (!Shared.Functions.isSystem(Destructor) ||
                     Destructor->getParent()->isAnyDestructorNoReturn())) {
    Store.write(S, madeFlagOf(&E), {Pool.boolean(true)});
    temporary(E, Content);
  }
  return Content;
}

void Interpreter::destroy(const Term *Object, QualType Type,
                          SourceLocation Loc) {
  const FunctionDecl *Destructor = destructorOf(Type.getNonReferenceType());
  if (!Destructor || Shared.Functions.isSystem(Destructor))
    return;
  const FunctionInfo *Body = Shared.Functions.infoOf(Destructor);
  // A small one may be a scope guard, which calls what it was given.
  constexpr unsigned SmallDestructor = 40;
  if (!Body || Body->Effects != 0 || Body->Size <= SmallDestructor)
    invoke({Destructor, Object, {}, nullptr, {}, Loc});
}

void Interpreter::destroy(const CFGImplicitDtor &Element) {
  const SourceLocation Here = Top->Step->Function->getLocation();
  if (const auto Local = Element.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl *Variable = Local->getVarDecl();
    const Region *Place =
        Store.root(Storage::Local, static_cast<const ValueDecl *>(Variable),
                   Variable->getType(), Top->Depth);
    destroy(Variable->getType()->isReferenceType() ? Store.read(S, Place).T
                                                   : Pool.address(Place),
            Variable->getType(), Variable->getLocation());
  } else if (const auto Temporary = Element.getAs<CFGTemporaryDtor>()) {
    const CXXBindTemporaryExpr *Made = Temporary->getBindTemporaryExpr();
    destroy(Pool.address(Store.root(Storage::Temporary, Made, Made->getType(),
                                    Top->Depth)),
            Made->getType(), Made->getExprLoc());
  } else if (const auto Field = Element.getAs<CFGMemberDtor>();
             Field && Top->This) {
    destroy(fieldAddress(Top->This, *Field->getFieldDecl()),
            Field->getFieldDecl()->getType(), Here);
  } else if (const auto Base = Element.getAs<CFGBaseDtor>()) {
    destroy(Top->This, Base->getBaseSpecifier()->getType(), Here);
  } else if (const auto Deleted = Element.getAs<CFGDeleteDtor>()) {
    const CXXDeleteExpr *Delete = Deleted->getDeleteExpr();
    destroy(rvalueOf(Delete->getArgument()).T, Delete->getDestroyedType(),
            Delete->getExprLoc());
  }
}

} // namespace launchlint
