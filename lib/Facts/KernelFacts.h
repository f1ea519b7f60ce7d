// What a kernel does with its threads and its memory.
#ifndef LAUNCHLINT_FACTS_KERNELFACTS_H
#define LAUNCHLINT_FACTS_KERNELFACTS_H

#include "Engine/Environment.h"
#include "Facts/Cases.h"
#include "Facts/KernelBody.h"
#include <map>

namespace launchlint {

/// All terms are in the kernel's own parameters and coordinates.
class KernelFacts {
public:
  KernelFacts(TermPool &Pool, KernelBody Body)
      : Pool(Pool), Body(std::move(Body)) {}

  const KernelBody &body() const { return Body; }
  bool isWhole() const { return Body.IsWhole; }

  /// A lower bound: the fixed __shared__ variables that the kernel reads.
  uint64_t staticSharedBytes() const;
  /// How many more it may have.
  uint64_t uncountedSharedBytes() const;

  /// True only if a loop is known to advance by the size of the grid.
  bool hasGridStrideLoop(unsigned Axis) const;

  /// Puts a launch's sizes and arguments in the place of the kernel's symbols.
  /// \p Settle gives a term of the launch as it is in the case at hand.
  Substitution bind(std::function<const Term *(const Term *)> Settle,
                    const LaunchState &Launch) const;

private:
  TermPool &Pool;
  KernelBody Body;
};

class KernelCache {
public:
  explicit KernelCache(Environment &Env) : Env(Env) {}

  /// With \p Block, blockDim is that constant.
  const KernelFacts &factsOf(const ir::Function &Kernel,
                             std::optional<Shape> Block = std::nullopt);

private:
  Environment &Env;
  std::map<std::pair<const ir::Function *, std::optional<Shape>>, KernelFacts>
      Facts;
};

} // namespace launchlint

#endif
