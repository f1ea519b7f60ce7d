#include "Engine/Interpreter.h"
#include "Program/SourceText.h"
#include "Program/Syntax.h"
#include "Program/Types.h"
#include "Symbolic/Spelled.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace launchlint {

Provenance definedElsewhere(TermPool &Pool, const NamedDecl &Named) {
  std::string Name = Named.getNameAsString();
  // Many classes have a method of one name.
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Named.getDeclContext());
      Class && Class->getIdentifier() && Named.getIdentifier())
    Name.insert(0, Class->getName().str() + "::");
  return opaque(Cause::Elsewhere, Pool.copy(StringRef(Name)));
}

/// The object's name for a message, or "".
static std::string nameOf(const Term *Object) {
  if (Object->is(Op::Aggregate) && Object->Operands[0])
    Object = Object->Operands[0];
  std::string Name = Object->is(Op::Symbol) ? describe(Object) : "?";
  if (StringRef(Name).ends_with("[0]"))
    Name.resize(Name.size() - 3);
  return Name == "?" ? "" : Name;
}

void UnseenCalls::handOver(const Term *Argument, const Invocation &Call,
                           Provenance From, bool Escapes) {
  // The observers judge what an unresolved call makes of a status.
  if (!Call.IsUnresolved)
    M.use(Argument);
  if (const FunctionDecl *Function = functionOf(Argument);
      Function && Function->hasAttr<CUDAGlobalAttr>() && Escapes)
    M.Result.OptIns.insert(Function);
  // Code that is given a lambda is taken to call it.
  const Term *Object =
      Argument->is(Op::Address) ? Store.read(M.S, Argument->Place).T : Argument;
  if (const CXXRecordDecl *Closure = closureOf(Object))
    for (const FunctionDecl *Operator : callOperatorsOf(*Closure)) {
      const FunctionInfo *Body = M.File.Functions.infoOf(Operator);
      if (!Body || !Body->does(Relevant) || isDeviceOnly(*Operator) || !M.Alive)
        continue;
      Invocation Callback{Operator, nullptr, {}, nullptr, {}, Call.Loc};
      for (const ParmVarDecl *Parameter : Operator->parameters())
        Callback.Arguments.push_back(
            Store.unknown(RunTimeValue.with(Freedom::Presumed),
                          Parameter->getType(), Parameter->getName()));
      const auto Follow = [&] {
        I.Exec.callThrough(Object, Callback, Operator->getType());
      };
      if (Call.StartsThread)
        M.Errors.inAnotherThread(M.S, Follow);
      else if (Call.This)
        M.Errors.deferred(Follow);
      else
        Follow();
    }
  Store.havoc(M.S, Argument, From, Escapes);
}

/// As with `at`, `find` or `begin`, which only give access.
static bool hasConstTwin(const CXXMethodDecl &Method) {
  return llvm::any_of(Method.getParent()->lookup(Method.getDeclName()),
                      [](const NamedDecl *Other) {
                        const auto *Twin = dyn_cast_or_null<CXXMethodDecl>(
                            Other->getAsFunction());
                        return Twin && Twin->isConst();
                      });
}

/// What was tested of a caller's object no longer holds once it may have been
/// changed. It is an input still.
void UnseenCalls::renewPointee(const Term *Pointer, QualType Pointee) {
  if (M.Settings.InKernel || Pointee.isNull() || Pointee.isConstQualified() ||
      !Pointer->is(Op::Symbol) || !Pointee->isRecordType())
    return;
  if (const Region *Place = Store.target(Pointer, Pointee))
    if (const Term *Old = Store.read(M.S, Place).T;
        Old->is(Op::Symbol) && Old->Sources == Input)
      Store.write(M.S, Place,
                  Store.unknown(PresumedInput, Pointee, nameOf(Old)));
}

void UnseenCalls::handOver(const Invocation &Call, Provenance From,
                           bool Escapes) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (Call.This && !(Method && Method->isConst())) {
    Store.havoc(M.S, Call.This, From,
                Escapes && !(Method && M.File.Functions.isSystem(Method)));
    if (Method && !hasConstTwin(*Method))
      renewPointee(Call.This, typeOf(Method->getParent()));
  }
  for (const auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    QualType Type;
    if (Call.Callee && Index < Call.Callee->getNumParams())
      Type = Call.Callee->getParamDecl(Index)->getType();
    else if (Index < Call.Written.size())
      Type = Call.Written[Index]->getType();
    const bool IsIndirect =
        !Type.isNull() && (Type->isPointerType() || Type->isReferenceType());
    if (IsIndirect && Argument.T->is(Op::Address))
      M.use(Store.read(M.S, Argument.T->Place).T);
    if (IsIndirect && Call.Callee && !M.File.Functions.isSystem(Call.Callee))
      renewPointee(Argument.T, Type->getPointeeType());
    if (IsIndirect && Type->getPointeeType().isConstQualified() &&
        Argument.T->is(Op::Address))
      handOver(Store.read(M.S, Argument.T->Place).T, Call, From, Escapes);
    else
      handOver(Argument.T, Call, From, Escapes);
  }
}

Value UnseenCalls::argumentValue(const Invocation &Call, unsigned Index) {
  const QualType Type = Index < Call.Callee->getNumParams()
                            ? Call.Callee->getParamDecl(Index)->getType()
                            : QualType();
  const Value Argument = Call.Arguments[Index];
  if (Type.isNull() || !Type->isReferenceType() ||
      Type->isFunctionReferenceType())
    return Argument;
  return Store.load(M.S, Pool.convert(Argument.T, SizeType),
                    Type.getNonReferenceType());
}

static Operands kindOf(const Term &Symbol) {
  if (Symbol.Why && Symbol.Why->Detail == Unset.Detail)
    return Operands::Constants;
  if (!Symbol.Why || (Symbol.has(Opaque) && Symbol.Why->Kind == Cause::RunTime))
    return Symbol.Choice == Freedom::Presumed ? Operands::Presumed
                                              : Operands::Inputs;
  // What other code of the project has put in an object is taken for data.
  const bool IsData = (!Symbol.isInteger() || Symbol.Type == SizeType) &&
                      Symbol.Why->Kind != Cause::Unmodelled;
  return mayHideAValue(*Symbol.Why) && !IsData ? Operands::Hidden
                                               : Operands::Presumed;
}

Operands UnseenCalls::operandsOf(const Invocation &Call) {
  SmallVector<const Term *> Work;
  for (const Value &Argument : Call.Arguments)
    Work.push_back(Argument.T);
  const Operands Given = worstIn(Work);
  if (!Call.This)
    return Given;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  const Operands Object =
      worstIn({Call.This,
               Method && Call.This->is(Op::Symbol)
                   ? Store.load(M.S, Call.This, typeOf(Method->getParent())).T
                   : nullptr});
  // Whatever the key, a container of inputs gives an input.
  const bool LooksUp = Object > Operands::Constants && Method &&
                       !Method->getReturnType()->isVoidType();
  return std::max(Object,
                  LooksUp ? std::min(Given, Operands::Presumed) : Given);
}

Operands UnseenCalls::worstIn(SmallVector<const Term *> Work) {
  Operands Worst = Work.empty() ? Operands::None : Operands::Constants;
  llvm::SmallPtrSet<const Term *, 16> Seen;
  while (!Work.empty() && Worst != Operands::Hidden) {
    const Term *T = Work.pop_back_val();
    if (!T || !Seen.insert(T).second)
      continue;
    if (T->is(Op::Symbol)) {
      Worst = std::max(Worst, kindOf(*T));
    } else if (T->is(Op::Address)) {
      const Region *Place = T->Place;
      while (Place->Kind == Storage::Element)
        Place = Place->Parent;
      Work.push_back(Store.read(M.S, Place).T);
    } else if (T->is(Op::Aggregate)) {
      Work.push_back(T->Operands[0]);
      for (const Member &Part : T->Members)
        Work.push_back(Part.Content.T);
    } else {
      // A choice between constants spells them out, whatever chooses.
      llvm::append_range(Work, T->inputs().drop_front(T->is(Op::Select)));
    }
  }
  return Worst;
}

/// Copies of an aggregate are different terms, and give the same key.
static void addToKey(const Term *T, std::vector<const void *> &Key) {
  if (!T->is(Op::Aggregate)) {
    Key.push_back(T);
    return;
  }
  Key.push_back(T->Operands[0]);
  for (const Member &Part : T->Members) {
    Key.push_back(Part.Key);
    addToKey(Part.Content.T, Key);
  }
  Key.push_back(nullptr);
}

static std::string argumentText(const Term *T) {
  return T->isConstant() || T->is(Op::Symbol) ? describe(T) : "...";
}

const Term *UnseenCalls::propertyOf(const Term *Object, StringRef Getter,
                                    IntType Type, const Term *Index) {
  const Term *&Known =
      M.PureResults[{&Context.Idents.get(Getter), Object, Index}];
  if (!Known) {
    const std::string Owner = nameOf(Object);
    Term *Answer =
        Pool.symbol(Input, Type,
                    Owner + (Owner.empty() ? "" : ".") + Getter + "(" +
                        (Index ? argumentText(Index) : "") + ")");
    Answer->Members = Pool.copy(Member{nullptr, {Object}});
    Known = Answer;
  }
  return Known;
}

Value UnseenCalls::resultOf(const Invocation &Call, Provenance From,
                            bool OnlyComputes) {
  const FunctionDecl &Callee = *Call.Callee;
  const QualType Type = Callee.getReturnType();
  if (isStatus(Type))
    return Store.unknown(Assumed, Type);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  const bool IsGetter = Method && Method->isConst() && Call.This;
  const bool OnlyReads = OnlyComputes || Callee.hasAttr<PureAttr>() ||
                         llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual},
                                            Callee.getOverloadedOperator());
  bool IsPure = IsGetter || (OnlyReads && !Method) ||
                (!Method && From.From == Opaque && !Call.Arguments.empty());
  std::vector<const void *> Key{Callee.getCanonicalDecl()};
  const bool IsSubscript = Callee.getOverloadedOperator() == OO_Subscript;
  std::string Name = IsSubscript ? "[" : Callee.getNameAsString() + "(";
  SmallVector<Member> Arguments;
  if (Method && Call.This) {
    const Term *Object =
        Store.load(M.S, Call.This, typeOf(Method->getParent())).T;
    if (IsGetter)
      addToKey(Object, Key);
    Arguments.push_back({nullptr, {Object}});
    if (const std::string Owner = nameOf(Object); IsGetter && !Owner.empty())
      Name.insert(0, Owner + (IsSubscript ? "" : "."));
  }
  for (unsigned Index = 0; Index < Call.Arguments.size(); ++Index) {
    const Term *Argument = argumentValue(Call, Index).T;
    const Region *Whole =
        Argument->is(Op::Address) ? Argument->Place->root() : nullptr;
    const bool IsLiteral = Whole && Whole->Text && Argument->Place->Index &&
                           Argument->Place->Index->isFalse();
    addToKey(IsLiteral ? Whole->Text : Argument, Key);
    if (Whole && !IsLiteral) {
      IsPure &= OnlyReads;
      Arguments.push_back({nullptr, Store.read(M.S, Whole)});
      if (IsPure)
        addToKey(Arguments.back().Content.T, Key);
    }
    Arguments.push_back({nullptr, {Argument}});
    Name +=
        (Index ? ", " : "") + argumentText(IsLiteral ? Whole->Text : Argument);
  }
  if (const auto Known = M.PureResults.find(Key);
      IsPure && Known != M.PureResults.end())
    return {Known->second};
  // A getter reads a size off the data; anything else may be what bounds it.
  if (From.From == Opaque && IsGetter && !M.File.Functions.isSystem(&Callee))
    From = operandsOf(Call) == Operands::Inputs ? Input : PresumedInput;
  Term *Answer = Pool.symbol(From, intTypeOf(Type, Context),
                             Name + (IsSubscript ? "]" : ")"));
  Answer->Members = Pool.copy(Arguments);
  if (IsPure)
    M.PureResults[Key] = Answer;
  return {Answer};
}

void UnseenCalls::suspectGuard(ArrayRef<const Expr *> Arguments,
                               Provenance From) {
  SmallVector<Value> Compared;
  for (SmallVector<const Expr *> Work(Arguments); !Work.empty();) {
    const Expr *Test = Work.pop_back_val()->IgnoreParenImpCasts();
    const Value Outcome = M.Top->Values.lookup(Test);
    const auto *Pair = dyn_cast<BinaryOperator>(Test);
    if (const auto *Not = dyn_cast<UnaryOperator>(Test);
        Not && Not->getOpcode() == UO_LNot)
      Work.push_back(Not->getSubExpr());
    else if (Pair && Pair->isLogicalOp())
      Work.append({Pair->getLHS(), Pair->getRHS()});
    else if (Pair && (Pair->isComparisonOp() || Pair->getOpcode() == BO_Rem) &&
             Outcome && !Outcome.T->isTrue() && !Outcome.T->has(Assumed))
      Compared.append(
          {I.Eval.rvalueOf(Pair->getLHS()), I.Eval.rvalueOf(Pair->getRHS())});
  }
  M.assumeUnknownTest(Compared, From);
}

static uint64_t runTimeArgumentsOf(const Invocation &Call) {
  uint64_t Bits = 0;
  for (const auto [Index, Parameter, Argument] :
       llvm::zip(llvm::seq(64), Call.Callee->parameters(), Call.Arguments))
    if (Parameter->getType()->isIntegerType() && isRunTimeValue(Argument.T))
      Bits |= uint64_t{1} << Index;
  return Bits;
}

Value UnseenCalls::skip(const Invocation &Call, const FunctionInfo *Body,
                        Provenance From) {
  const FunctionDecl &Callee = *Call.Callee;
  // What is made from inputs varies as they do.
  if (const Operands Given =
          M.Settings.InKernel ? Operands::None : operandsOf(Call);
      Given == Operands::Inputs || Given == Operands::Presumed)
    From.Choice = Freedom::Presumed;
  const Value Returned = resultOf(Call, From);
  for (const Value &Argument : Call.Arguments)
    M.File.Models.passOutOfSight(I, Argument.T, Body);
  Invocation Handed = Call;
  // A method that keeps `this` to itself changes only the members that it
  // writes.
  if (const auto Written = Body && Call.This
                               ? M.File.Functions.membersWrittenBy(*Body)
                               : std::nullopt) {
    for (const FieldDecl *Field : *Written)
      Store.havoc(M.S, M.fieldAddress(Call.This, *Field), From, true);
    // It may still write through the pointers that the object holds.
    Store.havoc(M.S,
                Store
                    .load(M.S, Call.This,
                          typeOf(cast<CXXMethodDecl>(Callee).getParent()))
                    .T,
                From, true);
    Handed.This = nullptr;
  }
  handOver(Handed, From, true);
  // A getter changes nothing, as it is also taken to give the same each time.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      !Method || !Method->isConst() || !Call.Arguments.empty() ||
      Method->getReturnType()->isVoidType()) {
    SmallVector<const Term *> Given{Call.This};
    for (const Value &Argument : Call.Arguments)
      Given.push_back(Argument.T);
    Store.forgetShared(M.S, opaque(From.Kind, From.Detail).with(From.Choice),
                       Given);
  }
  if (Callee.isNoReturn())
    M.Alive = false;
  if (M.Settings.InKernel ||
      (Body && !Body->does(Relevant | CallsUnseen | UsesPointers)))
    return Returned;
  if (Body)
    addSkipped(M.Result.NotFollowed, Body->Decl,
               {lostTo(From.Kind, From.Detail), runTimeArgumentsOf(Call)});
  M.notify(&Observer::skipped, M.S, Callee, Body, M.positionOf(Call.Loc));
  return Returned;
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

/// Arithmetic on run-time values alone hides nothing that the code spells out.
static Provenance whyUncomputed(Interpreter &I, const Expr &E,
                                ArrayRef<const Expr *> Operands) {
  bool IsRunTime = false, HidesMore = false;
  for (const Expr *Operand : Operands) {
    const Term *T = I.Eval.rvalueOf(Operand).T;
    I.M.use(T);
    IsRunTime |= !T->isConstant();
    forEachSymbol(T, [&](const Term *Symbol) {
      HidesMore |= Symbol->Why && Symbol->Why->Kind != Cause::RunTime;
    });
  }
  return IsRunTime && !HidesMore ? lostTo(Cause::RunTime) : whyUnread(E);
}

Value UnseenCalls::callUnresolved(const Expr &E, StringRef Name,
                                  ArrayRef<const Expr *> Arguments) {
  if (isArithmetic(E))
    return M.unknown(E, whyUncomputed(I, E, Arguments));
  Provenance From = E.containsErrors() && Name != UnparsedCallee
                        ? lostTo(Cause::Unparsed, Name)
                        : whyUnread(E);
  const bool IsInput = readsThroughParameter(E, M.Top->Step->Function);
  if (IsInput)
    From = lostTo(Cause::RunTime);
  const bool IsKnown = M.File.Models.knowsUndeclared(Name);
  if (M.Top->Graph && M.Top->Graph->unparsed().isCallStatement(&E))
    suspectGuard(Arguments, opaque(Cause::Unparsed, Name));
  Invocation Call{nullptr, nullptr, {}, &E, {}, E.getExprLoc(), true};
  for (const auto [Index, Argument] : llvm::enumerate(Arguments)) {
    if (Argument->getType().isNull())
      continue;
    const Value Content = I.Eval.rvalueOf(Argument);
    Call.Arguments.push_back(Content);
    if (IsKnown)
      continue;
    M.File.Models.passOutOfSight(I, Content.T, nullptr);
    handOver(Content.T, Call, From, true);
    if (Argument->isGLValue() && !Argument->getType().isConstQualified() &&
        (Name.empty() || mayChangeArgument(E, Index)))
      Store.havoc(M.S, I.Eval.valueOf(Argument).T, From, false);
  }
  if (const Value Modelled =
          IsKnown ? M.File.Models.callUndeclared(I, Name, Call) : Value())
    return Modelled;
  M.notify(&Observer::calledUnresolved, M.S, E, Name, Call.Arguments,
           M.positionOf(E.getExprLoc()));
  const StringRef Text = IsInput && E.containsErrors() && !M.Settings.InKernel
                             ? textOf(E.getSourceRange(), Context)
                             : "";
  if (Text.empty() || (!E.isTypeDependent() && !E.getType()->isIntegerType()))
    return M.unknown(E, From);
  // The same text reads the same number, so that a guard on it counts.
  const Term *&Read = M.PureResults[{&Context.Idents.get(Text), M.Top->Step}];
  // Nothing says that it is wider than an int.
  if (!Read)
    Read = Pool.symbol(Input, IntType{32, true}, Text);
  return {Read};
}

} // namespace launchlint
