#include "Fix/Guards.h"
#include "Rules/Rule.h"

using namespace llvm;

namespace launchlint {

/// The tensor's pointer or accessor that \p Argument is made from, or null.
static const Term *tensorDataIn(const RunLog &Log, const Term *Argument) {
  const auto IsData = [&](const Term *T) {
    return Log.Buffers.lookup(T).Tensor != nullptr;
  };
  if (IsData(Argument))
    return Argument;
  SmallVector<const Term *> Parts(Argument->inputs());
  if (Argument->is(Op::Address) && Argument->Place->root()->Pointer)
    Parts.push_back(Argument->Place->root()->Pointer);
  for (const Member &Part :
       Argument->is(Op::Aggregate) ? Argument->Members : ArrayRef<Member>())
    Parts.push_back(Part.Content.T);
  const auto *Found = llvm::find_if(Parts, IsData);
  return Found == Parts.end() ? nullptr : *Found;
}

static bool mayBeGuarded(Inspection &I) {
  const ir::Instruction *Code = I.Launch.Code;
  for (const CallStep *Step = I.Launch.Stack; Step;
       Code = Step->Code, Step = Step->Caller)
    if (!Code || Code->detail().MayHoldDeviceGuard)
      return true;
  return !I.C(I.Launch.HasChosenDevice)->isFalse();
}

std::optional<Draft> checkWrongDevice(Inspection &I) {
  const ir::Function &Entry = *I.Launch.Stack->root().Function;
  const Term *Data = nullptr;
  for (const Value &Argument : I.Launch.Arguments)
    Data = Data ? Data : tensorDataIn(*I.Launch.Log, Argument.T);
  if (!Data || !Entry.takesTensors() ||
      Entry.has(ir::Function::AutogradBackward) || mayBeGuarded(I) ||
      !I.hasUnguardedCaller(Entry))
    return std::nullopt;
  Draft Found = I.draft(
      "the kernel gets a tensor's data, and nothing makes that tensor's GPU "
      "the current one; with several GPUs it may run on another",
      {});
  Found.Notes.push_back(
      {Entry.At.place(), "'" + Entry.outermost().DisplayName.str() +
                             "' takes the tensor and has no device guard"});

  Found.Repair = addDeviceGuard(Entry, describe(Data));
  return Found;
}

} // namespace launchlint
