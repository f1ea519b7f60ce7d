// What is known of each launch, as plain data.
#ifndef LAUNCHLINT_LAUNCH_H
#define LAUNCHLINT_LAUNCH_H

#include "launchlint/Finding.h"
#include "launchlint/Resources.h"
#include <array>

namespace launchlint {

/// One size of a launch, as far as it is known.
struct Extent {
  std::optional<uint64_t> Exact;
  /// The value, or a formula such as "(n + 255) / 256", with its range if any.
  std::string Text;

  auto fields() { return std::tie(Exact, Text); }
};

/// One set of values with which a launch can be reached.
struct Configuration {
  std::string Kernel;
  std::array<Extent, 3> Grid;
  std::array<Extent, 3> Block;
  Extent DynamicShared;
  uint64_t StaticShared = 0;
  /// From __launch_bounds__, or 0.
  uint64_t MaxThreads = 0;
  bool GridStride = false;
  std::vector<KernelResources> Resources;

  /// Whether the two differ at most in their grids.
  bool isLike(const Configuration &Other) const {
    const auto KeyOf = [](const Configuration &C) {
      return std::tie(C.Kernel, C.Block[0].Text, C.Block[1].Text,
                      C.Block[2].Text, C.DynamicShared.Text);
    };
    return KeyOf(*this) == KeyOf(Other);
  }
  auto fields() {
    return std::tie(Kernel, Grid, Block, DynamicShared, StaticShared,
                    MaxThreads, GridStride, Resources);
  }
};

/// A launch lists no more configurations than this.
constexpr size_t MostConfigurations = 12;

/// The values of an input with which one size of a launch is legal.
struct InputLimit {
  /// The entry point.
  std::string Function;
  /// A parameter, what is read through one, or a formula of several.
  std::string Input;
  uint64_t Least = 0;
  /// Nothing if only its type bounds it.
  std::optional<uint64_t> Most;
  /// Such as "grid.y".
  std::string Size;
  /// The tests that choose the branch on which it holds.
  std::vector<std::string> When;
  /// For a contract that is no range: the test that the inputs must pass.
  std::string Requires;
  /// The name that Python calls the entry point by, or "".
  std::string BoundAs;

  auto fields() {
    return std::tie(Function, Input, Least, Most, Size, When, Requires,
                    BoundAs);
  }
};

/// Why a check has neither a finding for a launch nor knows it to be fine.
struct CheckDoubt {
  std::string Check;
  Doubt Why;

  auto fields() { return std::tie(Check, Why); }
};

/// How far a kernel is known to agree with its launch, in the order in which
/// one overrules another.
enum class KernelVerdict : uint8_t { Unasked, Proved, Unread, InPart, Fault };

struct KernelJudgement {
  static constexpr size_t MostReasons = 4;

  KernelVerdict Is = KernelVerdict::Unasked;
  /// Why it is not proved.
  std::vector<Remark> Open;

  /// Takes in that on other values of the same launch.
  void add(KernelJudgement Other) {
    const bool IsMixed = std::min(Is, Other.Is) == KernelVerdict::Proved &&
                         std::max(Is, Other.Is) == KernelVerdict::Unread;
    Is = IsMixed ? KernelVerdict::InPart : std::max(Is, Other.Is);
    for (Remark &Why : Other.Open)
      if (Open.size() < MostReasons &&
          llvm::none_of(
              Open, [&](const Remark &Each) { return Each.Text == Why.Text; }))
        Open.push_back(std::move(Why));
  }
  auto fields() { return std::tie(Is, Open); }
};

struct LaunchRecord {
  /// The launch, or the call that gives a kernel to a generic wrapper.
  Place At;
  /// Tells apart the launches of one macro's use, or of one such call.
  unsigned Index = 0;
  /// Why it was not analysed at all, if it was not.
  Doubt Obstacle;
  /// The launch itself, and the place just past it; not set with an obstacle.
  Place Begin, End;
  /// Where a NOLINT counts.
  std::vector<Place> CommentPlaces;
  std::string Function;
  /// Every path that was followed gives the block a known size.
  bool BlockKnown = false;
  /// Where its error is read, if one run has seen that.
  Place CheckedAt;
  std::string CheckedIn;
  /// Some run leaves its error to callers, or to functions that it skipped.
  bool LeavesError = false;
  Verdict ErrorVerdict = Verdict::Fine;
  Doubt ErrorDoubt;
  /// Of the checks that are on, but for the one on its error.
  std::vector<CheckDoubt> Doubts;
  /// The first of those that no comment silences.
  Doubt SizesDoubt;
  KernelJudgement Kernel;
  /// It stands in a header's template, and its file makes no instance of it.
  bool AwaitsInstance = false;
  /// The user has switched the check of its error off.
  bool IgnoresError = false;
  /// It was seen under guessed macros.
  bool IsGuessed = false;
  /// A function on the way to it takes tensors; its launch names a stream.
  bool ServesTensors = false, HasStream = false;
  /// The files that define its kernels.
  std::vector<std::string> KernelFiles;
  std::vector<Configuration> Configurations;
  /// Capabilities; none for NVIDIA's assumed target, and FirstAmd for AMD's.
  std::vector<unsigned> Targets;
  std::vector<InputLimit> Limits;

  auto fields() {
    return std::tie(At, Index, Obstacle, Begin, End, CommentPlaces, Function,
                    BlockKnown, CheckedAt, CheckedIn, LeavesError, ErrorVerdict,
                    ErrorDoubt, Doubts, SizesDoubt, Kernel, AwaitsInstance,
                    IgnoresError, ServesTensors, HasStream, KernelFiles,
                    Configurations, Targets, Limits);
  }
};

} // namespace launchlint

#endif
