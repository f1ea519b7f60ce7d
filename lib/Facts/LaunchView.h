// What a rule may know of one launch state. Nothing here changes the facts.
#ifndef LAUNCHLINT_FACTS_LAUNCHVIEW_H
#define LAUNCHLINT_FACTS_LAUNCHVIEW_H

#include "Facts/Explorer.h"
#include "Facts/KernelFacts.h"
#include "Facts/Origin.h"
#include "Platform/Shapes.h"
#include "Program/Syntax.h"
#include "Program/Types.h"

namespace launchlint {

struct FileFacts;

class LaunchView {
public:
  LaunchView(FileFacts &Known, const LaunchState &Launch);

  const Options &options() const;
  const clang::ASTContext &context() const;
  const Syntax &syntax() const;
  /// The file is linted again if another defines this function or constant.
  void askOtherFilesFor(llvm::StringRef Name);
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
  bool asksAboutPageableMemory() const;
  const Program &functions() const;

  // These answer for the current case.

  /// Null if it is not known.
  const clang::FunctionDecl *kernel();
  /// Only for a known kernel. With \p Block, blockDim is that constant.
  const KernelFacts &body(std::optional<Shape> Block = std::nullopt);
  /// From __launch_bounds__.
  std::optional<Declared<uint64_t>> bound();
  /// Only for a known kernel; much cheaper than its body.
  bool mayUseShared();
  bool mayUseGridGroup();
  /// A lower bound.
  uint64_t staticSharedBytes();
  uint64_t uncountedSharedBytes();
  /// Whether some function outside this run may have opted the kernel in.
  bool mayBeOptedInElsewhere();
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
  /// The calls on the stack that lead into another file, innermost first.
  llvm::SmallVector<const CallStep *, 2> callsAcrossFiles() const;

  const LaunchState &Launch;
  const LaunchSite &Site;
  TermPool &Pool;
  Case C;

private:
  FileFacts &Known;
};

} // namespace launchlint

#endif
