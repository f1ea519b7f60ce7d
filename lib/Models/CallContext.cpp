#include "Models/CallContext.h"
#include "Engine/Interpreter.h"
#include "Program/LibraryCalls.h"
#include "Program/Types.h"

using namespace clang;

namespace launchlint {

RunContext::RunContext(Interpreter &I, DeviceModel &Device)
    : Pool(I.M.Pool), Context(I.M.File.Context), Store(I.M.Store),
      Device(Device), I(I) {}

Value RunContext::read(const Region *Place) const {
  return Store.read(I.M.S, Place);
}
void RunContext::write(const Region *Place, Value Content) {
  Store.write(I.M.S, Place, Content);
}
Value RunContext::load(const Term *Address, QualType Type) const {
  return Store.load(I.M.S, Address, Type);
}
void RunContext::store(const Term *Address, QualType Type, Value Content) {
  Store.store(I.M.S, Address, Type, Content);
}
void RunContext::havoc(const Term *T, Provenance From, bool Escapes) {
  Store.havoc(I.M.S, T, From, Escapes);
}

Value RunContext::valueOf(const Expr *E) { return I.Eval.valueOf(E); }
Value RunContext::rvalueOf(const Expr *E) { return I.Eval.rvalueOf(E); }
Value RunContext::convert(Value From, IntType To, SourceLocation Loc) {
  return launchlint::convert(Pool, From, To, Loc);
}
Axes RunContext::axesOf(Value Dim3, QualType Type) {
  return launchlint::axesOf(I.M, Dim3, Type);
}
const Term *RunContext::compare(Op Kind, const Term *A, const Term *B) {
  return launchlint::compare(I.M, Kind, A, B);
}

const Term *RunContext::distance(const Term *First, const Term *Last) {
  return launchlint::distance(I.M, First, Last);
}

void RunContext::noteOptIn(const FunctionDecl *Kernel) {
  I.M.Result.OptIns.insert(Kernel);
}
void RunContext::noteRuntimeCall(SourceLocation Loc) {
  if (!I.M.S.Errors.empty() && Device.ForgetsErrors)
    I.M.Errors.overwrite(I.M.S, I.M.positionOf(Loc));
}

bool RunContext::isInKernel() const { return I.M.Settings.InKernel; }

const Program &RunContext::functions() const { return I.M.File.Functions; }

RunLog &RunContext::log() { return *I.M.Log; }

Value RunContext::recordLaunch(LaunchState Reached) {
  Machine &M = I.M;
  const LaunchSite &Site = *Reached.Site;
  Reached.Stack = M.Top->Step;
  Reached.Taken = M.S.Taken;
  Reached.Kind = M.Settings.Kind;
  Reached.Imported = M.Settings.Call;
  Reached.Log = M.Log;
  for (const CallStep *Step = Reached.Stack;
       Step && Site.Stream && !Reached.Stream.T->isConstant();
       Step = Step->Caller)
    M.Log->WithStreams.insert(Step);
  // A loop that tries until a launch is accepted is judged by its last try.
  if (M.Errors.isRetry(M.S, Site))
    for (LaunchState &Earlier : M.Result.Launches)
      if (Earlier.Site == &Site && Earlier.Taken != M.S.Taken)
        Earlier.Kind = Certainty::Hypothetical;
  M.Result.Launches.push_back(std::move(Reached));
  noteRuntimeCall(Site.Call->getExprLoc());
  return {M.Errors.launched(M.S, Site, M.positionOf(Site.Call->getExprLoc()))};
}

QualType CallContext::objectType() const {
  return typeOf(cast<CXXMethodDecl>(Call.Callee)->getParent());
}

Value CallContext::value(unsigned Index) const {
  return Call.Callee ? I.Unseen.argumentValue(Call, Index) : argument(Index);
}

Value CallContext::listAt(unsigned Index) const {
  const QualType Type = parameterType(Index);
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr
                    : Type.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || Class->getName() != "initializer_list")
    return {};
  const Term *List = value(Index).T;
  const Term *First = List->is(Op::Aggregate) && List->Members.size() == 2
                          ? List->Members[0].Content.T
                          : nullptr;
  const Value Elements = First && First->is(Op::Address) && First->Place->Parent
                             ? read(First->Place->Parent)
                             : Value();
  return Elements && Elements.T->is(Op::Aggregate) ? Elements : Value();
}

Value CallContext::defaultValueOf(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || Class->hasTrivialDefaultConstructor())
    return Store.zero(Type);
  Value Whole{Pool.symbol(Unset, NoType)};
  for (const FieldDecl *Field : Class->fields())
    if (const Expr *Init = Field->getInClassInitializer();
        Field->getType()->isScalarType() &&
        (Init || !Field->hasInClassInitializer()))
      Whole = Store.withMember(
          Whole, memberKeyOf(Field),
          Init ? I.Eval.preferConstant(
                     *Init, Store.unknown(unmodelled("a member's initialiser"),
                                          Field->getType()))
               : Store.zero(Field->getType()));
  return Whole;
}

void CallContext::destroy(const Term *Object, QualType Type) {
  I.Lifetimes.destroy(Object, Type, Call.Loc);
}

QualType CallContext::parameterType(unsigned Index) const {
  return Call.Callee && Index < Call.Callee->getNumParams()
             ? Call.Callee->getParamDecl(Index)->getType()
             : QualType();
}

void CallContext::assign(const Term *Address, QualType Type, Value Content) {
  I.M.store(Address, Type, Content, Call.Loc);
}

void CallContext::noteRead(const Term *Address, QualType Type) {
  I.M.notify(&Observer::accessed, I.M.S, Address, Type,
             I.M.positionOf(Call.Loc), false);
}

void CallContext::explain(Value Content) {
  I.M.notify(&Observer::explained, I.M.S, Content.T, I.M.positionOf(Call.Loc));
}

void CallContext::useArguments() {
  for (const Value &Argument : Call.Arguments)
    I.M.use(Argument.T);
}

void CallContext::handOver(Provenance From, bool Escapes) {
  I.Unseen.handOver(Call, From, Escapes);
}

Value CallContext::forwardTo(const Term *Function) {
  Invocation Inner = Call;
  Inner.This = nullptr;
  return I.Exec.callThrough(Function, Inner, Call.Callee->getType());
}

void CallContext::callBack(const Term *Function, const Term *Object,
                           ArrayRef<Value> Arguments) {
  I.Exec.callThrough(Function,
                     {nullptr,
                      Object,
                      SmallVector<Value, 6>(Arguments),
                      nullptr,
                      {},
                      Call.Loc},
                     QualType());
}

void CallContext::construct(const CXXConstructorDecl &Constructor,
                            const Region *Place) {
  write(Place, {Pool.symbol(Unset, NoType)});
  Invocation Inner{&Constructor, Pool.address(Place), {},
                   Call.Code,    Call.Written,        Call.Loc};
  for (const auto [Index, Parameter] :
       llvm::enumerate(Constructor.parameters())) {
    const QualType Wanted = Parameter->getType();
    const QualType Given = parameterType(Index);
    Value Passed = Store.unknown(
        unmodelled("an argument that a library converts"), Wanted);
    if (Given.isNull()) {
      if (!Parameter->hasUninstantiatedDefaultArg() &&
          !Parameter->hasUnparsedDefaultArg() && Parameter->getDefaultArg())
        Passed = valueOf(Parameter->getDefaultArg());
    } else if (Context.hasSameUnqualifiedType(Given.getNonReferenceType(),
                                              Wanted.getNonReferenceType())) {
      Passed = Wanted->isReferenceType() ? argument(Index) : value(Index);
    } else if (Wanted->isScalarType() && value(Index).T->isInteger()) {
      Passed = launchlint::convert(I.M, value(Index), Wanted, loc());
    }
    Inner.Arguments.push_back(Passed);
  }
  I.Exec.invoke(Inner);
}

Value CallContext::startThread() {
  Invocation Start = Call;
  Start.StartsThread = true;
  I.Unseen.handOver(Start, Input, true);
  return I.Unseen.resultOf(Call, Input);
}

void CallContext::require(const Term *Condition) { I.M.require(Condition); }

Value CallContext::end() {
  I.M.Alive = false;
  return nothing();
}

Value CallContext::exit(const Term *Status) {
  I.M.use(Status);
  I.M.Errors.exited(I.M.S, Pool.negate(Status), I.M.positionOf(Call.Loc));
  return end();
}

void CallContext::reportLastError() { I.M.use(readLastError(true).T); }

void CallContext::mayReportLastError() {
  I.M.Errors.mayRead(I.M.S,
                     {Doubt::Cause::Unmodelled,
                      "'" + callee().getNameAsString() +
                          "' reports the error only if it launches a kernel"},
                     I.M.positionOf(Call.Loc));
}

Value CallContext::readLastError(bool Clears) {
  return {I.M.Errors.read(I.M.S, Clears, I.M.positionOf(Call.Loc))};
}

Value CallContext::synchronise() {
  return {I.M.Errors.synchronise(I.M.S, *cast<CallExpr>(Call.Code))};
}

Value CallContext::result(Value Content) {
  return Content && Call.Code->isGLValue() ? temporary(Content) : Content;
}
Value CallContext::temporary(Value Content) {
  return I.M.temporary(*Call.Code, Content);
}
Value CallContext::nothing() { return I.M.nothing(*Call.Code); }

Value CallContext::fold() {
  if (!Call.Callee->isConstexpr() || !isa_and_nonnull<CallExpr>(Call.Code) ||
      !Call.Code->isPRValue())
    return {};
  const Value Folded = I.Eval.constantAt(*Call.Code);
  return Folded.T->isConstant() ? Folded : Value();
}

Value CallContext::follow() {
  const FunctionInfo *Body = Call.Callee->isConstexpr()
                                 ? I.M.File.Functions.infoOf(Call.Callee)
                                 : nullptr;
  return Body && !exceeds(Body->Size, Budget::LibraryBodySize) &&
                 !I.Exec.obstacleTo(*Body)
             ? I.Exec.follow(*Body, Call)
             : Value();
}

Value CallContext::count() {
  const Value Answer = input();
  const Term *T = Answer.T;
  if (T->is(Op::Symbol) && T->Type.Signed)
    Pool.keepNonNegative(T);
  return Answer;
}

const Term *CallContext::property(const Term *Object, StringRef Getter,
                                  IntType Type, const Term *Index) {
  return I.Unseen.propertyOf(Object, Getter, Type, Index);
}

constexpr Provenance NoModel =
    unmodelled("a library function that has no model");

Value CallContext::input() {
  return isInKernel() ? unknown() : unevaluated(Input, Input);
}

Value CallContext::extracted() {
  return I.Unseen.operandsOf(Call) == Operands::Inputs ? input() : unknown();
}

Value CallContext::unknown() {
  const FunctionDecl &Callee = *Call.Callee;
  // Numbers computed from numbers, as by a cosine, are no new input.
  const bool IsArithmetic =
      !isa<CXXMethodDecl>(Callee) && size() != 0 &&
      llvm::all_of(Callee.parameters(), [](const ParmVarDecl *P) {
        return P->getType()->isArithmeticType();
      });
  if (IsArithmetic && llvm::any_of(Call.Arguments, [](Value Argument) {
        return Argument.T->has(Input | Source::Device);
      }))
    return unevaluated(lostTo(Cause::RunTime), NoModel);
  if (isInKernel() || IsArithmetic)
    return unevaluated(NoModel, NoModel);

  const Operands Given = I.Unseen.operandsOf(Call);
  if (Given == Operands::None)
    return unevaluated(Input, Input);
  if (Given == Operands::Inputs)
    return unevaluated(Provenance(Input).with(Freedom::Derived), PresumedInput);
  // The standard library computes, but for what the models list. Another
  // library may as well read a file.
  if (Given == Operands::Presumed || !isStandard(Callee))
    return unevaluated(PresumedInput, PresumedInput);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee);
  // An empty container hides nothing, and may yet be filled with inputs.
  if (Constructor && Constructor->isDefaultConstructor())
    return nothing();
  const Provenance Hidden = opaque(
      Cause::Unmodelled, Pool.copy("a call of '" + Callee.getNameAsString() +
                                   "', which has no model"));
  return unevaluated(Hidden, Hidden);
}

Value CallContext::unevaluated(Provenance Result, Provenance Written) {
  const FunctionDecl &Callee = *Call.Callee;
  const auto IsRead = [](const ParmVarDecl *Parameter) {
    const QualType Pointee = Parameter->getType()->getPointeeType();
    return Pointee.isNull() || Pointee.isConstQualified();
  };
  const Value Returned = I.Unseen.resultOf(
      Call, Result,
      Result.Choice != Freedom::Free && size() != 0 && !Callee.isVariadic() &&
          isStandard(Callee) && Callee.getReturnType()->isArithmeticType() &&
          llvm::all_of(Callee.parameters(), IsRead));
  // An algorithm or a thread calls the function that it is given.
  if (!isa<CXXMethodDecl>(Callee) || isa<CXXConstructorDecl>(Callee))
    for (unsigned Index = 0; Index < size(); ++Index)
      if (const FunctionDecl *Given = functionOf(argument(Index).T);
          Given && !isDeviceOnly(*Given) && !I.M.File.Functions.isSystem(Given))
        I.M.notify(&Observer::skipped, I.M.S, *Given, nullptr,
                   I.M.positionOf(Call.Loc));
  for (const Value &Argument : Call.Arguments)
    I.M.notify(&Observer::handedOver, I.M.S, Argument.T,
               I.M.positionOf(Call.Loc));
  handOver(Written, !Callee.isExternC());
  if (Callee.isNoReturn())
    I.M.Alive = false;
  return Returned;
}

} // namespace launchlint
