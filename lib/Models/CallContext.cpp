#include "Models/CallContext.h"
#include "Engine/Interpreter.h"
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
  return {M.Errors.launched(M.S, Site, M.positionOf(Site.Call->getExprLoc()))};
}

QualType CallContext::objectType() const {
  return typeOf(cast<CXXMethodDecl>(Call.Callee)->getParent());
}

Value CallContext::value(unsigned Index) const {
  return Call.Callee ? I.Unseen.argumentValue(Call, Index) : argument(Index);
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

void CallContext::handOver(Provenance From, bool Escapes) {
  I.Unseen.handOver(Call, From, Escapes);
}

Value CallContext::forwardTo(const Term *Function) {
  Invocation Inner = Call;
  Inner.This = nullptr;
  return I.Exec.callThrough(Function, Inner, Call.Callee->getType());
}

void CallContext::construct(const CXXConstructorDecl &Constructor) {
  if (I.M.File.Functions.isSystem(&Constructor))
    return;
  const Region *Place = Store.allocate(code(), typeOf(Constructor.getParent()));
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

Value CallContext::end() {
  I.M.Alive = false;
  return nothing();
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
  const Value Answer = unknown();
  const Term *T = Answer.T;
  if (T->is(Op::Symbol) && T->Type.Signed)
    Pool.keepNonNegative(T);
  return Answer;
}

Value CallContext::unknown() {
  const FunctionDecl &Callee = *Call.Callee;
  // Numbers computed from numbers, as by a cosine, are no new input.
  const bool IsArithmetic =
      !isa<CXXMethodDecl>(Callee) && size() != 0 &&
      llvm::all_of(Callee.parameters(), [](const ParmVarDecl *P) {
        return P->getType()->isArithmeticType();
      });
  constexpr Provenance NoModel =
      unmodelled("a library function that has no model");
  Provenance From = isInKernel() || IsArithmetic ? NoModel : Input;
  if (IsArithmetic && llvm::any_of(Call.Arguments, [](Value Argument) {
        return Argument.T->has(Input | Source::Device);
      }))
    From = lostTo(Cause::RunTime);
  const Value Returned = I.Unseen.resultOf(Call, From);
  // An algorithm or a thread calls the function that it is given.
  if (!isa<CXXMethodDecl>(Callee) || isa<CXXConstructorDecl>(Callee))
    for (unsigned Index = 0; Index < size(); ++Index)
      if (const FunctionDecl *Given = functionOf(argument(Index).T);
          Given && !isDeviceOnly(*Given) && !I.M.File.Functions.isSystem(Given))
        I.M.notify(&Observer::skipped, I.M.S, *Given, nullptr,
                   I.M.positionOf(Call.Loc));
  handOver(isInKernel() ? NoModel : Input, !Callee.isExternC());
  if (Callee.isNoReturn())
    I.M.Alive = false;
  return Returned;
}

} // namespace launchlint
