#include "Engine/Engine.h"
#include "Engine/Interpreter.h"
#include "Engine/KernelRecorder.h"
#include "Engine/StatePrinter.h"

using namespace llvm;

namespace launchlint {

Interpreter::Interpreter(Environment &Env, const RunSettings &Settings)
    : M(Env, Settings,
        {[this](const ir::Variable &Global) {
           return Eval.initialValueOf(Global);
         },
         [&Env](const ir::Variable &Field) {
           return Env.Models.valueOf(Field);
         },
         Env.Opts.Tried && !Settings.InKernel
             ? std::function([&Env](const Term *Input, TypeRef Type) {
                 return Env.Models.given(Env, Input, Type);
               })
             : nullptr}) {}

static void bindParameters(Machine &M, const ir::Function &Function,
                           Frame &Root) {
  moveTo(M.Pool, Root.Code->Code.data());
  if (Function.has(ir::Function::Method))
    Root.This = M.Result.This =
        M.Pool.symbol(M.Settings.Arguments, SizeType, "this");
  for (const auto [Index, Parameter] : enumerate(Function.Parameters)) {
    const bool IsRunTime =
        Index < 64 && (M.Settings.RunTimeArguments >> Index & 1);
    const Value Argument =
        M.Settings.Given
            ? Value{M.Settings.Given->Parameters[Index]}
            : M.Store.unknown(IsRunTime ? RunTimeValue.with(Freedom::Presumed)
                                        : M.Settings.Arguments,
                              Parameter->Type,
                              (Parameter->Type->isReference() ? "&" : "") +
                                  Parameter->Name);
    // What a trial gives is examined, whether the function reads it or not.
    if (M.isTrial() && Parameter->Type->isReference())
      M.Store.load(M.S, Argument.T, Parameter->Type->Element);
    M.Result.Parameters.push_back(Argument.T);
    M.Store.write(
        M.S, M.Store.local(*Parameter, 0),
        through(M.Pool, Step::Assigned, Argument, Parameter->At, Parameter));
  }
}

Run runFunction(Environment &Env, const ir::Function &Function,
                const RunSettings &Settings,
                function_ref<bool(const Run &)> IsDiscarded) {
  Interpreter I(Env, Settings);
  Machine &M = I.M;
  KernelRecorder Recorder(M.Pool, M.Store, M.Result);
  M.Observers.push_back(Settings.InKernel ? static_cast<Observer *>(&Recorder)
                                          : &M.Errors);
  StatePrinter Printer(Env);
  if (Env.Opts.Debug)
    M.Observers.push_back(&Printer);
  auto *First = M.Pool.make<CallStep>(nullptr, &Function);
  Frame Root{.Step = First, .Code = Function.body()};
  if (!Root.Code || !Root.Code->isUsable()) {
    M.Result.Aborted = IrregularFlow;
    return std::move(M.Result);
  }
  M.HardLimit =
      2 * Settings.Steps +
      uint64_t{limitOf(Settings.InKernel ? Tuning::KernelFinishingStepsPerNode
                                         : Tuning::FinishingStepsPerNode)} *
          Function.Size;
  if (Settings.Given)
    M.Result.Thread = Settings.Given->Thread;
  Root.Part = M.sliceFor(Function);
  bindParameters(M, Function, Root);
  First->FirstTerm = M.Pool.nextId();
  M.notify(&Observer::started, M.S, Position{{}, Root.Step, 0});
  const bool Returns = I.Exec.runBody(Root);
  assert(!M.Top && M.Nesting == 0 && "every call and loop has ended");
  M.Result.Steps = M.Steps;
  M.Result.Log = M.Log;
  if (Returns)
    M.Result.Returned = M.S.Taken;
  if (!(IsDiscarded && IsDiscarded(M.Result)) && !M.Result.Aborted &&
      Settings.FollowsErrors)
    M.Result.Errors = M.Errors.finish(Returns ? &M.S : nullptr);
  return std::move(M.Result);
}

} // namespace launchlint
