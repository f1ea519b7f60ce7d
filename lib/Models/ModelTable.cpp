#include "Models/ModelTable.h"
#include "Engine/Interpreter.h"
#include "Models/GpuState.h"
#include "Models/Launches.h"
#include "Support/Wildcard.h"

using namespace llvm;

namespace launchlint {

static ArrayRef<const ModelRow *> allRows() {
  static const std::vector<const ModelRow *> Rows = [] {
    std::vector<const ModelRow *> All;
    for (const ArrayRef<ModelRow> File :
         {accessorModels(), cudaRuntimeModels(), cudaDeviceModels(),
          deviceBufferModels(), groupModels(), mapModels(), markerModels(),
          outsideWorldModels(), ownerModels(), stringModels(), vectorModels(),
          standardClassModels(), standardFunctionModels(), standardMathModels(),
          teamworkModels(), shapeModels(), tensorModels()})
      llvm::append_range(All, llvm::make_pointer_range(File));
    std::ranges::stable_partition(
        All, [](const ModelRow *Row) { return !Row->Name.contains('*'); });
    return All;
  }();
  return Rows;
}

/// The parts of the qualified name, innermost first.
static SmallVector<StringRef, 4> namePartsOf(const ir::Function &Function) {
  SmallVector<StringRef, 4> Parts;
  Function.QualifiedName.drop_back(Function.Name.size())
      .split(Parts, "::", -1, /*KeepEmpty=*/false);
  Parts.push_back(Function.apiName());
  Parts.back().consume_front("__builtin_");
  std::ranges::reverse(Parts);
  return Parts;
}

static bool matches(StringRef Row, ArrayRef<StringRef> Parts, bool IsMethod) {
  if (IsMethod && !Row.contains("::"))
    return false;
  for (const StringRef Part : Parts) {
    const size_t Split = Row.rfind("::");
    if (Split == StringRef::npos)
      return matchesWildcard(Row, Part);
    if (!matchesWildcard(Row.drop_front(Split + 2), Part))
      return false;
    Row = Row.take_front(Split);
  }
  return false;
}

static ArrayRef<const ModelRow *> rowsFor(const ir::Function &Function) {
  static thread_local StringMap<SmallVector<const ModelRow *, 2>> Found;
  const auto [Known, IsNew] = Found.try_emplace(Function.QualifiedName);
  if (IsNew) {
    const auto Parts = namePartsOf(Function);
    for (const ModelRow *Row : allRows())
      if (matches(Row->Name, Parts, Function.has(ir::Function::Method)))
        Known->second.push_back(Row);
  }
  return Known->second;
}

static Value apply(const ModelRow &Row, CallContext &Call) {
  return Row.Arguments == ModelRow::AnyCount || Row.Arguments == Call.size()
             ? Row.Apply(Call)
             : Value();
}

Value ModelTable::call(Interpreter &I, const Invocation &Call) {
  CallContext Modelled(I, Device, Call);
  const bool IsMethod = Call.Callee->has(ir::Function::Method);
  if (Modelled.isInKernel())
    noteTeamwork(Modelled);
  if (const Value Status = Call.Code ? takeLastError(Modelled) : Value())
    return Status;
  if (Call.Code)
    for (const ModelRow *Row : rowsFor(*Call.Callee))
      if (const Value Result = !IsMethod || Call.This || Row->ServesStatic
                                   ? apply(*Row, Modelled)
                                   : Value())
        return Result;
  if (const Value Folded = Modelled.fold())
    return Folded;
  if (const Value Followed = Modelled.follow())
    return Followed;
  return belongsToTensors(*Call.Callee) ? Modelled.input() : Modelled.unknown();
}

void ModelTable::destroy(Interpreter &I, const Invocation &Call) {
  CallContext Modelled(I, Device, Call);
  destroyOwner(Modelled);
  destroyDeviceVector(Modelled);
}

Value ModelTable::callUndeclared(Interpreter &I, StringRef Name,
                                 const Invocation &Call) {
  CallContext Modelled(I, Device, Call);
  return apply(
      **find_if(allRows(),
                [&](const ModelRow *Each) { return Each->Name == Name; }),
      Modelled);
}

Value ModelTable::launch(Interpreter &I, const ir::Site &Site,
                         const ir::Instruction &Code) {
  RunContext Running(I, Device);
  return modelLaunch(Running, Site, Code);
}

bool ModelTable::affectsLaunches(Interpreter &I) {
  RunContext Running(I, Device);
  return !isCapturing(Running).T->isFalse();
}

void ModelTable::passOutOfSight(Interpreter &I, const Term *Argument,
                                const ir::Function *Body) {
  RunContext Running(I, Device);
  if (!Body || Body->does(ir::CallsUnseen) ||
      Body->Owner->calls(CallRole::RegisterHostMemory))
    markRegistered(Running, Argument);
  if (const ir::Function *Kernel = functionOf(Argument);
      Kernel && Kernel->Kernel &&
      (!Body || Body->does(ir::OptsIn | ir::CallsUnseen)))
    setAttribute(Running, Argument, KernelAttribute::SharedLimit,
                 {Pool.symbol(RunTimeValue, LongType)});
}

Value ModelTable::valueOf(const ir::Variable &Named) {
  if (Named.Is != ir::Variable::Role::Field)
    return {Named.Name == "warpSize"
                ? Device.property("warpSize", Named.Type->Integer)
                : nullptr};
  const StringRef Class = Named.Class->Name;
  return {Class.starts_with("cudaDeviceProp") ||
                  Class.starts_with("hipDeviceProp")
              ? Device.field(Named.Name, Named.Type->Integer)
              : nullptr};
}

} // namespace launchlint
