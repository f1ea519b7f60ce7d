#include "Models/ModelTable.h"
#include "Engine/Interpreter.h"
#include "Models/GpuState.h"
#include "Models/Launches.h"
#include "Support/Wildcard.h"

using namespace clang;

namespace launchlint {

static ArrayRef<const ModelRow *> allRows() {
  static const std::vector<const ModelRow *> Rows = [] {
    std::vector<const ModelRow *> All;
    for (const ArrayRef<ModelRow> File :
         {cudaRuntimeModels(), cudaDeviceModels(), mapModels(), markerModels(),
          outsideWorldModels(), ownerModels(), stringModels(), vectorModels(),
          standardClassModels(), standardFunctionModels(), standardMathModels(),
          tensorModels()})
      llvm::append_range(All, llvm::make_pointer_range(File));
    std::ranges::stable_partition(
        All, [](const ModelRow *Row) { return !Row->Name.contains('*'); });
    return All;
  }();
  return Rows;
}

/// The parts of the qualified name, innermost first.
static SmallVector<std::string, 4> namePartsOf(const FunctionDecl &Function) {
  StringRef Name = apiName(Function);
  Name.consume_front("__builtin_");
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    Name = Constructor->getParent()->getName();
  SmallVector<std::string, 4> Parts{Name.empty() ? Function.getNameAsString()
                                                 : Name.str()};
  for (const DeclContext *Scope = Function.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        Named && !Scope->isInlineNamespace())
      Parts.push_back(Named->getNameAsString());
  return Parts;
}

static bool matches(StringRef Row, ArrayRef<std::string> Parts, bool IsMethod) {
  if (IsMethod && !Row.contains("::"))
    return false;
  for (const std::string &Part : Parts) {
    const size_t Split = Row.rfind("::");
    if (Split == StringRef::npos)
      return matchesWildcard(Row, Part);
    if (!matchesWildcard(Row.drop_front(Split + 2), Part))
      return false;
    Row = Row.take_front(Split);
  }
  return false;
}

ModelTable::Rows ModelTable::rowsFor(const FunctionDecl &Function) {
  // The instances of a template share its name.
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(false);
  const auto [Known, IsNew] = Found.try_emplace(Pattern ? Pattern : &Function);
  if (IsNew) {
    const auto Parts = namePartsOf(Function);
    for (const ModelRow *Row : allRows())
      if (matches(Row->Name, Parts, isa<CXXMethodDecl>(Function)))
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
  const bool IsMethod = isa<CXXMethodDecl>(Call.Callee);
  if (const Value Status = Call.Code ? takeLastError(Modelled) : Value())
    return Status;
  if (Call.Code && (!IsMethod || Call.This))
    for (const ModelRow *Row : rowsFor(*Call.Callee))
      if (const Value Result = apply(*Row, Modelled))
        return Result;
  if (const Value Folded = Modelled.fold())
    return Folded;
  // A method's body would expose how its class is laid out, unless it has no
  // members, as with std::less.
  if (const Value Followed =
          IsMethod && Call.This &&
                  !cast<CXXMethodDecl>(Call.Callee)->getParent()->isEmpty()
              ? Value()
              : Modelled.follow())
    return Followed;
  return belongsToTensors(*Call.Callee) ? Modelled.input() : Modelled.unknown();
}

void ModelTable::destroy(Interpreter &I, const Invocation &Call) {
  CallContext Modelled(I, Device, Call);
  destroyOwner(Modelled);
}

static const ModelRow *undeclaredRow(StringRef Name) {
  const auto *Row = llvm::find_if(allRows(), [&](const ModelRow *Each) {
    return Each->EvenUndeclared && Each->Name == Name;
  });
  return Row == allRows().end() ? nullptr : *Row;
}

bool ModelTable::knowsUndeclared(StringRef Name) const {
  return undeclaredRow(Name) != nullptr;
}

Value ModelTable::callUndeclared(Interpreter &I, StringRef Name,
                                 const Invocation &Call) {
  CallContext Modelled(I, Device, Call);
  return apply(*undeclaredRow(Name), Modelled);
}

Value ModelTable::launch(Interpreter &I, const LaunchSite &Site) {
  RunContext Running(I, Device);
  return modelLaunch(Running, Site);
}

void ModelTable::passOutOfSight(Interpreter &I, const Term *Argument,
                                const FunctionInfo *Body) {
  RunContext Running(I, Device);
  if (!Body || Body->does(CallsUnseen) ||
      I.M.File.Functions.calls(CallRole::RegisterHostMemory))
    markRegistered(Running, Argument);
  if (const FunctionDecl *Kernel = functionOf(Argument);
      Kernel && Kernel->hasAttr<CUDAGlobalAttr>() &&
      (!Body || Body->does(OptsIn | CallsUnseen)))
    setAttribute(Running, Argument, KernelAttribute::SharedLimit,
                 {Pool.symbol(RunTimeValue, LongType)});
}

Value ModelTable::valueOf(const FieldDecl &Field) {
  if (!Field.getParent()->getName().starts_with("cudaDeviceProp") &&
      !Field.getParent()->getName().starts_with("hipDeviceProp"))
    return {};
  return {Device.field(Field.getName(), intTypeOf(Field.getType(), Context))};
}

Value ModelTable::valueOf(const VarDecl &Global) {
  return Global.getName() == "warpSize"
             ? Value{Device.property("warpSize",
                                     intTypeOf(Global.getType(), Context))}
             : Value();
}

} // namespace launchlint
