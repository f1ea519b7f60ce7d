#include "Engine/Engine.h"
#include "Engine/Interpreter.h"
#include "Engine/KernelRecorder.h"
#include "Engine/StatePrinter.h"
#include "Engine/Summaries.h"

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

/// The values that the function starts with.
static SmallVector<PathRoot>
bindParameters(Machine &M, const FunctionDecl &Function, Frame &Root) {
  moveTo(M.Pool, Function.getBody());
  if (isa<CXXMethodDecl>(Function))
    Root.This = M.Result.This =
        M.Pool.symbol(M.Settings.Arguments, SizeType, "this");
  SmallVector<Value> Arguments;
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    const bool IsRunTime =
        Arguments.size() < 64 &&
        (M.Settings.RunTimeArguments >> Arguments.size() & 1);
    Arguments.push_back(M.Store.unknown(
        IsRunTime ? RunTimeValue.with(Freedom::Presumed) : M.Settings.Arguments,
        Parameter->getType(), Parameter->getNameAsString()));
    M.Result.Parameters.push_back(Arguments.back().T);
  }
  SmallVector<PathRoot> Roots = rootsOf(Function, Root.This, Arguments);
  if (M.Settings.Call)
    importArguments(M, *M.Settings.Call, Roots);
  // Only behind an address does a write by unseen code leave a mark.
  for (PathRoot &Each : Roots)
    if (const QualType Pointee = Each.Type->getPointeeType();
        M.Settings.RecordResults && !Pointee.isNull() &&
        Each.Content.T->Type == SizeType)
      Each.Content = {M.Pool.address(M.Store.target(Each.Content.T, Pointee))};
  const ArrayRef<PathRoot> Given = ArrayRef(Roots).take_back(Arguments.size());
  if (Given.size() < Roots.size())
    Root.This = Roots.front().Content.T;
  for (const auto [Parameter, Argument] :
       llvm::zip(Function.parameters(), Given))
    M.Store.write(M.S, M.Store.local(*Parameter, 0),
                  M.Settings.Call
                      ? Argument.Content
                      : through(M.Pool, Step::Assigned, Argument.Content,
                                Parameter->getLocation(), Parameter));
  return Roots;
}

Run runFunction(FileContext &File, const FunctionInfo &Function,
                const RunSettings &Settings,
                llvm::function_ref<bool(const Run &)> IsDiscarded) {
  Interpreter I(File, Settings);
  Machine &M = I.M;
  KernelRecorder Recorder(M.Store, M.Result);
  M.Observers.push_back(Settings.InKernel ? static_cast<Observer *>(&Recorder)
                                          : &M.Errors);
  CallRecorder Calls(M);
  if (File.Opts.ExportValues && !Settings.InKernel && !Settings.RecordResults)
    M.Observers.push_back(&Calls);
  StatePrinter Printer(File);
  if (File.Opts.Debug)
    M.Observers.push_back(&Printer);
  M.HardLimit =
      2 * Settings.Steps +
      uint64_t{limitOf(Settings.InKernel ? Tuning::KernelFinishingStepsPerNode
                                         : Tuning::FinishingStepsPerNode)} *
          Function.Size;
  Frame Root;
  auto *First = M.Pool.make<CallStep>(nullptr, Function.Decl, SourceLocation());
  Root.Step = First;
  Root.Graph = &File.graphOf(*Function.Decl);
  if (!Root.Graph->isUsable()) {
    M.Result.Aborted = IrregularFlow;
    return std::move(M.Result);
  }
  const SmallVector<PathRoot> Roots = bindParameters(M, *Function.Decl, Root);
  First->FirstTerm = M.Pool.nextId();
  M.notify(&Observer::started, M.S, Position{{}, Root.Step, 0, Root.Graph});
  const bool Returns = I.Exec.runBody(Root);
  assert(!M.Top && M.Nesting == 0 && "every call and loop has ended");
  M.Result.Steps = M.Steps;
  if (Settings.RecordResults && Returns)
    recordResults(M, *Function.Decl, Roots);
  else if (!M.Result.Aborted && !Settings.Call &&
           !(IsDiscarded && IsDiscarded(M.Result)))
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

std::vector<ValueAtPath> valuesOf(FileContext &File, const VarDecl &Constant) {
  Frame Root;
  Root.Step = File.Pool.make<CallStep>(nullptr, nullptr, SourceLocation());
  Interpreter I(File, {});
  I.M.HardLimit = limitOf(Budget::FunctionSteps);
  I.M.Top = &Root;
  std::vector<ValueAtPath> Values;
  flatten(I.M, I.M.S, I.Lifetimes.initialValueOf(Constant), Constant.getType(),
          "result", Values, 1);
  return Values;
}

} // namespace launchlint
