// What the functions of the CUDA runtime and driver do to the state.
#include "Engine/Interpreter.h"

using namespace clang;

namespace launchlint {

constexpr IntType Int{32, true};
constexpr unsigned DeepestChoice = 32;

/// The name of the enumerator that an argument's value stands for, or "".
static StringRef enumeratorOf(const Term *Argument, QualType Type) {
  if (const EnumDecl *Enum = Type->getAsEnumDecl();
      Enum && Argument->isConstant())
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      if (Enumerator->getInitVal().getExtValue() == Argument->Number)
        return Enumerator->getName();
  return "";
}

void Interpreter::optIn(const Term *Kernel, Value Bytes) {
  if (Kernel->is(Op::Select) && Kernel->Depth < DeepestChoice) {
    const auto [Condition, A, B] = Kernel->Operands;
    optIn(A, choose(Pool, Condition, Bytes, sharedLimitOf(A)));
    optIn(B, choose(Pool, Condition, sharedLimitOf(B), Bytes));
    return;
  }
  Result.OptIns.insert(Kernel->is(Op::Function) ? Kernel->Callee : nullptr);
  Store.write(S, Store.root(Storage::SharedLimit, Kernel, QualType()), Bytes);
}

Value Interpreter::sharedLimitOf(const Term *Kernel) {
  if (!Kernel->is(Op::Select) || Kernel->Depth >= DeepestChoice)
    return Store.read(S, Store.root(Storage::SharedLimit, Kernel, QualType()));
  const auto [Condition, A, B] = Kernel->Operands;
  return choose(Pool, Condition, sharedLimitOf(A), sharedLimitOf(B));
}

void Interpreter::markRegistered(const Term *Pointer) {
  Store.forEachTarget(Pointer, [&](const Region *Place) {
    Store.write(S, Store.root(Storage::Flag, Place->root(), Context.BoolTy),
                {Pool.boolean(true)});
  });
}

Value Interpreter::unlessRegistered(Value Pointer) {
  bool IsRegistered = false;
  Store.forEachTarget(Pointer.T, [&](const Region *Place) {
    IsRegistered |=
        !Store.read(S, Store.root(Storage::Flag, Place->root(), Context.BoolTy))
             .T->isFalse();
  });
  return IsRegistered && Pointer.T->isInteger() ? Value{Pool.lost(SizeType)}
                                                : Pointer;
}

/// Models a function that writes facts about the GPU to its first arguments.
bool Interpreter::modelQuery(const Invocation &Call, StringRef Name) {
  if (Call.Arguments.size() < 2 || Call.Callee->getNumParams() < 2)
    return false;
  const auto PointeeOf = [&](unsigned Index) {
    return Call.Callee->getParamDecl(Index)->getType()->getPointeeType();
  };
  const auto Answer = [&](unsigned Index, Value Content) {
    store(Call.Arguments[Index].T, PointeeOf(Index), Content, Call.Loc);
    return true;
  };
  if (PointeeOf(0).isNull())
    return false;
  DeviceModel &Device = Shared.Device;
  const auto MostThreads =
      static_cast<int64_t>(Shared.Targets.front().ThreadsPerBlock);
  constexpr int64_t MostBlocksPerSM = 32;
  constexpr int64_t MostResidentBlocks = 8192;

  if (Name == "cudaDeviceGetAttribute" || Name == "cuDeviceGetAttribute")
    return Answer(0, {Device.attribute(
                         enumeratorOf(Call.Arguments[1].T,
                                      Call.Callee->getParamDecl(1)->getType()),
                         Int)});
  if (const FieldDecl *Threads =
          Name == "cudaFuncGetAttributes"
              ? fieldNamed(PointeeOf(0), "maxThreadsPerBlock")
              : nullptr)
    return Answer(
        0, Store.withMember({Pool.symbol(Opaque, NoType)},
                            static_cast<const ValueDecl *>(Threads),
                            {Device.answer("maxThreadsPerBlock", WarpSize,
                                           MostThreads, Int)}));
  if (Name.contains("OccupancyMaxPotentialBlockSize") && !PointeeOf(1).isNull())
    return Answer(0,
                  {Device.answer("minGridSize", 1, MostResidentBlocks, Int)}) &&
           Answer(1, {Device.answer("suggestedBlockSize", WarpSize, MostThreads,
                                    Int)});
  if (Name.contains("OccupancyMaxActiveBlocks"))
    return Answer(
        0, {Device.answer("blocksPerMultiprocessor", 1, MostBlocksPerSM, Int)});
  return false;
}

Value Interpreter::callRuntime(const Invocation &Call, StringRef Name) {
  if (isErrorRead(Name))
    return {Status.read(S, Name == "cudaGetLastError", positionOf(Call.Loc))};
  const auto *Code = dyn_cast_or_null<CallExpr>(Call.Code);
  const bool Waits =
      Name.ends_with("Synchronize") || Name.starts_with("cudaMemcpy");
  const Value Returned{Waits && Code ? Status.synchronise(S, *Code)
                                     : Pool.symbol(Assumed, AxisType)};

  if (isOptIn(Name) && Call.Arguments.size() == 3) {
    const StringRef Attribute = enumeratorOf(
        Call.Arguments[1].T, Call.Callee->getParamDecl(1)->getType());
    const Value Bytes = through(Pool, Step::Assigned,
                                convert(Call.Arguments[2], LongType, Call.Loc),
                                Call.Loc, Call.Callee);
    if (Attribute.contains("MaxDynamicShared") || Attribute.empty())
      optIn(Call.Arguments[0].T,
            Attribute.empty() ? Value{Pool.lost(LongType)} : Bytes);
  } else if (Name.contains("HostRegister") && !Call.Arguments.empty()) {
    markRegistered(Call.Arguments.front().T);
  } else if (!modelQuery(Call, Name)) {
    handOver(Call, Name.contains("Memcpy") ? Input : Opaque, false);
  }
  return Returned;
}

} // namespace launchlint
