// Follows a call into its body, or accounts for what it may do unseen.
#include "Engine/Interpreter.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

constexpr unsigned MaxCallNesting = 64;
/// A function that has nothing to do with launches is followed up to this size.
constexpr unsigned SmallFunction = 400;
constexpr unsigned Relevant = Launches | ReadsError | OptsIn;

bool isStatus(QualType Type) {
  const EnumDecl *Enum = Type->getAsEnumDecl();
  if (!Enum)
    return false;
  const TypedefNameDecl *Alias = Enum->getTypedefNameForAnonDecl();
  const std::string Name = (Alias ? Alias->getName() : Enum->getName()).lower();
  const auto Has = [&](StringRef Part) {
    return StringRef(Name).contains(Part);
  };
  return (StringRef(Name).starts_with("cu") ||
          StringRef(Name).starts_with("nccl") ||
          StringRef(Name).starts_with("nv")) &&
         (Has("error") || Has("status") || Has("result")) && !Has("capture");
}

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

Value Interpreter::evaluateCall(const CallExpr &E) {
  if (const LaunchSite *Site = Shared.Functions.siteOf(&E))
    return Settings.InKernel ? lost(E) : launch(*Site);
  const FunctionDecl *Callee = E.getDirectCallee();
  ArrayRef<const Expr *> Written(E.getArgs(), E.getNumArgs());
  const StringRef Name = calleeName(E.getCallee());
  if (Name == "__cudaPushCallConfiguration" || Name == "cudaConfigureCall" ||
      E.isUnevaluatedBuiltinCall(Context))
    return lost(E);
  if (E.isTypeDependent() || E.containsErrors())
    return callUnresolved(E, Name, Written);

  Invocation Call{Callee, nullptr, {}, &E, {}, E.getExprLoc()};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(&E);
  if (MemberCall && MemberCall->getImplicitObjectArgument())
    Call.This = valueOf(MemberCall->getImplicitObjectArgument()).T;
  else if (Method && isa<CXXOperatorCallExpr>(E) &&
           !Method->isExplicitObjectMemberFunction())
    Call.This = valueOf(Written.consume_front()).T;
  if (Call.This && Call.This->Type != SizeType)
    Call.This = Pool.lost(SizeType);
  Call.Written = Written;
  for (const Expr *Argument : Written)
    Call.Arguments.push_back(valueOf(Argument));

  Value Returned;
  if (!Callee) {
    Returned = callThrough(valueOf(E.getCallee()).T, Call, E.getType());
  } else if (const CXXMethodDecl *Exact =
                 MemberCall && Method && Call.This
                     ? dispatchedTo(*Method, *MemberCall, Call.This)
                     : Method;
             Method && !Exact) {
    Returned = Shared.Functions.isSystem(Callee) ? callLibrary(Call)
                                                 : skip(Call, nullptr);
  } else {
    Call.Callee = Method ? Exact : Callee;
    Returned = invoke(Call);
  }
  const IntType Wanted =
      E.isGLValue() ? SizeType : intTypeOf(E.getType(), Context);
  return Wanted.Bits ? convert(Returned, Wanted, E.getExprLoc()) : Returned;
}

/// The operator of a lambda that takes these arguments, if just one does.
static const FunctionDecl *operatorFor(const CXXRecordDecl &Closure,
                                       size_t Arguments) {
  const auto Operators = callOperatorsOf(Closure);
  return Operators.size() == 1 && Operators.front()->getNumParams() == Arguments
             ? Operators.front()
             : nullptr;
}

Value Interpreter::callThrough(const Term *Pointer, Invocation Call,
                               QualType Returned) {
  constexpr unsigned DeepestChoice = 16;
  if (Pointer->is(Op::Select) && Pointer->Depth < DeepestChoice) {
    Value Chosen;
    fork(
        Pointer->Operands[0],
        [&](bool Truth) {
          return callThrough(Pointer->Operands[Truth ? 1 : 2], Call, Returned);
        },
        Chosen);
    return Chosen;
  }
  Call.Callee = Pointer->is(Op::Function) ? Pointer->Callee : nullptr;
  if (Pointer->is(Op::Aggregate) && Pointer->Closure) {
    Call.Callee = operatorFor(*Pointer->Closure, Call.Arguments.size());
    const Region *Copy =
        Store.root(Storage::Temporary, Pointer,
                   Context.getCanonicalTagType(Pointer->Closure), Top->Depth);
    Store.write(S, Copy, {Pointer});
    Call.This = Pool.address(Copy);
  }
  if (Call.Callee && Call.Callee->getNumParams() == Call.Arguments.size() &&
      !(isa<CXXMethodDecl>(Call.Callee) &&
        cast<CXXMethodDecl>(Call.Callee)->isVirtual()))
    return invoke(Call);
  Call.Callee = nullptr;
  Result.CallsUnseenCode = true;
  handOver(Call, Opaque, true);
  Store.forgetShared(S);
  return Store.unknown(isStatus(Returned) ? Assumed : Opaque, Returned);
}

bool Interpreter::mayFollow(const FunctionInfo &Body) {
  if (Nesting >= MaxCallNesting || Steps + Body.Size > Settings.Budget) {
    Result.OverBudget |= Body.does(Relevant);
    return false;
  }
  // Recursion is followed only for as long as constants steer it.
  for (const Frame *Active = Top; Active; Active = Active->Caller)
    if (Active->Step->Function == Body.Decl && Active->Graph &&
        Active->Entered != S.Taken)
      return false;
  return !Body.Decl->isInvalidDecl() && Shared.graphOf(*Body.Decl).isUsable();
}

Value Interpreter::invoke(const Invocation &Call) {
  const FunctionDecl &Callee = *Call.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Method && Method->isTrivial() && Call.This &&
      Call.Arguments.size() == 1 && Call.Code &&
      Method->getOverloadedOperator() == OO_Equal) {
    const QualType Class = Context.getCanonicalTagType(Method->getParent());
    store(Call.This, Class, load(Call.Arguments.front().T, Class, *Call.Code),
          Call.Loc);
    return {Call.This};
  }
  if (Method && Method->getParent()->isLambda() &&
      isa<CXXConversionDecl>(Method))
    return {Pool.function(Method->getParent()->getLambdaCallOperator())};
  if (Shared.Functions.isSystem(&Callee))
    return callLibrary(Call);
  if (Shared.Opts.IsCheckFunction && !S.Errors.empty() &&
      Shared.Opts.IsCheckFunction(qualifiedNameOf(keyOf(Callee))))
    Status.forgive(S, positionOf(Call.Loc));

  const FunctionInfo *Body = Shared.bodyOf(Callee);
  const bool IsWorthIt =
      Body && (Body->does(Relevant) || Body->Size <= SmallFunction ||
               Settings.InKernel);
  return IsWorthIt && mayFollow(*Body) ? follow(*Body, Call) : skip(Call, Body);
}

Value Interpreter::follow(const FunctionInfo &Body, const Invocation &Call) {
  const FunctionDecl *Function = Body.Decl;
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  Frame Callee;
  Callee.Step = Pool.make<CallStep>(Top->Step, Function, Call.Loc, Call.Code);
  Callee.Graph = &Shared.graphOf(*Function);
  Callee.Caller = Top;
  Callee.Depth = Top->Depth + 1;
  Callee.This = Call.This;
  Result.Followed.insert(Function);

  for (const auto [Index, Parameter] :
       llvm::enumerate(Function->parameters())) {
    Value Argument = Index < Call.Arguments.size()
                         ? Call.Arguments[Index]
                         : Store.unknown(Lost, Parameter->getType());
    const bool IsWritten = Index < Call.Written.size() &&
                           !isa<CXXDefaultArgExpr>(Call.Written[Index]);
    Argument = through(Pool, Step::Passed, Argument,
                       IsWritten ? Call.Written[Index]->getExprLoc() : Call.Loc,
                       Parameter);
    Store.write(S,
                Store.root(Storage::Local,
                           static_cast<const ValueDecl *>(Parameter),
                           Parameter->getType(), Callee.Depth),
                Argument);
  }
  // What goes to `...` is out of our sight.
  for (const Value &Extra : llvm::drop_begin(
           Call.Arguments,
           std::min<size_t>(Call.Arguments.size(), Function->getNumParams())))
    handOver(Extra.T, Call, Opaque, true);

  const QualType Type = Function->getReturnType();
  if (!runBody(Callee))
    return Store.unknown(Lost, Type);
  const Value Returned = Store.read(
      S, Store.root(Storage::Temporary, Function, Type, Callee.Depth));
  llvm::erase_if(
      S.Store, [&](const Binding &B) { return B.Root->Frame >= Callee.Depth; });
  return Returned;
}

void Interpreter::handOver(const Term *Argument, const Invocation &Call,
                           Source From, bool Escapes) {
  Status.use(S, Argument);
  if (Argument->is(Op::Function) &&
      Argument->Callee->hasAttr<CUDAGlobalAttr>() && Escapes)
    Result.OptIns.insert(Argument->Callee);
  // Code that is given a lambda is taken to call it.
  const Term *Object =
      Argument->is(Op::Address) ? Store.read(S, Argument->Place).T : Argument;
  if (Object->is(Op::Aggregate) && Object->Closure)
    for (const FunctionDecl *Operator : callOperatorsOf(*Object->Closure)) {
      const FunctionInfo *Body = Shared.Functions.infoOf(Operator);
      if (!Body || !Body->does(Relevant) || isDeviceOnly(*Operator) || !Alive)
        continue;
      Invocation Callback{Operator, nullptr, {}, nullptr, {}, Call.Loc};
      for (const ParmVarDecl *Parameter : Operator->parameters())
        Callback.Arguments.push_back(
            Store.unknown(Opaque, Parameter->getType(), Parameter->getName()));
      callThrough(Object, Callback, Operator->getReturnType());
    }
  Store.scramble(S, Argument, From, Escapes);
}

void Interpreter::handOver(const Invocation &Call, Source From, bool Escapes) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (Call.This && !(Method && Method->isConst()))
    Store.scramble(S, Call.This, From, Escapes && From != Input);
  for (const auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    QualType Type;
    if (Call.Callee && Index < Call.Callee->getNumParams())
      Type = Call.Callee->getParamDecl(Index)->getType();
    const bool IsIndirect =
        !Type.isNull() && (Type->isPointerType() || Type->isReferenceType());
    if (IsIndirect && Argument.T->is(Op::Address))
      Status.use(S, Store.read(S, Argument.T->Place).T);
    if (IsIndirect && Type->getPointeeType().isConstQualified() &&
        Argument.T->is(Op::Address))
      handOver(Store.read(S, Argument.T->Place).T, Call, From, Escapes);
    else
      handOver(Argument.T, Call, From, Escapes);
  }
}

Value Interpreter::argumentValue(const Invocation &Call, unsigned Index) {
  const QualType Type = Index < Call.Callee->getNumParams()
                            ? Call.Callee->getParamDecl(Index)->getType()
                            : QualType();
  const Value Argument = Call.Arguments[Index];
  if (Type.isNull() || !Type->isReferenceType() ||
      Type->isFunctionReferenceType())
    return Argument;
  return Store.load(S, Pool.convert(Argument.T, SizeType),
                    Type.getNonReferenceType());
}

Value Interpreter::resultOfUnseen(const Invocation &Call, Source From) {
  const FunctionDecl &Callee = *Call.Callee;
  const QualType Type = Callee.getReturnType();
  if (isStatus(Type))
    return Store.unknown(Assumed, Type);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  const bool IsGetter = Method && Method->isConst() && Call.This;
  bool IsPure =
      IsGetter || (!Method && From == Opaque && !Call.Arguments.empty());
  std::vector<const void *> Key{Callee.getCanonicalDecl()};
  std::string Name = Callee.getNameAsString() + "(";
  SmallVector<Member> Arguments;
  if (IsGetter) {
    const Term *Object =
        Store
            .load(S, Call.This,
                  Context.getCanonicalTagType(Method->getParent()))
            .T;
    Key.push_back(Object);
    Arguments.push_back({nullptr, {Object}});
    if (StringRef Owner = Object->is(Op::Symbol)
                              ? StringRef(describe(Object)).copy(Context)
                              : "?";
        Owner != "?") {
      Owner.consume_back("[0]");
      Name.insert(0, Owner.str() + ".");
    }
  }
  for (unsigned Index = 0; Index < Call.Arguments.size(); ++Index) {
    const Term *Argument = argumentValue(Call, Index).T;
    IsPure &= !Argument->is(Op::Address);
    Key.push_back(Argument);
    Arguments.push_back({nullptr, {Argument}});
    Name +=
        (Index ? ", " : "") +
        (Argument->isConstant() || Argument->is(Op::Symbol) ? describe(Argument)
                                                            : "...");
  }
  if (const auto Known = PureResults.find(Key);
      IsPure && Known != PureResults.end())
    return {Known->second};
  // A getter reads a size off the data; anything else may be what bounds it.
  if (From == Opaque && IsGetter)
    From = Input;
  Term *Answer = Pool.symbol(From, intTypeOf(Type, Context), Name + ")");
  Answer->Members = Pool.copy(Arguments);
  if (IsPure)
    PureResults[Key] = Answer;
  return {Answer};
}

Value Interpreter::skip(const Invocation &Call, const FunctionInfo *Body) {
  const FunctionDecl &Callee = *Call.Callee;
  const bool IsGivenUp =
      Body && (Body->does(Relevant) || Body->Size <= SmallFunction);
  const Value Returned = resultOfUnseen(Call, IsGivenUp ? Lost : Opaque);
  Result.CallsUnseenCode = true;
  if (!Body || Body->does(CallsUnseen) ||
      Shared.Functions.usesApi("cudaHostRegister"))
    for (const Value &Argument : Call.Arguments)
      markRegistered(Argument.T);
  handOver(Call, IsGivenUp ? Lost : Opaque, true);
  Store.forgetShared(S);
  if (Callee.isNoReturn())
    Alive = false;
  if (Settings.InKernel || (Body && !Body->does(Relevant | CallsUnseen)))
    return Returned;

  if (Body)
    Result.NotFollowed.insert(Body->Decl);
  const Position Here = positionOf(Call.Loc);
  const FunctionDecl *Definition = nullptr;
  if (Callee.isDefined(Definition) && Definition->hasSkippedBody()) {
    Status.forgive(S, Here);
  } else if (!S.Errors.empty() || Settings.Summarise || Body) {
    const std::string Key = keyOf(Callee);
    Status.offer(S, Key, Here);
    if (Settings.Summarise || Body)
      Status.raise(S, nullptr, Key, Here);
  }
  return Returned;
}

Value Interpreter::callUnresolved(const Expr &E, StringRef Name,
                                  ArrayRef<const Expr *> Arguments) {
  const bool IsClamp = Name == "min" || Name == "max";
  if (IsClamp && Arguments.size() == 2)
    if (const Value Modelled = modelMath(
            Name, {rvalueOf(Arguments[0]), rvalueOf(Arguments[1])}, E))
      return E.isGLValue() ? temporary(E, Modelled) : Modelled;
  const Invocation Call{nullptr, nullptr, {}, &E, {}, E.getExprLoc()};
  for (const Expr *Argument : Arguments) {
    if (Argument->getType().isNull() || IsClamp)
      continue;
    const Value Content = rvalueOf(Argument);
    markRegistered(Content.T);
    handOver(Content.T, Call, Lost, true);
    // It may take the variable by reference.
    if (Argument->isGLValue() && !Argument->getType().isConstQualified())
      Store.scramble(S, valueOf(Argument).T, Lost, false);
  }
  if (Name.empty() && !isa<CallExpr>(E))
    return E.getType().isNull() ? Value{Pool.lost(NoType)} : lost(E);
  Result.CallsUnseenCode = true;
  const bool MayCheck =
      Top->Graph &&
      (E.containsErrors() ? Top->Graph->unparsed().isCallStatement(&E) : true);
  if (MayCheck || isErrorRead(Name))
    Status.forgive(S, positionOf(E.getExprLoc()));
  return lost(E);
}

} // namespace launchlint
