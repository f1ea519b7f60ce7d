#include "Engine/Engine.h"
#include "Engine/Interpreter.h"
#include "Engine/KernelRecorder.h"
#include "Engine/StatePrinter.h"

using namespace clang;

namespace launchlint {

Interpreter::Interpreter(FileContext &File, const RunSettings &Settings)
    : M(File, Settings,
        {[this](const VarDecl &Global) {
           return Lifetimes.initialValueOf(Global);
         },
         [&File](const FieldDecl &Field) {
           return File.Models.valueOf(Field);
         }}) {}

static void bindParameters(Machine &M, const FunctionDecl &Function,
                           Frame &Root) {
  moveTo(M.Pool, Function.getBody());
  if (isa<CXXMethodDecl>(Function))
    Root.This = M.Pool.symbol(M.Settings.Arguments, SizeType, "this");
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    const Value Argument =
        M.Store.unknown(M.Settings.Arguments, Parameter->getType(),
                        Parameter->getNameAsString());
    M.Result.Parameters.push_back(Argument.T);
    M.Store.write(M.S, M.Store.local(*Parameter, 0),
                  through(M.Pool, Step::Assigned, Argument,
                          Parameter->getLocation(), Parameter));
  }
}

Run runFunction(FileContext &File, const FunctionInfo &Function,
                const RunSettings &Settings) {
  Interpreter I(File, Settings);
  Machine &M = I.M;
  KernelRecorder Recorder(M.Store, M.Result);
  M.Observers.push_back(Settings.InKernel ? static_cast<Observer *>(&Recorder)
                                          : &M.Errors);
  StatePrinter Printer(File);
  if (File.Opts.Debug)
    M.Observers.push_back(&Printer);
  M.HardLimit =
      2 * Settings.Steps +
      (Settings.InKernel
           ? 0
           : uint64_t{limitOf(Tuning::FinishingStepsPerNode)} * Function.Size);
  Frame Root;
  Root.Step = M.Pool.make<CallStep>(nullptr, Function.Decl, SourceLocation());
  Root.Graph = &File.graphOf(*Function.Decl);
  if (!Root.Graph->isUsable()) {
    M.Result.Aborted = IrregularFlow;
    return std::move(M.Result);
  }
  bindParameters(M, *Function.Decl, Root);
  M.notify(&Observer::started, M.S, Position{{}, Root.Step, 0, Root.Graph});
  const bool Returns = I.Exec.runBody(Root);
  assert(!M.Top && M.Nesting == 0 && "every call and loop has ended");
  M.Result.Steps = M.Steps;
  if (!M.Result.Aborted)
    M.Result.Errors = M.Errors.finish(Returns ? &M.S : nullptr);
  return std::move(M.Result);
}

Run runLaunchAlone(FileContext &File, const LaunchSite &Site,
                   const RunSettings &Settings) {
  Frame Root;
  Root.Step =
      File.Pool.make<CallStep>(nullptr, Site.Function, SourceLocation());
  Interpreter I(File, Settings);
  I.M.HardLimit = 2 * Settings.Steps;
  I.M.Top = &Root;
  File.Models.launch(I, Site);
  return std::move(I.M.Result);
}

} // namespace launchlint
