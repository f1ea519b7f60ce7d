// What the functions of the CUDA runtime and driver do, by their roles.
#include "Models/GpuState.h"
#include "Models/Model.h"

using namespace clang;

namespace launchlint {

constexpr IntType Int{32, true};
constexpr int64_t MostBlocksPerSM = 32;
constexpr int64_t MostResidentBlocks = 8192;

/// The name of the enumerator that an argument's value stands for, or "".
static StringRef enumeratorOf(CallContext &Call, unsigned Index) {
  const Term *Argument = Call.argument(Index).T;
  if (const EnumDecl *Enum = Call.parameterType(Index)->getAsEnumDecl();
      Enum && Argument->isConstant())
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      if (Enumerator->getInitVal().getExtValue() == Argument->Number)
        return Enumerator->getName();
  return "";
}

/// Null unless the parameter is one that an answer can be written through.
static QualType answerType(const CallContext &Call, unsigned Index) {
  const QualType Type = Call.parameterType(Index);
  return Type.isNull() || Call.size() < 2 ? QualType() : Type->getPointeeType();
}

static bool answer(CallContext &Call, unsigned Index, const Term *Content) {
  const QualType Type = answerType(Call, Index);
  if (!Type.isNull())
    Call.assign(Call.argument(Index).T, Type, {Content});
  return !Type.isNull();
}

static bool setKernelAttribute(CallContext &Call) {
  if (Call.size() != 3)
    return false;
  const StringRef Attribute = enumeratorOf(Call, 1);
  const Value Bytes =
      through(Call.Pool, Step::Assigned,
              Call.convert(Call.argument(2), LongType, Call.loc()), Call.loc(),
              &Call.callee());
  if (Attribute.empty())
    optIn(Call, Call.argument(0).T,
          {Call.Pool.symbol(unmodelled("an attribute that is not known"),
                            LongType)});
  else if (Attribute.contains("MaxDynamicShared"))
    optIn(Call, Call.argument(0).T, Bytes);
  return true;
}

static bool getKernelAttributes(CallContext &Call) {
  const FieldDecl *Threads =
      fieldNamed(answerType(Call, 0), "maxThreadsPerBlock");
  if (!Threads)
    return false;
  const Value Rest{Call.Pool.symbol(RunTimeValue, NoType)};
  const Value Most{Call.Device.answer("maxThreadsPerBlock", WarpSize,
                                      Call.Device.mostThreads(), Int)};
  return answer(Call, 0,
                Call.Store.withMember(Rest, memberKeyOf(Threads), Most).T);
}

/// Says whether that was all that the call does to memory.
static bool applyRole(CallContext &Call, CallRole Role) {
  DeviceModel &Device = Call.Device;
  switch (Role) {
  case CallRole::Copy:
  case CallRole::WaitAndCopy:
    Call.handOver(Input, false);
    return true;
  case CallRole::SetKernelAttribute:
    return setKernelAttribute(Call);
  case CallRole::RegisterHostMemory:
    if (Call.size() != 0)
      markRegistered(Call, Call.argument(0).T);
    return true;
  case CallRole::GetDeviceAttribute:
    return Call.size() == 3 &&
           answer(Call, 0, Device.attribute(enumeratorOf(Call, 1), Int));
  case CallRole::GetKernelAttributes:
    return getKernelAttributes(Call);
  case CallRole::SuggestBlockSize:
    return answer(Call, 0,
                  Device.answer("minGridSize", 1, MostResidentBlocks, Int)) &&
           answer(Call, 1,
                  Device.answer("suggestedBlockSize", WarpSize,
                                Device.mostThreads(), Int));
  case CallRole::CountResidentBlocks:
    return answer(
        Call, 0,
        Device.answer("blocksPerMultiprocessor", 1, MostBlocksPerSM, Int));
  default:
    return false;
  }
}

static Value anyRuntimeCall(CallContext &Call) {
  if (!isStatus(Call.callee().getReturnType()))
    return {};
  const RuntimeCall *Api = findRuntimeCall(apiName(Call.callee()));
  const auto Is = [&](CallRole Role) { return Api && Api->Role == Role; };
  if (Is(CallRole::TakeError) || Is(CallRole::PeekError))
    return Call.readLastError(Is(CallRole::TakeError));
  const Value Status = Is(CallRole::Wait) || Is(CallRole::WaitAndCopy)
                           ? Call.synchronise()
                           : Value{Call.Pool.symbol(Assumed, AxisType)};
  if (!Api || !applyRole(Call, Api->Role))
    Call.handOver(RunTimeValue, false);
  return Status;
}

ArrayRef<ModelRow> cudaRuntimeModels() {
  static constexpr ModelRow Rows[] = {{"cu*", anyRuntimeCall}};
  return Rows;
}

} // namespace launchlint
