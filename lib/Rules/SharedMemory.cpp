#include "Models/DeviceModel.h"
#include "Rules/Rule.h"
#include "Rules/Sizes.h"

using namespace llvm;

namespace launchlint {

static std::optional<Draft> judge(Inspection &I) {
  using Cause = SharedAllowance::Cause;
  const uint64_t Dynamic = I.C.least(I.Launch.SharedBytes);
  if (Dynamic == 0)
    return std::nullopt;
  if (const auto Signed = static_cast<int64_t>(Dynamic); Signed < 0) {
    if (I.C.isFallback(I.Launch.SharedBytes) ||
        !I.C.reach(I.Launch.SharedBytes))
      return std::nullopt;
    return I.fault(
        llvm::formatv(
            "the size of dynamic shared memory is {0}; the kernel will not run",
            Signed),
        I.Launch.SharedBytes);
  }
  SharedAllowance Allowed = sharedAllowanceOf(I);
  const Target &T = *Allowed.Roomiest;
  const uint64_t Total = llvm::SaturatingAdd(Dynamic, Allowed.Static);
  if (Total <= Allowed.Total) {
    if (Total + I.uncountedSharedBytes() > Allowed.Total &&
        I.C.reach(I.Launch.SharedBytes))
      I.suspect(I.lacksStaticShared()
                    ? Loss{launchlint::Cause::Budget,
                           nameOf(Budget::KernelInstances), nullptr}
                    : Loss{launchlint::Cause::Unmodelled,
                           "a type of a library that is not installed",
                           nullptr},
                "the kernel's static shared memory");
    return std::nullopt;
  }
  // With no opt-in, a query has told the code that no block fits.
  Query NoneFits;
  if (Allowed.Why == Cause::NoOptIn)
    NoneFits.Required = {I.Pool.negate(I.deviceProperty(BlocksIfOptedIn))};
  if (!I.C.reach(I.Launch.SharedBytes, NoneFits))
    return std::nullopt;
  if (T.SharedMax && Total > T.SharedMax)
    Allowed = {Allowed.Static, T.SharedMax, Cause::Maximum, &T};

  std::string Message = std::to_string(Total) + " bytes of shared memory";
  if (Allowed.Static)
    Message +=
        llvm::formatv(" ({0} static, {1} dynamic)", Allowed.Static, Dynamic);
  if (Allowed.Why == Cause::Maximum)
    Message += llvm::formatv(" are over the {0} maximum of {1}", T.name(),
                             Allowed.Total);
  else if (Allowed.Why == Cause::NoOptIn)
    Message += llvm::formatv(
        " are over the {0} limit of {1} with no opt-in",
        (T.Capability > I.targets().back().Capability ? I.targets().back() : T)
            .name(),
        Allowed.Total);
  else
    Message = llvm::formatv("{0} bytes of dynamic shared memory are over the "
                            "{1} that the kernel is opted in to",
                            Dynamic, Allowed.Total - Allowed.Static);
  Draft Found = I.fault(Message + "; the kernel will not run",
                        {I.Launch.SharedBytes, I.Launch.SharedLimit});

  if (Allowed.Why == Cause::NoOptIn)
    Found.Repair = addOptIn(I.Site);
  return Found;
}

std::optional<Draft> checkSharedMemory(Inspection &I) {
  return I.search(
      {I.Launch.Kernel, I.Launch.SharedBytes, I.Launch.SharedLimit},
      [&] { return judge(I); },
      [&] {
        return I.C(I.Launch.SharedBytes)->isFalse() ||
               !I.C.mayBecomeKnown(I.Launch.SharedBytes);
      });
}

} // namespace launchlint
