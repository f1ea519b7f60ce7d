#include "Platform/RuntimeCalls.h"
#include "Support/Wildcard.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace launchlint {

constexpr ConfigFields RuntimeConfig{
    {"gridDim"}, {"blockDim"}, "dynamicSmemBytes", "val"};
constexpr ConfigFields DriverConfig{{"gridDimX", "gridDimY", "gridDimZ"},
                                    {"blockDimX", "blockDimY", "blockDimZ"},
                                    "sharedMemBytes",
                                    "value"};

constexpr LaunchLayout RuntimeLayout{.Kernel = 0,
                                     .Grid = 1,
                                     .Block = 2,
                                     .SharedBytes = 4,
                                     .Stream = 5,
                                     .ArgumentArray = 3};
constexpr LaunchLayout DriverLayout{.Kernel = 0,
                                    .Grid = 1,
                                    .Block = 4,
                                    .ArgumentsPerShape = 3,
                                    .SharedBytes = 7,
                                    .Stream = 8,
                                    .ArgumentArray = 9};

using enum CallRole;
using enum ErrorChannel;

/// The launches come first.
// clang-format off
constexpr RuntimeCall Table[] = {
    {"cudaLaunchKernel", Launch, LastError, RuntimeLayout},
    {"cudaLaunchCooperativeKernel", Launch, LastError, RuntimeLayout},
    {"cudaLaunchKernelEx", Launch, LastError, {.Kernel = 1, .Config = 0, .Fields = &RuntimeConfig, .FirstArgument = 2}},
    {"cudaLaunchKernelExC", Launch, LastError, {.Kernel = 1, .Config = 0, .Fields = &RuntimeConfig, .ArgumentArray = 2}},
    {"cuLaunchKernel", Launch, ResultOnly, DriverLayout},
    {"cuLaunchCooperativeKernel", Launch, ResultOnly, DriverLayout},
    {"cuLaunchKernelEx", Launch, ResultOnly, {.Kernel = 1, .Config = 0, .Fields = &DriverConfig, .ArgumentArray = 2}},
    {"__cudaPushCallConfiguration", ConfigureLaunch},
    {"cudaConfigureCall", ConfigureLaunch},
    {"cudaGetLastError", TakeError},
    {"cudaPeekAtLastError", PeekError},
    {"cu*Synchronize", Wait},
    {"cudaMemcpy*", WaitAndCopy},
    {"cuMemcpy*", Copy},
    {"cudaFuncSetAttribute", SetKernelAttribute},
    {"cuFuncSetAttribute", SetKernelAttribute},
    {"cudaKernelSetAttributeForDevice", SetKernelAttribute},
    {"cuKernelSetAttribute", SetKernelAttribute},
    {"cudaGetFuncBySymbol", GetKernelHandle},
    {"cudaGetKernel", GetKernelHandle},
    {"cuKernelGetFunction", GetKernelHandle},
    {"cudaPointerGetAttributes", InspectPointer},
    {"cudaHostGetDevicePointer", InspectPointer},
    {"cudaHostRegister", RegisterHostMemory},
    {"cuMemHostRegister*", RegisterHostMemory},
    {"cudaStreamDestroy", DestroyStream},
    {"cudaDeviceGetAttribute", GetDeviceAttribute},
    {"cuDeviceGetAttribute", GetDeviceAttribute},
    {"cudaFuncGetAttributes", GetKernelAttributes},
    {"cudaOccupancyMaxPotentialBlockSize*", SuggestBlockSize},
    {"cuOccupancyMaxPotentialBlockSize*", SuggestBlockSize},
    {"cudaOccupancyMaxActiveBlocks*", CountResidentBlocks},
    {"cuOccupancyMaxActiveBlocks*", CountResidentBlocks},
};
// clang-format on

static bool isLaunch(const RuntimeCall &Row) { return Row.Role == Launch; }

static bool matches(const RuntimeCall &Row, StringRef Name) {
  return Name.starts_with(Row.Name.take_front()) &&
         matchesWildcard(Row.Name, Name);
}

ArrayRef<RuntimeCall> runtimeCalls() { return Table; }

StringRef withoutStreamSuffix(StringRef Name) {
  if (!Name.consume_back("_ptsz"))
    Name.consume_back("_ptds");
  return Name;
}

const RuntimeCall *findRuntimeCall(StringRef Name) {
  Name = withoutStreamSuffix(Name);
  const auto *Row = find_if(
      Table, [&](const RuntimeCall &Each) { return matches(Each, Name); });
  return Row == std::end(Table) ? nullptr : Row;
}

const RuntimeCall *findLaunchCall(StringRef Name) {
  Name = withoutStreamSuffix(Name);
  for (const RuntimeCall *Row = Table; isLaunch(*Row); ++Row)
    if (Row->Name == Name)
      return Row;
  return nullptr;
}

bool hasRole(StringRef Name, CallRole Role) {
  Name = withoutStreamSuffix(Name);
  return any_of(Table, [&](const RuntimeCall &Row) {
    return Row.Role == Role && matches(Row, Name);
  });
}

bool isRuntimeName(StringRef Name) {
  return (Name.consume_front("cuda") || Name.consume_front("cu")) &&
         !Name.empty() && isUpper(Name.front());
}

bool isErrorRead(StringRef Name) {
  return hasRole(Name, TakeError) || hasRole(Name, PeekError);
}

bool isStatusType(StringRef Name) {
  static const StringSet<> Names{
      "cudaError",        "cudaError_t",      "cudaError_enum",
      "CUresult",         "cublasStatus_t",   "cudnnStatus_t",
      "cufftResult_t",    "cufftResult",      "curandStatus",
      "curandStatus_t",   "cusolverStatus_t", "cusparseStatus_t",
      "cutensorStatus_t", "cudssStatus_t",    "cudlaStatus",
      "CUptiResult",      "ncclResult_t",     "nvjpegStatus_t",
      "nvmlReturn_enum",  "nvrtcResult",      "nvJitLinkResult"};
  return Names.contains(Name);
}

bool mayNameLaunchCall(StringRef Text) {
  SmallVector<StringRef, 4> Sought;
  for (const RuntimeCall &Row : runtimeCalls().take_while(isLaunch)) {
    const StringRef Stem = Row.Name.drop_while(isLower);
    if (any_of(Sought, [&](StringRef Done) { return Stem.contains(Done); }))
      continue;
    if (Text.contains(Stem))
      return true;
    Sought.push_back(Stem);
  }
  return false;
}

} // namespace launchlint
