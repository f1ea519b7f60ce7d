// What one run of a kernel does with memory.
#ifndef LAUNCHLINT_FACTS_KERNELBODY_H
#define LAUNCHLINT_FACTS_KERNELBODY_H

#include "Facts/Collectives.h"

namespace launchlint {

struct KernelAccess {
  /// The __shared__ variable that it lies in, or the pointer that leads to it,
  /// or neither.
  const ir::Variable *Shared = nullptr;
  const Term *Pointer = nullptr;
  /// A lower bound on the offset of its last byte in those, plus one.
  const Term *End = nullptr;
  /// Null unless it is an element.
  const Term *Index = nullptr;
  /// The elements in its row, if the thread picks the row of a tile; else 0.
  uint64_t RowLength = 0;
  const Path *Taken = nullptr;
  bool Writes = false;
  Location At;
  /// The GPU's pass has it too, on the same conditions.
  bool IsCertain = false;
  /// Set for a call, which touches no memory that is known.
  Collective Team = {};

  Remark note(std::string Text) const { return {At.place(), std::move(Text)}; }
};

struct KernelBody {
  const ir::Function *Kernel = nullptr;
  std::vector<const Term *> Parameters;
  Coordinates Thread;
  llvm::SmallSetVector<const ir::Variable *, 4> Shared;
  std::vector<KernelAccess> Accesses;
  /// What loops add to their variables.
  std::vector<const Term *> Strides;
  /// It reads gridDim on the axis, or runs code that may.
  std::array<bool, 3> MayReadGridDim = {};
  /// The budget for want of which a part of it was not read.
  std::optional<Budget> Spent;
  /// A rough guess at how many it would like; 0 if the body is not known.
  uint32_t Registers = 0;
  /// No code that we could not read may guard, repeat or add accesses.
  bool IsWhole = false;

  /// Whether the value is a parameter's that one test reads, and nothing else,
  /// parsed or not.
  bool isOnlyTested(const Term *T) const;
};

/// 0 if it is dynamic, or if its size is not known.
inline uint64_t bytesOf(const ir::Variable &Shared) {
  return Shared.has(ir::Variable::SizeVaries) ? 0 : Shared.Type->Bytes;
}

/// With \p Block, blockDim is that constant.
KernelBody readKernel(Environment &Env, const ir::Function &Kernel,
                      std::optional<Shape> Block);

} // namespace launchlint

#endif
