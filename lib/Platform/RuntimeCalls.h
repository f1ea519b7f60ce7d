// The one table of the GPU runtime's functions that matter to a launch.
#ifndef LAUNCHLINT_PLATFORM_RUNTIMECALLS_H
#define LAUNCHLINT_PLATFORM_RUNTIMECALLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace launchlint {

enum class CallRole : uint8_t {
  Launch,
  /// What Clang makes of the settings between the chevrons.
  ConfigureLaunch,
  /// Returns the last error and clears it.
  TakeError,
  /// Returns it and leaves it set.
  PeekError,
  /// Waits for the GPU, and does not see a rejected launch.
  Wait,
  /// Copies memory, which may then hold anything.
  Copy,
  WaitAndCopy,
  /// (&pointer, bytes, ...), and (pointer, ...).
  Allocate,
  Free,
  /// (kernel, attribute, value), or the kernel last. It opts in to more shared
  /// memory, or sets a cluster's size.
  SetKernelAttribute,
  /// (&handle, kernel).
  GetKernelHandle,
  /// (pointer, ...): the GPU may then read that host memory.
  RegisterHostMemory,
  /// Tells where a pointer leads, so the code after it knows what it does.
  InspectPointer,
  DestroyStream,
  /// (stream, ...).
  BeginCapture,
  EndCapture,
  SetDevice,
  /// (&value, attribute, device).
  GetDeviceAttribute,
  /// (&attributes, kernel).
  GetKernelAttributes,
  /// (&least grid, &block, ...).
  SuggestBlockSize,
  /// (&blocks, kernel, threads, bytes).
  CountResidentBlocks,
};

/// Where the error of a rejected launch goes.
enum class ErrorChannel : uint8_t {
  /// To the call's result, if it has one, and to the thread's last error.
  LastError,
  ResultOnly,
};

/// The fields of a struct that configures a launch.
struct ConfigFields {
  /// One dim3, or three integers.
  std::array<llvm::StringRef, 3> Grid, Block;
  llvm::StringRef SharedBytes;
  /// The union in an entry of the list of attributes.
  llvm::StringRef AttributeValue;
  llvm::StringRef Stream;
  /// Only a node of a graph has these two.
  llvm::StringRef Kernel, ArgumentArray;
};

/// The position of each part among a launch function's arguments.
struct LaunchLayout {
  static constexpr unsigned Absent = ~0U;

  unsigned Kernel = Absent;
  unsigned Grid = Absent;
  unsigned Block = Absent;
  /// 1 for a dim3, 3 for three integers.
  unsigned ArgumentsPerShape = 1;
  unsigned SharedBytes = Absent;
  unsigned Stream = Absent;
  /// A pointer to a struct with these Fields.
  unsigned Config = Absent;
  const ConfigFields *Fields = nullptr;
  /// The kernel's arguments, one by one or as an array of `void *`.
  unsigned FirstArgument = Absent;
  unsigned ArgumentArray = Absent;
  bool GridCountsThreads = false;
};

struct RuntimeCall {
  /// One `*` stands for any text. A row for "cudaName" also serves "hipName".
  llvm::StringRef Name;
  CallRole Role;
  /// The rest is for a launch.
  ErrorChannel Error = ErrorChannel::LastError;
  LaunchLayout Layout = {};
  bool IsCooperative = false;
};

llvm::ArrayRef<RuntimeCall> runtimeCalls();

/// The name without the suffixes that versions and per-thread streams add.
llvm::StringRef withoutStreamSuffix(llvm::StringRef Name);
/// The first row that matches, or null.
const RuntimeCall *findRuntimeCall(llvm::StringRef Name);
/// The same among the launches only, and fast enough for every token.
const RuntimeCall *findLaunchCall(llvm::StringRef Name);
/// Whether it launches a kernel in a way that is only named, and not judged.
bool isUnreadLaunchCall(llvm::StringRef Name);
bool hasRole(llvm::StringRef Name, CallRole Role);
/// Whether it is named like a function of the runtime or the driver.
bool isRuntimeName(llvm::StringRef Name);
inline bool isDriverName(llvm::StringRef Name) {
  return Name.starts_with("cu") && !Name.starts_with("cuda");
}
bool isErrorRead(llvm::StringRef Name);

/// Whether it is `exit` or its like.
inline bool isExitName(llvm::StringRef Name) {
  return Name == "exit" || Name == "quick_exit" || Name == "_Exit" ||
         Name == "_exit";
}

/// nvcc declares these for every file, and Clang does not.
inline bool isDeclaredByNvcc(llvm::StringRef Name) {
  return Name == "min" || Name == "max";
}

/// Whether a device function of this name accesses the one object that its
/// first argument points to, and no other memory.
bool accessesFirstArgument(llvm::StringRef Name);
/// Whether it accesses no more than the one object behind each pointer.
bool accessesOnlyPointees(llvm::StringRef Name);

/// Whether a library of the platform reports success in an enum of this name.
bool isStatusType(llvm::StringRef Name);

/// Whether the word may name a launch function. The vendor's prefix is not
/// asked for, as portable code pastes it on.
bool mayNameLaunchCall(llvm::StringRef Word);

} // namespace launchlint

#endif
