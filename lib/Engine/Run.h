// What the interpreter learns from running one function and all that it calls.
#ifndef LAUNCHLINT_ENGINE_RUN_H
#define LAUNCHLINT_ENGINE_RUN_H

#include "Engine/State.h"
#include "Program/LaunchSite.h"
#include "launchlint/Summary.h"
#include "launchlint/Target.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace launchlint {

/// One active call. The function that a run starts from has no caller.
struct CallStep {
  const CallStep *Caller;
  const clang::FunctionDecl *Function;
  /// Where the caller calls it.
  clang::SourceLocation Loc;
  /// Null for a destructor or a callback.
  const clang::Expr *Code = nullptr;

  /// Terms from this Id on were made after the function had its arguments.
  uint32_t FirstTerm = 0;

  const CallStep &root() const { return Caller ? Caller->root() : *this; }
};

enum class Certainty : uint8_t {
  /// As far as the file shows, the program can get here with these values.
  Real,
  /// Only a caller in another file could, and it may guard its arguments.
  Standalone,
  /// Nothing can. The values serve the report and cause no finding.
  Hypothetical,
};

using Axes = std::array<Value, 3>;

/// The value of a kernel's SharedLimit until it is opted in.
constexpr int64_t NoOptIn = -1;

/// Remainders, masks, and products of quotients: how code finds what a division
/// has left over.
using Rounding = std::tuple<Op, const Term *, const Term *>;
using Roundings =
    llvm::SetVector<Rounding, std::vector<Rounding>, std::set<Rounding>>;

/// What a whole run has done, before a launch and after it.
struct RunLog {
  Roundings Rounded;
  /// The first function with no definition at hand that each number is handed
  /// to. It may test the number, or do a part of the work.
  llvm::DenseMap<const Term *, const Loss *> HandedAway;
  /// The pointers and accessors that tensors have given.
  llvm::SmallPtrSet<const Term *, 8> TensorData;
  /// The calls inside which some launch has a stream of its own.
  llvm::SmallPtrSet<const CallStep *, 4> WithStreams;
};

/// The values and the path with which a run reaches a launch, once.
struct LaunchState {
  const LaunchSite *Site = nullptr;
  const CallStep *Stack = nullptr;
  const Path *Taken = nullptr;
  Certainty Kind = Certainty::Real;
  /// The call in another file from which the run took its arguments, or null.
  const ValueSet *Imported = nullptr;
  std::shared_ptr<const RunLog> Log;

  Value Kernel;
  Axes Grid;
  Axes Block;
  Value SharedBytes;
  /// The dynamic bytes that the kernel is opted in to, or NoOptIn.
  Value SharedLimit;
  /// From an attribute of the launch or the kernel; zeros if there is none.
  Axes Cluster;
  /// The kernel may be opted in to a cluster that not every GPU takes.
  bool MayHaveLargeCluster = false;
  /// The condition on which the launch is cooperative.
  const Term *IsCooperative = nullptr;
  /// The block that the launch names, which the kernel's __block_size__
  /// replaces.
  Axes WrittenBlock;
  Value Stream;
  /// Whether some stream is being captured, and whether the code has chosen the
  /// current device.
  Value IsCapturing, HasChosenDevice;

  /// Pointers to memory that may be registered with the GPU are lost.
  llvm::SmallVector<Value, 4> Arguments;
  /// What each entry of an argument array points to; null where unknown.
  llvm::SmallVector<const Region *, 0> ArgumentObjects;
  /// Whether the array has no more entries than those.
  bool ArgumentsComplete = false;

  std::array<Value, 7> sizes() const {
    return {Grid[0],  Grid[1],  Grid[2],    Block[0],
            Block[1], Block[2], SharedBytes};
  }
};

/// What became of the error of one launch, or of a call that may leave one.
struct ErrorOutcome {
  /// Null for a call, and for an error that was waiting when the run began.
  const LaunchSite *Site = nullptr;
  std::string Callee;
  const CallStep *Stack = nullptr;
  UnreadPaths Unread;
  /// The paths on which the program ends with success before it is read.
  UnreadPaths UnreadAtExit;
  clang::SourceLocation ExitAt;
  /// It is not, or no longer, the last error of the callers' thread.
  bool IsBeyondCallers = false;
  /// The last place that read it.
  clang::SourceLocation ReadAt;
  const clang::FunctionDecl *ReadIn = nullptr;
  /// Where the outermost function does something that reads it, or may.
  llvm::SmallVector<clang::SourceLocation, 2> Attempts;
  /// A call that took and cleared it, if nothing used the result.
  clang::SourceLocation TakenAt;
  /// Whether that call only overwrites it with its own status.
  bool IsOverwritten = false;
  /// A sync or copy after it, whose result is used.
  const clang::CallExpr *CheckedSync = nullptr;
};

/// A number at a path of a call, or an object that is passed on unchanged.
using ValueAtPath = std::pair<std::string, Value>;

/// A call of a function whose body is in another file.
struct OutgoingCall {
  const clang::FunctionDecl *Callee;
  const Path *Taken;
  clang::SourceLocation Loc;
  std::vector<ValueAtPath> Arguments;
};

/// A read or write by a kernel.
struct Access {
  const Region *Place;
  const Path *Taken;
  clang::SourceLocation Loc;
  bool Writes;
  const CallStep *Stack;
};

/// A call by a kernel, whether it was followed or not.
struct DeviceCall {
  const clang::FunctionDecl *Callee;
  llvm::SmallVector<const Term *, 2> Arguments;
  /// Its place and its path; the region is null.
  Access Made;
};

/// The built-in variables of a kernel.
struct Coordinates {
  std::array<const Term *, 3> ThreadIdx = {}, BlockIdx = {}, BlockDim = {},
                              GridDim = {};

  /// The slot for an axis of the variable of this name, or null.
  const Term **find(llvm::StringRef Variable, char Axis) {
    const size_t Index = llvm::StringRef("xyz").find(Axis);
    for (const auto &[Name, Terms] :
         {std::pair("threadIdx", &ThreadIdx), std::pair("blockIdx", &BlockIdx),
          std::pair("blockDim", &BlockDim), std::pair("gridDim", &GridDim)})
      if (Index < 3 && Variable == Name)
        return &(*Terms)[Index];
    return nullptr;
  }
};

struct RunSettings {
  /// After this many steps no further call is followed.
  uint64_t Steps = 0;
  /// What the function's parameters are taken to be.
  Provenance Arguments = Input;
  /// A bit for each parameter that is a run-time value instead.
  uint64_t RunTimeArguments = 0;
  /// Multiplies the budgets for helpers and for loops that launch nothing.
  unsigned Effort = 1;
  Certainty Kind = Certainty::Real;
  /// Also follow the errors that a caller or an unseen callee may leave.
  bool Summarise = false;
  /// Record what a kernel does with memory.
  bool InKernel = false;
  /// The kernel's blockDim, if it is to be a constant.
  std::optional<Shape> Block;
  /// A call in another file, whose arguments the parameters take.
  const ValueSet *Call = nullptr;
  /// Fill in Run::Results.
  bool RecordResults = false;

  /// The budget that Steps stems from.
  Budget stepBudget() const {
    return InKernel ? Budget::KernelSteps : Budget::FunctionSteps;
  }
};

/// The calls of one function that were not followed.
struct SkippedCalls {
  Provenance Why;
  /// A bit for each parameter that all of them give a run-time value.
  uint64_t RunTimeArguments = 0;
};
using SkippedFunctions =
    llvm::MapVector<const clang::FunctionDecl *, SkippedCalls>;

inline void addSkipped(SkippedFunctions &All,
                       const clang::FunctionDecl *Function, SkippedCalls More) {
  All.try_emplace(Function, More).first->second.RunTimeArguments &=
      More.RunTimeArguments;
}

struct Run {
  std::vector<LaunchState> Launches;
  std::vector<ErrorOutcome> Errors;
  /// The functions whose bodies were run for a call, and those for which some
  /// call was not followed.
  llvm::SmallSetVector<const clang::FunctionDecl *, 8> Followed;
  SkippedFunctions NotFollowed;
  /// The kernels whose shared-memory limit may be set; null for an unknown one.
  llvm::SmallSetVector<const clang::FunctionDecl *, 2> OptIns;
  uint64_t Steps = 0;
  bool OverBudget = false;
  /// Why it stopped early. Errors is then empty, and launches may be missing.
  std::optional<Provenance> Aborted;

  const Term *This = nullptr;
  std::vector<const Term *> Parameters;
  std::vector<OutgoingCall> Calls;

  /// What it returns and writes through its parameters, and on what path.
  std::vector<ValueAtPath> Results;
  const Path *Returning = nullptr;
  /// The objects in which it changes nothing but those.
  std::vector<std::string> Kept;

  // The rest is filled in only for a kernel.
  Coordinates Thread;
  std::vector<Access> Accesses;
  std::vector<DeviceCall> DeviceCalls;
  /// What loops add to their variables.
  std::vector<const Term *> Strides;
  /// Whether the code that ran names gridDim on each axis.
  std::array<bool, 3> ReadsGridDim = {};
  /// It calls a device function that is defined in another file.
  bool CallsUnseenCode = false;
};

} // namespace launchlint

#endif
