// What the functions of the CUDA runtime and driver do, by their roles.
#include "Models/GpuState.h"
#include "Models/Model.h"
#include "Symbolic/Spelled.h"

using namespace llvm;

namespace launchlint {

using ir::ErrorUse;

constexpr IntType Int{32, true};
constexpr int64_t MostBlocksPerSM = 32;
constexpr int64_t MostResidentBlocks = 8192;

/// The name of the enumerator that an argument's value stands for, or "".
static StringRef enumeratorOf(CallContext &Call, unsigned Index) {
  const Term *Argument = Call.argument(Index).T;
  for (const auto &[Name, Number] : Call.parameterType(Index)->Enumerators)
    if (Argument->isConstant() && Argument->Number == Number)
      return Name;
  return "";
}

/// Null unless the parameter is one that an answer can be written through.
static TypeRef answerType(const CallContext &Call, unsigned Index) {
  const TypeRef Type = Call.parameterType(Index);
  return Type.isNull() || Call.size() < 2 ? TypeRef() : Type.pointee();
}

static bool answer(CallContext &Call, unsigned Index, const Term *Content) {
  const TypeRef Type = answerType(Call, Index);
  if (!Type.isNull())
    Call.assign(Call.argument(Index).T, Type, {Content});
  return !Type.isNull();
}

static std::optional<KernelAttribute> attributeNamed(StringRef Enumerator) {
  std::string Name = Enumerator.lower();
  llvm::erase(Name, '_');
  using enum KernelAttribute;
  for (const auto &[Words, Which] :
       {std::pair("maxdynamicshared", SharedLimit),
        std::pair("clusterwidth", ClusterX),
        std::pair("clusterheight", ClusterY),
        std::pair("clusterdepth", ClusterZ),
        std::pair("nonportablecluster", AllowsLargeCluster)})
    if (StringRef(Name).contains(Words))
      return Which;
  return std::nullopt;
}

static bool setKernelAttribute(CallContext &Call) {
  if (Call.size() < 3)
    return false;
  const unsigned Index = Call.parameterType(0)->is(ir::TypeKind::Enum) ? 0 : 1;
  const Term *Kernel = Call.argument(Index == 0 ? 2 : 0).T;
  const StringRef Enumerator = enumeratorOf(Call, Index);
  const Value Content =
      through(Call.Pool, Step::Assigned,
              Call.convert(Call.argument(Index + 1), LongType, Call.loc()),
              Call.loc(), &Call.callee());
  const std::optional<KernelAttribute> Which = attributeNamed(Enumerator);
  const bool IsRefused = Which == KernelAttribute::SharedLimit &&
                         Content.T->isConstant() &&
                         Content.T->Number > Call.Device.mostSharedBytes();
  if (Enumerator.empty())
    setAttribute(Call, Kernel, KernelAttribute::SharedLimit,
                 {Call.Pool.symbol(unmodelled("an attribute that is not known"),
                                   LongType)});
  else if (Which && !IsRefused)
    setAttribute(Call, Kernel, *Which, Content);
  return true;
}

/// A launch that cannot run has no resident blocks, which code may test for.
static const Term *residentBlocks(CallContext &Call) {
  TermPool &Pool = Call.Pool;
  const Term *Some =
      Call.Device.answer("blocksPerMultiprocessor", 1, MostBlocksPerSM, Int);
  if (Call.size() < 4)
    return Some;
  // What a run-time size does to the launch is for the checks of its own.
  const auto IsOver = [&](unsigned Index, const Term *Limit) {
    const Term *Size = Call.argument(Index).T;
    return maySpellOut(Size) || hidingLossIn(Size)
               ? Pool.binary(Op::Less, Limit, Pool.convert(Size, LongType))
               : Pool.boolean(false);
  };
  const auto Number = [&](uint64_t Limit) {
    return Pool.constant(static_cast<int64_t>(Limit), LongType);
  };
  const Term *Kernel = Call.argument(1).T;
  const auto Bound = functionOf(Kernel)
                         ? Call.program().boundOf(*functionOf(Kernel))
                         : std::nullopt;
  const Term *Limit = attributeOf(Call, Kernel, KernelAttribute::SharedLimit).T;
  const Term *IsDefault = Pool.binary(Op::Equal, Limit, Number(NoOptIn));
  const Term *CannotRun = Pool.either(
      IsOver(2, Number(Bound ? Bound->Of : Call.Device.mostThreads())),
      IsOver(3, Pool.select(IsDefault, Number(Call.Device.mostSharedBytes()),
                            Limit)));
  const Term *NeedsOptIn =
      Pool.both(IsDefault,
                IsOver(3, Call.Device.property("sharedMemPerBlock", LongType)));
  return Pool.select(CannotRun, Pool.constant(0, Int),
                     Pool.select(NeedsOptIn,
                                 Call.Device.property(BlocksIfOptedIn, Int),
                                 Some));
}

static bool getKernelAttributes(CallContext &Call) {
  const ir::Variable *Threads =
      answerType(Call, 0)->field("maxThreadsPerBlock");
  if (!Threads)
    return false;
  const Value Rest{Call.Pool.symbol(RunTimeValue, NoType)};
  const Value Most{Call.Device.answer("maxThreadsPerBlock", WarpSize,
                                      Call.Device.mostThreads(), Int)};
  return answer(Call, 0,
                Call.Store.withMember(Rest, memberKeyOf(Threads), Most).T);
}

static const Term *suggestedBlock(CallContext &Call) {
  // The driver's form has one more parameter before the limit.
  const unsigned Index = isDriverName(Call.callee().apiName()) ? 5 : 4;
  const Term *Limit =
      Index < Call.size() ? Call.argument(Index).T : Call.Pool.constant(0, Int);
  const int64_t Most =
      Limit->isTrue()
          ? std::clamp<int64_t>(Limit->Number, 1, Call.Device.mostThreads())
          : Call.Device.mostThreads();
  return Call.Device.answer(
      "suggestedBlockSize",
      Limit->isConstant() && Most >= WarpSize ? WarpSize : 1, Most, Int);
}

/// Says whether that was all that the call does to memory.
static bool applyRole(CallContext &Call, CallRole Role) {
  DeviceModel &Device = Call.Device;
  switch (Role) {
  case CallRole::Copy:
  case CallRole::WaitAndCopy:
    Call.handOver(Input, false);
    return true;
  case CallRole::Allocate:
    return Call.size() > 1 && !Call.isInKernel() &&
           answer(Call, 0,
                  makeBuffer(Call, {Call.convert(Call.value(1), SizeType),
                                    &Call.code()}));
  case CallRole::Free:
    if (Call.size() != 0)
      markFreed(Call, Call.argument(0).T, Call.loc());
    return false;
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
           answer(Call, 1, suggestedBlock(Call));
  case CallRole::CountResidentBlocks:
    return answer(Call, 0, residentBlocks(Call));
  case CallRole::BeginCapture:
    // A default stream may be the thread's own, and with no end in sight any
    // call may end the capture.
    if (Call.size() != 0 && !Call.argument(0).T->isConstant() &&
        Call.calls(CallRole::EndCapture))
      setCapturing(Call,
                   through(Call.Pool, Step::Assigned, {Call.Pool.boolean(true)},
                           Call.loc(), nullptr));
    return true;
  case CallRole::EndCapture:
    setCapturing(Call, {Call.Pool.boolean(false)});
    return false;
  case CallRole::SetDevice:
    if (Call.size() != 0 && !Call.argument(0).T->isConstant())
      chooseDevice(Call);
    return true;
  case CallRole::GetKernelHandle:
    return Call.size() == 2 && answer(Call, 0, Call.argument(1).T);
  case CallRole::InspectPointer:
    if (Call.size() > 1)
      markRegistered(Call, Call.argument(1).T);
    return false;
  default:
    return false;
  }
}

static Value anyRuntimeCall(CallContext &Call) {
  if (!Call.callee().Type->has(ir::Type::Status))
    return {};
  const RuntimeCall *Api = findRuntimeCall(Call.callee().apiName());
  const auto Is = [&](CallRole Role) { return Api && Api->Role == Role; };
  if (Is(CallRole::TakeError) || Is(CallRole::PeekError))
    return Call.readLastError(Is(CallRole::TakeError));
  if (isRuntimeName(Call.callee().apiName()))
    Call.noteRuntimeCall(Call.loc());
  const Value Status = Is(CallRole::Wait) || Is(CallRole::WaitAndCopy)
                           ? Call.synchronise()
                           : Value{Call.Pool.symbol(Assumed, AxisType)};
  if (!Api || !applyRole(Call, Api->Role))
    Call.handOver(RunTimeValue, false);
  return Status;
}

Value takeLastError(CallContext &Call) {
  switch (Call.isInKernel() ? ErrorUse::None : Call.callee().TakesError) {
  case ErrorUse::None:
    return {};
  case ErrorUse::MayThrow:
    Call.mayReportLastError();
    [[fallthrough]];
  case ErrorUse::Drops:
    Call.readLastError(/*Clears=*/true);
    return {};
  case ErrorUse::Throws:
    Call.reportLastError();
    return {};
  case ErrorUse::Returns:
    break;
  }
  const Value Status = Call.readLastError(/*Clears=*/true);
  if (Call.size() == 0 || !Call.parameterType(0)->has(ir::Type::Status)) {
    Call.handOver(RunTimeValue, false);
    return Status;
  }
  // CubDebug gives the last error in the place of a success.
  const Value Given = Call.convert(Call.value(0), AxisType);
  return choose(Call.Pool, Call.Pool.negate(Given.T), Status, Given);
}

/// For our declarations of a library that sizes launches to suit the device.
static Value threadsThatFit(CallContext &Call) {
  return {Call.Device.answer("suggestedBlockSize", WarpSize,
                             Call.Device.mostThreads(), Int)};
}

static Value blocksThatFit(CallContext &Call) {
  return {Call.Device.answer("minGridSize", 1, MostResidentBlocks, Int)};
}

static Value lanesOfTarget(CallContext &Call) {
  return {Call.Device.property("warpSize", Int)};
}

static Value deviceCount(CallContext &Call) {
  return {Call.Device.property("device_count()", Call.type()->Integer)};
}

ArrayRef<ModelRow> cudaRuntimeModels() {
  static constexpr ModelRow Rows[] = {
      {"cu*", anyRuntimeCall},
      {"hip*", anyRuntimeCall},
      {"launchlint::threadsThatFit", threadsThatFit},
      {"launchlint::blocksThatFit", blocksThatFit},
      {"cuda::device_count", deviceCount, 0},
      {"at::cuda::warp_size", lanesOfTarget}};
  return Rows;
}

} // namespace launchlint
