// What the interpreter learns from running one function and all that it calls.
#ifndef LAUNCHLINT_ENGINE_RUN_H
#define LAUNCHLINT_ENGINE_RUN_H

#include "Engine/Buffers.h"
#include "Engine/Environment.h"
#include "launchlint/Target.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace launchlint {

class Route;

/// One active call. The function that a run starts from has no caller.
struct CallStep {
  const CallStep *Caller;
  const ir::Function *Function;
  /// Where the caller calls it.
  Location Loc;
  /// Null for a destructor or a callback.
  const ir::Instruction *Code = nullptr;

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

/// Whether a launch state is held against its kernel.
enum class Turn : uint8_t {
  Examined,
  /// An earlier one has the same values.
  Repeated,
  /// Its run comes to the launch with too many others, before and after.
  PassedOver,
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
  /// The calls into other files that were not followed, with what they may test
  /// or change.
  std::vector<
      std::pair<const ir::Function *, llvm::SmallVector<const Term *, 4>>>
      Unfollowed;
  /// By the pointer or the accessor that leads to its start.
  llvm::DenseMap<const Term *, Buffer> Buffers;
  TensorShapes Tensors;
  /// The widened numbers and the pointers that launches are given.
  std::set<std::pair<const Term *, const ir::Site *>> Launched;
  /// The calls inside which some launch has a stream of its own.
  llvm::SmallPtrSet<const CallStep *, 4> WithStreams;
};

/// The values and the path with which a run reaches a launch, once.
struct LaunchState {
  const ir::Site *Site = nullptr;
  const ir::Instruction *Code = nullptr;
  const CallStep *Stack = nullptr;
  const Path *Taken = nullptr;
  Certainty Kind = Certainty::Real;
  std::shared_ptr<const RunLog> Log;
  /// How many of the log's unfollowed calls came before it.
  size_t EarlierCalls = 0;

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
  /// The buffers among them that may be gone, each with whether it is.
  llvm::SmallVector<std::pair<const Term *, Value>, 0> Freed;
  Turn Against = Turn::Examined;

  std::array<Value, 7> sizes() const {
    return {Grid[0],  Grid[1],  Grid[2],    Block[0],
            Block[1], Block[2], SharedBytes};
  }
};

/// What became of the error of one launch, or of a call that may leave one.
struct ErrorOutcome {
  /// Null for a call, and for an error that was waiting when the run began.
  const ir::Site *Site = nullptr;
  /// The function that left it, if that was not run.
  const ir::Function *Callee = nullptr;
  const CallStep *Stack = nullptr;
  UnreadPaths Unread;
  /// The paths on which the program ends with success before it is read.
  UnreadPaths UnreadAtExit;
  Location ExitAt;
  /// No run has made the launch, and Unread comes from the text after it.
  bool IsFromText = false;
  /// It is not, or no longer, the last error of the callers' thread.
  bool IsBeyondCallers = false;
  /// The last place that read it.
  Location ReadAt;
  const ir::Function *ReadIn = nullptr;
  /// Where the outermost function does something that reads it, or may.
  llvm::SmallVector<Location, 2> Attempts;
  /// A call that took and cleared it, if nothing used the result.
  Location TakenAt;
  /// Whether that call only overwrites it with its own status.
  bool IsOverwritten = false;
  /// A sync or copy after it, whose result is used.
  const ir::Instruction *CheckedSync = nullptr;
};

/// Unknowns, each with the kinds of Spelled values by which it can make a
/// launch go wrong. Those with none only steer the way there.
using Inputs = llvm::MapVector<const Term *, uint8_t>;

/// What a step of a kernel is to the other threads of its block.
enum class Act : uint8_t {
  Memory,
  Atomic,
  /// A library is given the memory, and may do anything with it.
  Presumed,
  /// All threads use it for a block-wide primitive.
  Storage,
  Barrier,
  PossibleBarrier,
  /// A thread takes a value from another of its warp.
  Shuffle,
  /// These two enclose the round of a closed loop.
  LoopStart,
  LoopEnd,
  /// A place where a barrier could be written.
  Gap,
};

/// A read or write by a kernel, or another step that has no Place.
struct Access {
  const Region *Place = nullptr;
  const Path *Taken = nullptr;
  Location Loc = {};
  bool Writes = false;
  const CallStep *Stack = nullptr;
  /// None if a library is given the whole variable.
  TypeRef Type = {};
  Act Is = Act::Memory;
  /// What is written; a loop's round; a gap's number; or a shuffle's result,
  /// whose members are the value that is given, the rank of the thread that it
  /// is taken from, and the mask.
  const Term *Content = nullptr;
};

/// A kernel's loop that was run once, for a round whose number is a symbol.
struct ClosedLoop {
  /// The condition on which another round follows that one.
  const Term *Continues;
  /// For the accesses from this one on, the symbol is the loop's last round.
  size_t FirstAccessAfter;
};

/// An instruction that computes a number in 32 bits.
struct NarrowStep {
  const ir::Instruction *Code;
  const ir::Function *In;
};

/// A `switch` or a chain of `if` that launches in its arms, left by none.
struct DispatchMiss {
  /// The launch in its first arm.
  const ir::Site *First;
  Value Selector;
  llvm::SmallVector<int64_t> Labels;
  const Path *Taken;
  const CallStep *Stack;
  Location At;
};

/// A call by a kernel, whether it was followed or not.
struct DeviceCall {
  const ir::Function *Callee;
  llvm::SmallVector<const Term *, 2> Arguments;
  /// Its place and its path; the region is null.
  Access Made;
};

/// The built-in variables of a kernel.
struct Coordinates {
  std::array<const Term *, 3> ThreadIdx = {}, BlockIdx = {}, BlockDim = {},
                              GridDim = {};
};

/// Makes a kernel's run that of one thread, in the symbols of an earlier run.
struct GivenThread {
  llvm::ArrayRef<const Term *> Parameters;
  Coordinates Thread;
  /// The constant for a symbol, or the symbol itself.
  llvm::function_ref<const Term *(const Term *)> Settle;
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
  /// Also follow an error that is waiting when the function is called.
  bool StartsWithError = false;
  /// Record what a kernel does with memory.
  bool InKernel = false;
  /// The kernel's blockDim, if it is to be a constant.
  std::optional<Shape> Block;
  const GivenThread *Given = nullptr;
  /// Set for a caller of the functions that launch.
  const Route *Towards = nullptr;
  /// Only what matters to the route is run.
  bool IsSliced = false;
  /// It is to show what a caller rules out, and not only what it spells out.
  bool SeeksGuards = false;
  /// Whether it is asked where the launches' errors go.
  bool FollowsErrors = true;
  /// Nothing on the route is sliced or passed over.
  bool IsInFull = false;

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
using SkippedFunctions = llvm::MapVector<const ir::Function *, SkippedCalls>;

inline void addSkipped(SkippedFunctions &All, const ir::Function *Function,
                       SkippedCalls More) {
  All.try_emplace(Function, More).first->second.RunTimeArguments &=
      More.RunTimeArguments;
}

/// A way from a test into code that fails.
struct Refusal {
  Location At;
  const Path *Taken;
  /// The test had no other way to go.
  bool IsCertain;
};

/// A count that is converted to a type too narrow for it.
struct Truncation {
  Location At;
  const Path *Taken;
  int64_t Before, After;
  /// How many launch states came before it.
  size_t EarlierLaunches;
};

struct Run {
  std::vector<LaunchState> Launches;
  std::vector<ErrorOutcome> Errors;
  std::vector<DispatchMiss> Misses;
  /// The functions whose bodies were run for a call, and those for which some
  /// call was not followed.
  llvm::SmallSetVector<const ir::Function *, 8> Followed;
  SkippedFunctions NotFollowed;
  /// The kernels whose shared-memory limit may be set; null for an unknown one.
  llvm::SmallSetVector<const ir::Function *, 2> OptIns;
  uint64_t Steps = 0;
  bool OverBudget = false;
  /// Some loop was widened for want of steps, which forgets its errors.
  bool HasCutLoops = false;
  /// A loop that launches was not run round by round to its end.
  bool SkipsLaunchingRounds = false;
  /// Why it stopped early. Errors is then empty, and launches may be missing.
  std::optional<Provenance> Aborted;

  const Term *This = nullptr;
  std::vector<const Term *> Parameters;
  std::shared_ptr<const RunLog> Log;
  /// The functions of the route whose own runs stand for some call, and the
  /// unknowns that those calls hand them.
  llvm::SmallSetVector<const ir::Function *, 4> Relayed;
  Inputs PassedOn;

  /// The way to its end, if it has one.
  std::optional<const Path *> Returned;
  // These two only for a trial.
  std::vector<Refusal> Refusals;
  std::vector<Truncation> Truncations;

  // The rest is filled in only for a kernel.
  Coordinates Thread;
  std::vector<Access> Accesses;
  std::vector<DeviceCall> DeviceCalls;
  /// What loops add to their variables.
  std::vector<const Term *> Strides;
  /// By the symbol for the round.
  llvm::DenseMap<const Term *, ClosedLoop> Loops;
  /// By the number that they give.
  llvm::DenseMap<const Term *, llvm::SmallVector<NarrowStep, 1>> NarrowSteps;
  /// A library's function that is handed a pointer, and has no model.
  const ir::Function *GivenMemory = nullptr;
  /// It calls a device function that is defined in another file.
  bool CallsUnseenCode = false;
};

} // namespace launchlint

#endif
