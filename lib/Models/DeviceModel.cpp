#include "Models/DeviceModel.h"
#include "llvm/ADT/StringSwitch.h"

namespace launchlint {

DeviceModel::DeviceModel(TermPool &Pool, llvm::ArrayRef<Target> Targets,
                         llvm::ArrayRef<Target> RunsOn, bool ForgetsErrors)
    : ForgetsErrors(ForgetsErrors), Pool(Pool) {
  for (const Target &T : RunsOn)
    MostShared =
        std::max<int64_t>(MostShared, T.SharedMax ? T.SharedMax : INT32_MAX);
  const auto Allow = [&](llvm::StringRef Name, uint64_t Figure) {
    const auto Number =
        static_cast<int64_t>(std::min<uint64_t>(Figure, INT32_MAX));
    auto &[Least, Greatest] =
        Ranges.try_emplace(Name, Number, Number).first->second;
    Least = std::min(Least, Number);
    Greatest = std::max(Greatest, Number);
  };
  for (const Target &T : Targets) {
    Allow("maxThreadsPerBlock", T.ThreadsPerBlock);
    for (const unsigned Axis : {0U, 1U, 2U}) {
      const std::string Index = "[" + std::to_string(Axis) + "]";
      Allow("maxThreadsDim" + Index, T.Block[Axis]);
      Allow("maxGridSize" + Index, T.Grid[Axis]);
    }
    Allow("sharedMemPerBlock", T.SharedDefault);
    Allow("major", T.Assumed || T.isAmd() ? 5 : T.Capability / 10);
    Allow("warpSize", T.Lanes);
    if (T.Assumed && T.isAmd())
      Allow("warpSize", uint64_t{2} * WarpSize);
    if (T.SharedMax)
      Allow("sharedMemPerBlockOptin", T.SharedMax);
    if (T.Assumed)
      Allow("sharedMemPerBlockOptin", T.SharedDefault);
  }
  // Old code runs on newer devices, which answer for themselves.
  Allow("maxGridSize[0]", assumedTarget().Grid[0]);
  Allow("major", knownTargets().back().Capability / 10);
  Ranges["device_count()"] = {1, 8};
  Ranges["minor"] = {0, 9};
  Ranges["multiProcessorCount"] = {1, 256};
  Ranges["maxThreadsPerMultiProcessor"] = {768, 2048};
  Ranges["maxBlocksPerMultiProcessor"] = {8, 32};
  Ranges[BlocksIfOptedIn] = {0, 32};
}

const Term *DeviceModel::answer(const llvm::Twine &Name, int64_t Least,
                                int64_t Greatest, IntType Type) {
  constexpr IntType Int{32, true};
  Term *T = Pool.symbol(Device, Int, Name);
  T->Range = llvm::ConstantRange(llvm::APInt(Int.Bits, Least),
                                 llvm::APInt(Int.Bits, Greatest + 1));
  return Pool.convert(T, Type);
}

const Term *DeviceModel::property(llvm::StringRef Name, IntType Type) {
  if (const auto [Least, Most] = Ranges.lookup(Name);
      Name == "warpSize" && Least == Most)
    return Pool.constant(Least, Type);
  const Term *&Known = Properties[Name];
  if (!Known) {
    const auto Range = Ranges.find(Name);
    Known = Range == Ranges.end() ? Pool.symbol(RunTimeValue, Type, Name)
                                  : answer(Name, Range->second.first,
                                           Range->second.second, {32, true});
  }
  return Pool.convert(Known, Type);
}

const Term *DeviceModel::field(llvm::StringRef Name, IntType Type) {
  if (Type.Bits)
    return property(Name, Type);
  if (!Ranges.contains((Name + "[0]").str()))
    return nullptr;
  llvm::SmallVector<Member, 3> Axes;
  for (const int Axis : {0, 1, 2})
    Axes.push_back(
        {Pool.constant(Axis, LongType),
         {property((Name + "[" + llvm::Twine(Axis) + "]").str(), {32, true})}});
  return Pool.aggregate(nullptr, Axes);
}

const Term *DeviceModel::attribute(llvm::StringRef Enumerator, IntType Type) {
  if (!Enumerator.consume_front("cudaDevAttr") &&
      !Enumerator.consume_front("hipDeviceAttribute"))
    Enumerator.consume_front("CU_DEVICE_ATTRIBUTE_");
  std::string Name = Enumerator.lower();
  llvm::erase(Name, '_');
  return property(
      llvm::StringSwitch<llvm::StringRef>(Name)
          .Case("maxthreadsperblock", "maxThreadsPerBlock")
          .Case("maxblockdimx", "maxThreadsDim[0]")
          .Case("maxblockdimy", "maxThreadsDim[1]")
          .Case("maxblockdimz", "maxThreadsDim[2]")
          .Case("maxgriddimx", "maxGridSize[0]")
          .Case("maxgriddimy", "maxGridSize[1]")
          .Case("maxgriddimz", "maxGridSize[2]")
          .Case("maxsharedmemoryperblock", "sharedMemPerBlock")
          .Case("maxsharedmemoryperblockoptin", "sharedMemPerBlockOptin")
          .Case("warpsize", "warpSize")
          .Case("multiprocessorcount", "multiProcessorCount")
          .Case("maxthreadspermultiprocessor", "maxThreadsPerMultiProcessor")
          .Case("maxblockspermultiprocessor", "maxBlocksPerMultiProcessor")
          .Case("computecapabilitymajor", "major")
          .Case("computecapabilityminor", "minor")
          .Default(Enumerator),
      Type);
}

} // namespace launchlint
