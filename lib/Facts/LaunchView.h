// What a rule may know of one launch state. Nothing here changes the facts.
#ifndef LAUNCHLINT_FACTS_LAUNCHVIEW_H
#define LAUNCHLINT_FACTS_LAUNCHVIEW_H

#include "Facts/ErrorFlow.h"
#include "Facts/KernelFacts.h"
#include "Facts/Origin.h"
#include "Platform/Shapes.h"
#include <variant>

namespace launchlint {

class Agreement;
struct FileFacts;
class Teamwork;

class LaunchView {
public:
  LaunchView(FileFacts &Known, const LaunchState &Launch);

  const Options &options() const;
  const ir::Platform &platform() const { return Site.In->Owner->Platform; }
  /// Oldest first, and never empty.
  llvm::ArrayRef<Target> targets() const;
  /// Those, and the newer GPUs that the build also suits.
  llvm::ArrayRef<Target> runsOn() const;
  /// The widest warp among the targets.
  unsigned lanes() const;
  /// The target with the tightest limits on a launch's shape.
  const Target &oldestTarget() const { return targets().front(); }
  /// The term for what the GPU reports, such as "maxGridSize[0]".
  const Term *deviceProperty(llvm::StringRef Name) const;

  // These answer for the current case.

  /// Null if it is not known.
  const ir::Function *kernel();
  /// Only for a known kernel. With \p Block, blockDim is that constant.
  const KernelFacts &body(std::optional<Shape> Block = std::nullopt);
  /// Only for a known kernel. The budget that it has used up, if it has.
  std::variant<Agreement *, Budget> agreement(bool IsWide);
  Teamwork &teamwork(Agreement &Judged);
  /// Those of the dispatch that starts with this launch, in any real run.
  std::vector<const DispatchMiss *> misses(bool OnlyOfEntries) const;
  /// All that the same run reaches, this one among them.
  llvm::ArrayRef<LaunchState> statesOfRun() const;
  /// Empty if the kernel is not known.
  const ir::KernelTraits &traits();
  /// From __launch_bounds__.
  std::optional<ir::Declared<uint64_t>> bound();
  /// Much cheaper than its body.
  bool mayUseShared() { return traits().MayUseShared; }
  /// A lower bound.
  uint64_t staticSharedBytes();
  /// Whether the kernel may have some, and was not read.
  bool lacksStaticShared();
  uint64_t uncountedSharedBytes();
  /// Whether some function outside this run may have opted the kernel in.
  bool mayBeOptedInElsewhere();
  /// Set if a file that could not be analysed names the kernel.
  Doubt doubtAboutOptIn();
  /// The least block that the code spells out; unknown axes count as 1.
  Shape leastBlock();
  /// Whether no case of the block can have more threads than \p Limit.
  bool blockFits(uint64_t Limit);
  bool blockMayBecomeKnown() {
    return llvm::all_of(Launch.Block,
                        [&](Value Size) { return C.mayBecomeKnown(Size); });
  }
  /// The most threads that the target and the kernel allow.
  uint64_t mostThreads();

  llvm::SmallVector<Value, 4> kernelAndBlock() const {
    return {Launch.Kernel, Launch.Block[0], Launch.Block[1], Launch.Block[2]};
  }
  /// The condition that \p T, in 64 bits, is greater than \p Number.
  const Term *exceeds(const Term *T, uint64_t Number);
  /// What became of the launch's error in each run that reached it.
  llvm::ArrayRef<RootedError> errors() const;
  const ErrorJudgement &judgeError(bool AsksCallers);
  bool hasUnguardedCaller(const ir::Function &Entry);

  const LaunchState &Launch;
  const ir::Site &Site;
  TermPool &Pool;
  Case C;

private:
  bool mayUseStaticShared();

  FileFacts &Known;
};

/// The calls on the stack that lead from one of the module's files into
/// another, innermost first.
llvm::SmallVector<const CallStep *, 2>
callsAcrossFiles(const LaunchState &Launch);

} // namespace launchlint

#endif
