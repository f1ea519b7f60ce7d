#include "Models/CallContext.h"
#include "Engine/Interpreter.h"

using namespace llvm;

namespace launchlint {

RunContext::RunContext(Interpreter &I, DeviceModel &Device)
    : Pool(I.M.Pool), Store(I.M.Store), Device(Device), I(I) {}

Value RunContext::read(const Region *Place) const {
  return Store.read(I.M.S, Place);
}
void RunContext::write(const Region *Place, Value Content) {
  Store.write(I.M.S, Place, Content);
}
Value RunContext::load(const Term *Address, TypeRef Type) const {
  return Store.load(I.M.S, Address, Type);
}
void RunContext::store(const Term *Address, TypeRef Type, Value Content) {
  Store.store(I.M.S, Address, Type, Content);
}
void RunContext::havoc(const Term *T, Provenance From, bool Escapes) {
  Store.forgetPointee(I.M.S, T, From);
  Store.havoc(I.M.S, T, From, Escapes);
}

Value RunContext::valueOf(ir::ValueId Id) { return I.M.valueOf(Id); }

const ir::Instruction &RunContext::instruction(ir::ValueId Id) const {
  return I.M.Top->Code->Code[Id];
}

Value RunContext::convert(Value From, IntType To, Location Loc) {
  return launchlint::convert(Pool, From, To, Loc);
}
Axes RunContext::axesOf(Value Dim3, TypeRef Type) {
  return launchlint::axesOf(I.M, Dim3, Type);
}
const Term *RunContext::compare(Op Kind, const Term *A, const Term *B) {
  return launchlint::compare(I.M, Kind, A, B);
}

const Term *RunContext::distance(const Term *First, const Term *Last) {
  return launchlint::distance(I.M, First, Last);
}

void RunContext::noteOptIn(const ir::Function *Kernel) {
  I.M.Result.OptIns.insert(Kernel);
}
void RunContext::noteRuntimeCall(Location Loc) {
  if (!I.M.S.Errors.empty() && Device.ForgetsErrors)
    I.M.Errors.overwrite(I.M.S, I.M.positionOf(Loc));
}

bool RunContext::isInKernel() const { return I.M.Settings.InKernel; }

bool RunContext::isTrial() const { return I.M.isTrial(); }

Value RunContext::coordinate(int64_t Which) { return I.Eval.coordinate(Which); }

bool RunContext::mayBeElided() const {
  for (const Frame *Active = I.M.Top; Active; Active = Active->Caller)
    if (Active->Step->Function->has(ir::Function::Destructor) && Active->This &&
        Active->This->is(Op::Address) &&
        mayLiveOn(*Active->This->Place->root()))
      return true;
  return false;
}

Program &RunContext::program() const { return I.M.Env.Linked; }

bool RunContext::calls(CallRole Role) const {
  for (const CallStep *Step = I.M.Top->Step; Step; Step = Step->Caller)
    if (Step->Function->Owner->calls(Role))
      return true;
  return false;
}

RunLog &RunContext::log() { return *I.M.Log; }

Value RunContext::recordLaunch(LaunchState Reached,
                               const ir::Instruction &Code) {
  Machine &M = I.M;
  const ir::Site &Site = *Reached.Site;
  Reached.Stack = M.Top->Step;
  Reached.Taken = M.S.Taken;
  Reached.Kind = M.Settings.Kind;
  Reached.Log = M.Log;
  Reached.EarlierCalls = M.Log->Unfollowed.size();
  Reached.Code = &Code;
  for (const CallStep *Step = Reached.Stack;
       Step && Site.HasStream && !Reached.Stream.T->isConstant();
       Step = Step->Caller)
    M.Log->WithStreams.insert(Step);
  // Another file's launch is judged when that file is.
  if (Site.In->Owner != &program().Home && !isTrial())
    return {Pool.symbol(Assumed, AxisType)};
  // A loop that tries until a launch is accepted is judged by its last try.
  if (M.Errors.isRetry(M.S, Site))
    for (LaunchState &Earlier : M.Result.Launches)
      if (Earlier.Site == &Site && Earlier.Taken != M.S.Taken)
        Earlier.Kind = Certainty::Hypothetical;
  M.Result.Launches.push_back(std::move(Reached));
  noteRuntimeCall(Code.At);
  return {M.Errors.launched(M.S, Site, M.positionOf(Code.At))};
}

bool CallContext::isDefault(unsigned Index) const {
  const ir::Instruction *Written = I.M.writtenAt(Call, Index);
  return Written && Written->is(ir::Opcode::DefaultArgument);
}

Value CallContext::value(unsigned Index) const {
  return Call.Callee ? I.Unseen.argumentValue(Call, Index) : argument(Index);
}

Value CallContext::listAt(unsigned Index) const {
  if (parameterType(Index).withoutReference()->Name != "initializer_list")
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

Value CallContext::defaultValueOf(TypeRef Type) {
  if (!Type->isClass() || Type->has(ir::Type::TrivialDefault))
    return Store.zero(Type);
  Value Whole{Pool.symbol(Unset, NoType)};
  for (const ir::Variable *Field : Type->Fields)
    if (Field->Type->isScalar())
      Whole = Store.withMember(Whole, memberKeyOf(Field),
                               Field->Initialiser
                                   ? I.Exec.follow(*Field->Initialiser, {})
                                   : Store.zero(Field->Type));
  return Whole;
}

void CallContext::destroy(const Term *Object, TypeRef Type) {
  I.Eval.destroy(Object, Type, Call.Loc);
}

TypeRef CallContext::parameterType(unsigned Index) const {
  return Call.Callee && Index < Call.Callee->Parameters.size()
             ? Call.Callee->Parameters[Index]->Type
             : TypeRef();
}

void CallContext::assign(const Term *Address, TypeRef Type, Value Content) {
  I.M.store(Address, Type, Content, Call.Loc);
}

void CallContext::act(const Term *Address, Access Step) {
  Step.Loc = Call.Loc;
  I.M.act(Address, Step);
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
  return I.Exec.callThrough(Function, Inner, Call.Callee->Prototype);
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
                     TypeRef());
}

void CallContext::construct(const ir::Function &Constructor,
                            const Region *Place) {
  write(Place, {Pool.symbol(Unset, NoType)});
  Invocation Inner{&Constructor, Pool.address(Place), {},
                   Call.Code,    Call.Written,        Call.Loc};
  for (const auto [Index, Parameter] :
       llvm::enumerate(Constructor.Parameters)) {
    const TypeRef Wanted = Parameter->Type;
    const TypeRef Given = parameterType(Index);
    Value Passed = Store.unknown(
        unmodelled("an argument that a library converts"), Wanted);
    if (Given.isNull()) {
      if (Parameter->Initialiser)
        Passed = I.Exec.follow(*Parameter->Initialiser, {});
    } else if ((Given.withoutReference() == Wanted.withoutReference())) {
      Passed = Wanted->isReference() ? argument(Index) : value(Index);
    } else if (Wanted->isScalar() && value(Index).T->isInteger()) {
      Passed = launchlint::convert(Pool, value(Index), Wanted, loc());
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

void CallContext::require(const Term *Condition) {
  I.M.require(Condition, Call.Loc);
}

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
                      "'" + callee().Name.str() +
                          "' reports the error only if it launches a kernel"},
                     I.M.positionOf(Call.Loc));
}

Value CallContext::readLastError(bool Clears) {
  return {I.M.Errors.read(I.M.S, Clears, I.M.positionOf(Call.Loc))};
}

Value CallContext::synchronise() {
  return {I.M.Errors.synchronise(I.M.S, *Call.Code)};
}

Value CallContext::result(Value Content) {
  return Content && Call.Code->has(ir::Instruction::Address)
             ? temporary(Content)
             : Content;
}
Value CallContext::temporary(Value Content) {
  return I.M.temporary(*Call.Code, Content);
}
Value CallContext::nothing() { return I.M.nothing(*Call.Code); }

Value CallContext::fold() {
  return Call.Code && Call.Code->has(ir::Instruction::Folds) &&
                 Call.Code->Callee == Call.Callee
             ? I.M.constant(*Call.Code)
             : Value();
}

Value CallContext::follow() {
  return callee().body() && !I.Exec.obstacleTo(callee())
             ? I.Exec.follow(callee(), Call)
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
  const ir::Function &Callee = *Call.Callee;
  // Numbers computed from numbers, as by a cosine, are no new input.
  const bool IsArithmetic =
      !Callee.has(ir::Function::Method) && size() != 0 &&
      llvm::all_of(Callee.Parameters, [](const ir::Variable *P) {
        return P->Type->isArithmetic();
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
  if (Given == Operands::Presumed || !Callee.has(ir::Function::Standard))
    return unevaluated(PresumedInput, PresumedInput);
  // An empty container hides nothing, and may yet be filled with inputs.
  if (Callee.has(ir::Function::Constructor) && (size() == 0 || isDefault(0)))
    return nothing();
  const Provenance Hidden =
      opaque(Cause::Unmodelled, Pool.copy("a call of '" + Callee.Name.str() +
                                          "', which has no model"));
  return unevaluated(Hidden, Hidden);
}

Value CallContext::unevaluated(Provenance Result, Provenance Written) {
  const ir::Function &Callee = *Call.Callee;
  const auto IsRead = [](const ir::Variable *Parameter) {
    return !Parameter->Type->leadsToMutable();
  };
  const Value Returned = I.Unseen.resultOf(
      Call, Result,
      Result.Choice != Freedom::Free && size() != 0 &&
          !Callee.has(ir::Function::Variadic) &&
          Callee.has(ir::Function::Standard) && Callee.Type->isArithmetic() &&
          llvm::all_of(Callee.Parameters, IsRead));
  // An algorithm or a thread calls the function that it is given.
  if (!Callee.has(ir::Function::Method) ||
      Callee.has(ir::Function::Constructor))
    for (unsigned Index = 0; Index < size(); ++Index)
      if (const ir::Function *Given = functionOf(argument(Index).T);
          Given && !Given->has(ir::Function::DeviceOnly) &&
          !Given->has(ir::Function::System))
        I.M.notify(&Observer::skipped, I.M.S, Invocation{Given}, nullptr,
                   I.M.positionOf(Call.Loc));
  for (const Value &Argument : Call.Arguments)
    I.M.notify(&Observer::handedOver, I.M.S, Argument.T,
               I.M.positionOf(Call.Loc));
  handOver(Written, !Callee.has(ir::Function::ExternC));
  if (Callee.has(ir::Function::NoReturn))
    I.M.Alive = false;
  return Returned;
}

} // namespace launchlint
