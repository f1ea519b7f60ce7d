// What a kernel does with its threads and its memory.
#ifndef LAUNCHLINT_FACTS_KERNELFACTS_H
#define LAUNCHLINT_FACTS_KERNELFACTS_H

#include "Engine/FileContext.h"
#include "Facts/Cases.h"
#include "Program/Declaration.h"
#include <map>

namespace launchlint {

/// A test that keeps a thread's index in the whole grid under a bound.
struct IndexGuard {
  const Term *Bound;
  clang::SourceLocation Loc;
};

/// All terms are in the kernel's own parameters and coordinates.
class KernelFacts {
public:
  /// For a kernel of which nothing is known.
  explicit KernelFacts(FileContext &File) : File(File) {}
  KernelFacts(FileContext &File, const clang::FunctionDecl &Kernel,
              std::optional<Shape> Block);

  const Run &body() const { return Body; }
  /// False if the body is missing, or if the GPU's pass may see another.
  bool isTrusted() const;

  /// A lower bound: the fixed __shared__ variables that the kernel reads.
  uint64_t staticSharedBytes() const;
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
                              clang::SourceLocation)>
          Action) const;

  FileContext &File;
  const clang::FunctionDecl *Definition = nullptr;
  Run Body;
  mutable std::optional<bool> Trusted;
};

class KernelCache {
public:
  explicit KernelCache(FileContext &File) : File(File) {}

  /// With \p Block, blockDim is that constant.
  const KernelFacts &factsOf(const clang::FunctionDecl &Kernel,
                             std::optional<Shape> Block = std::nullopt);
  const std::optional<Declared<uint64_t>> &
  boundOf(const clang::FunctionDecl &Kernel);
  /// False only if neither the kernel nor what it calls names shared memory.
  /// This is much cheaper than its facts.
  bool mayUseShared(const clang::FunctionDecl &Kernel);

private:
  FileContext &File;
  std::map<std::pair<const clang::FunctionDecl *, std::optional<Shape>>,
           KernelFacts>
      Facts;
  std::map<const clang::FunctionDecl *, std::optional<Declared<uint64_t>>>
      Bounds;
  llvm::DenseMap<const clang::FunctionDecl *, bool> UsesShared;
  llvm::DenseMap<const clang::FunctionDecl *, uint64_t> StepsByTemplate;
  const KernelFacts Unknown{File};
};

/// The __shared__ variable that holds the region, or null.
const clang::VarDecl *sharedVariableOf(const Region *Place);
bool isDynamicShared(const clang::VarDecl &Variable);
/// A lower bound on the offset of the region's last byte in its root, plus one.
const Term *endOffsetOf(TermPool &Pool, const Region *Place,
                        const clang::ASTContext &Context);

} // namespace launchlint

#endif
