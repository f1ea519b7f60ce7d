#include "Platform/RuntimeCalls.h"
#include "Support/Wildcard.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace launchlint {

constexpr ConfigFields RuntimeConfig{
    {"gridDim"}, {"blockDim"}, "dynamicSmemBytes", "val", "stream"};
constexpr ConfigFields DriverConfig{{"gridDimX", "gridDimY", "gridDimZ"},
                                    {"blockDimX", "blockDimY", "blockDimZ"},
                                    "sharedMemBytes",
                                    "value",
                                    "hStream"};
constexpr ConfigFields RuntimeNode{
    RuntimeConfig.Grid, RuntimeConfig.Block, "sharedMemBytes", "", "", "func",
    "kernelParams"};
constexpr ConfigFields DriverNode{
    DriverConfig.Grid, DriverConfig.Block, "sharedMemBytes", "", "", "func",
    "kernelParams"};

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

constexpr LaunchLayout ThreadCountLayout = [] {
  LaunchLayout Layout = DriverLayout;
  Layout.GridCountsThreads = true;
  return Layout;
}();
constexpr LaunchLayout ChevronLayout{.Kernel = 0,
                                     .Grid = 1,
                                     .Block = 2,
                                     .SharedBytes = 3,
                                     .Stream = 4,
                                     .FirstArgument = 5};

using enum CallRole;
using enum ErrorChannel;

/// The launches come first.
// clang-format off
constexpr RuntimeCall Table[] = {
    {"cudaLaunchKernel", Launch, LastError, RuntimeLayout},
    {"cudaLaunchCooperativeKernel", Launch, LastError, RuntimeLayout, /*IsCooperative=*/true},
    {"cudaLaunchKernelEx", Launch, LastError, {.Kernel = 1, .Config = 0, .Fields = &RuntimeConfig, .FirstArgument = 2}},
    {"cudaLaunchKernelExC", Launch, LastError, {.Kernel = 1, .Config = 0, .Fields = &RuntimeConfig, .ArgumentArray = 2}},
    {"cuLaunchKernel", Launch, ResultOnly, DriverLayout},
    {"cuLaunchCooperativeKernel", Launch, ResultOnly, DriverLayout, /*IsCooperative=*/true},
    {"cuLaunchKernelEx", Launch, ResultOnly, {.Kernel = 1, .Config = 0, .Fields = &DriverConfig, .ArgumentArray = 2}},
    {"cudaGraphAddKernelNode", Launch, LastError, {.Config = 4, .Fields = &RuntimeNode}},
    {"cudaGraphKernelNodeSetParams", Launch, LastError, {.Config = 1, .Fields = &RuntimeNode}},
    {"cudaGraphExecKernelNodeSetParams", Launch, LastError, {.Config = 2, .Fields = &RuntimeNode}},
    {"cuGraphAddKernelNode", Launch, ResultOnly, {.Config = 4, .Fields = &DriverNode}},
    {"cuGraphKernelNodeSetParams", Launch, ResultOnly, {.Config = 1, .Fields = &DriverNode}},
    {"cuGraphExecKernelNodeSetParams", Launch, ResultOnly, {.Config = 2, .Fields = &DriverNode}},
    {"hipLaunchKernelGGL", Launch, LastError, ChevronLayout},
  {"hipExtLaunchKernelGGL", Launch, LastError, {.Kernel = 0, .Grid = 1, .Block = 2, .SharedBytes = 3, .Stream = 4, .FirstArgument = 8}},
  {"hipExtModuleLaunchKernel", Launch, LastError, ThreadCountLayout},
  {"hipHccModuleLaunchKernel", Launch, LastError, ThreadCountLayout},
  {"hipDrvLaunchKernelEx", Launch, LastError, {.Kernel = 1, .Config = 0, .Fields = &DriverConfig, .ArgumentArray = 2}},
  // PyTorch's and TensorFlow's.
  {"TORCH_DSA_KERNEL_LAUNCH", Launch, LastError, ChevronLayout},
  {"GpuLaunchKernel", Launch, LastError, ChevronLayout},
  {"CudaLaunchKernel", Launch, LastError, ChevronLayout},
    {"hipExtLaunchKernel", Launch, LastError, RuntimeLayout},
    {"hipModuleLaunchKernel", Launch, LastError, DriverLayout},
    {"hipModuleLaunchCooperativeKernel", Launch, LastError, DriverLayout, /*IsCooperative=*/true},
    {"__hipPushCallConfiguration", ConfigureLaunch},
    {"__cudaPushCallConfiguration", ConfigureLaunch},
    {"cudaConfigureCall", ConfigureLaunch},
    {"cudaGetLastError", TakeError},
    {"cudaPeekAtLastError", PeekError},
    {"hipGetLastError", TakeError},
    {"hipExtGetLastError", TakeError},
    {"hipPeekAtLastError", PeekError},
    {"hip*Synchronize", Wait},
    {"cu*Synchronize", Wait},
    {"cudaMemcpy*", WaitAndCopy},
    {"cuMemcpy*", Copy},
    {"cudaMalloc", Allocate},
    {"cudaMallocAsync", Allocate},
    {"cudaMallocManaged", Allocate},
    {"cudaMallocFromPoolAsync", Allocate},
    {"cudaFree", Free},
    {"cudaFreeAsync", Free},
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
    {"cudaStreamBeginCapture*", BeginCapture},
    {"cuStreamBeginCapture*", BeginCapture},
    {"cudaStreamEndCapture", EndCapture},
    {"cuStreamEndCapture", EndCapture},
    {"cudaSetDevice", SetDevice},
    {"cuCtxSetCurrent", SetDevice},
    {"cudaDeviceGetAttribute", GetDeviceAttribute},
    {"cuDeviceGetAttribute", GetDeviceAttribute},
    {"cudaFuncGetAttributes", GetKernelAttributes},
    {"cudaOccupancyMaxPotentialBlockSize*", SuggestBlockSize},
    {"cuOccupancyMaxPotentialBlockSize*", SuggestBlockSize},
    {"cudaOccupancyMaxActiveBlocks*", CountResidentBlocks},
    {"cuOccupancyMaxActiveBlocks*", CountResidentBlocks},
};
// clang-format on

bool accessesFirstArgument(StringRef Name) {
  return Name.starts_with("atomic") ||
         llvm::is_contained({"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldcv",
                             "__ldlu", "__stcg", "__stcs", "__stwb", "__stwt"},
                            Name);
}

bool accessesOnlyPointees(StringRef Name) {
  return accessesFirstArgument(Name) || Name.starts_with("curand") ||
         Name.starts_with("hiprand") || Name.ends_with("sincos") ||
         Name.ends_with("sincosf");
}

static bool isLaunch(const RuntimeCall &Row) { return Row.Role == Launch; }

static bool matches(const RuntimeCall &Row, StringRef Name) {
  StringRef Pattern = Row.Name;
  if (Name.starts_with("hip") && Pattern.consume_front("cuda"))
    Name = Name.drop_front(StringRef("hip").size());
  return Name.starts_with(Pattern.take_front()) &&
         matchesWildcard(Pattern, Name);
}

ArrayRef<RuntimeCall> runtimeCalls() { return Table; }

StringRef withoutStreamSuffix(StringRef Name) {
  if (!Name.consume_back("_ptsz"))
    Name.consume_back("_ptds");
  if (Name.starts_with("cuGraph"))
    Name.consume_back("_v2");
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
  const bool MayBe = Name.contains("Kernel") || Name.contains("KERNEL");
  for (const RuntimeCall *Row = Table; MayBe && isLaunch(*Row); ++Row)
    if (matches(*Row, Name))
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
  return (Name.consume_front("cuda") || Name.consume_front("cu") ||
          Name.consume_front("hip")) &&
         !Name.empty() && isUpper(Name.front());
}

bool isErrorRead(StringRef Name) {
  return hasRole(Name, TakeError) || hasRole(Name, PeekError);
}

bool isStatusType(StringRef Name) {
  static const StringSet<> Names{
      "cudaError",        "cudaError_t",      "hipError_t",
      "cudaError_enum",   "CUresult",         "cublasStatus_t",
      "cudnnStatus_t",    "cufftResult_t",    "cufftResult",
      "curandStatus",     "curandStatus_t",   "cusolverStatus_t",
      "cusparseStatus_t", "cutensorStatus_t", "cudssStatus_t",
      "cudlaStatus",      "CUptiResult",      "ncclResult_t",
      "nvjpegStatus_t",   "nvmlReturn_enum",  "nvrtcResult",
      "nvJitLinkResult"};
  return Names.contains(Name);
}

constexpr StringLiteral UnreadLaunchCalls[] = {
    "cudaLaunchCooperativeKernelMultiDevice",
    "cuLaunchCooperativeKernelMultiDevice",
    "hipLaunchCooperativeKernelMultiDevice",
    "hipExtLaunchMultiKernelMultiDevice",
    "cuLaunchGrid",
    "cuLaunchGridAsync",
    "nvshmemx_collective_launch",
    "launch_kernel_on_cluster"};

bool isUnreadLaunchCall(StringRef Name) {
  return is_contained(UnreadLaunchCalls, Name);
}

bool mayNameLaunchCall(StringRef Word) {
  return isUnreadLaunchCall(Word) ||
         ((Word.contains("Kernel") || Word.contains("KERNEL")) &&
          any_of(runtimeCalls().take_while(isLaunch),
                 [&](const RuntimeCall &Row) {
                   return Word.contains(Row.Name.drop_while(isLower));
                 }));
}

} // namespace launchlint
