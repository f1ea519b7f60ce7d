// What a kernel does with its threads and its memory.
#ifndef LAUNCHLINT_FACTS_KERNELFACTS_H
#define LAUNCHLINT_FACTS_KERNELFACTS_H

#include "Engine/FileContext.h"
#include "Facts/Cases.h"
#include "Facts/KernelBody.h"
#include "Program/Declaration.h"
#include <map>

namespace launchlint {

/// A test that keeps a thread's index in the whole grid under a bound.
struct IndexGuard {
  const Term *Index;
  const Term *Bound;
  const KernelAccess *Guarded;
};

/// All terms are in the kernel's own parameters and coordinates.
class KernelFacts {
public:
  KernelFacts(TermPool &Pool, KernelBody Body)
      : Pool(Pool), Body(std::move(Body)) {}

  const KernelBody &body() const { return Body; }
  /// Whether the GPU's pass has the access too, on the same conditions.
  bool isCertain(const KernelAccess &A) const { return Body.IsCertain(A); }
  /// Whether no code that we could not read may guard, repeat or add accesses.
  bool isWhole() const { return Body.IsWhole(); }

  /// A lower bound: the fixed __shared__ variables that the kernel reads.
  uint64_t staticSharedBytes() const;
  /// How many more it may have.
  uint64_t uncountedSharedBytes() const;

  std::vector<IndexGuard> guardsOf(unsigned Axis) const;
  /// True unless each thread is known to stay with its own element.
  bool mayStride(unsigned Axis) const;
  /// True only if a loop is known to advance by the size of the grid.
  bool hasGridStrideLoop(unsigned Axis) const;

  /// Puts a launch's sizes and arguments in the place of the kernel's symbols.
  Substitution bind(Case &C, const LaunchState &Launch) const;

private:
  bool isGlobalIndex(const Term *T, unsigned Axis) const;
  void forEachComparison(
      llvm::function_ref<void(const Term *Index, const Term *Bound,
                              const KernelAccess &)>
          Action) const;

  TermPool &Pool;
  KernelBody Body;
};

class KernelCache {
public:
  explicit KernelCache(FileContext &File) : File(File) {}

  /// With \p Block, blockDim is that constant.
  const KernelFacts &factsOf(const clang::FunctionDecl &Kernel,
                             std::optional<Shape> Block = std::nullopt);
  const std::optional<Declared<uint64_t>> &
  boundOf(const clang::FunctionDecl &Kernel);
  enum Feature : uint8_t { SharedMemory = 1, GridGroup = 2 };
  /// False only if neither the kernel nor what it calls names the feature. This
  /// is much cheaper than its facts.
  bool mayUse(const clang::FunctionDecl &Kernel, Feature Which);
  /// Those that other files may launch without seeing their bodies. \p Launched
  /// are launched here.
  std::vector<KernelSummary>
  summaries(const llvm::DenseSet<const clang::FunctionDecl *> &Launched);

private:
  const KernelSummary *importOf(const clang::FunctionDecl &Kernel) const;

  FileContext &File;
  std::map<std::pair<const clang::FunctionDecl *, std::optional<Shape>>,
           KernelFacts>
      Facts;
  std::map<const clang::FunctionDecl *, std::optional<Declared<uint64_t>>>
      Bounds;
  llvm::DenseMap<const clang::FunctionDecl *, unsigned> Features;
  llvm::DenseMap<const clang::FunctionDecl *, uint64_t> StepsByTemplate;
  DevicePass Pass{File.Context, File.Opts.PrecompiledFiles};
  const KernelFacts Unknown{File.Pool, {.Spent = Budget::KernelTemplateSteps}};
};

} // namespace launchlint

#endif
