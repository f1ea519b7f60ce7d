// What one run of a kernel does with memory.
#ifndef LAUNCHLINT_FACTS_KERNELBODY_H
#define LAUNCHLINT_FACTS_KERNELBODY_H

#include "Facts/Collectives.h"

namespace launchlint {

struct KernelAccess {
  /// The variable that it lies in, or the pointer that leads to it, or neither.
  const ir::Variable *Named = nullptr;
  const Term *Pointer = nullptr;
  /// That variable, if it is __shared__.
  const ir::Variable *Shared = nullptr;
  /// In bytes from the start of those.
  const Term *Offset = nullptr;
  /// None for a call, which may access any of it.
  TypeRef Type;
  /// It is written as `name[Index]`.
  bool IsElement = false;
  /// Null unless it is an element.
  const Term *Index = nullptr;
  /// The elements in its row, if the thread picks the row of a tile; else 0.
  uint64_t RowLength = 0;
  const Path *Taken = nullptr;
  bool Writes = false;
  Location At;
  const CallStep *Stack = nullptr;
  Act Is = Act::Memory;
  /// As in an Access.
  const Term *Content = nullptr;
  /// The GPU's pass has it too, on the same conditions.
  bool IsCertain = false;
  /// Set for a call, which touches no memory that is known.
  Collective Team = {};

  /// Of the variable or the pointer.
  std::string name() const {
    // A reference is known as the address of its name.
    return Pointer ? llvm::StringRef(describe(Pointer)).ltrim('&').str()
                   : Named->Name.str();
  }
  Remark note(std::string Text) const { return {At.place(), std::move(Text)}; }
  /// That note, after one for each call that leads there from the kernel.
  std::vector<Remark> notes(std::string Text) const;
};

struct KernelBody {
  const ir::Function *Kernel = nullptr;
  std::vector<const Term *> Parameters;
  Coordinates Thread;
  llvm::SmallSetVector<const ir::Variable *, 4> Shared;
  std::vector<KernelAccess> Accesses;
  /// What loops add to their variables.
  std::vector<const Term *> Strides;
  llvm::DenseMap<const Term *, ClosedLoop> Loops{};
  llvm::DenseMap<const Term *, llvm::SmallVector<NarrowStep, 1>> NarrowSteps{};
  /// Why it may make more accesses than those; no text if it makes none.
  Remark Gap;
  /// The budget for want of which a part of it was not read.
  std::optional<Budget> Spent;
  /// A rough guess at how many it would like; 0 if the body is not known.
  uint32_t Registers = 0;
  /// No code that we could not read may guard, repeat or add accesses.
  bool IsWhole = false;
  bool HasUnparsed = false;
  /// No code that was not read can hold a barrier, unless a step says so.
  bool ShowsBarriers = true;

  /// Whether the value is a parameter's that one test reads, and nothing else,
  /// parsed or not.
  bool isOnlyTested(const Term *T) const;
};

/// 0 if it is dynamic, or if its size is not known.
inline uint64_t bytesOf(const ir::Variable &Shared) {
  return Shared.has(ir::Variable::SizeVaries) ? 0 : Shared.Type->Bytes;
}

/// In bytes from the start of its root.
const Term *offsetOf(TermPool &Pool, const Region &Place);

/// With \p Block, blockDim is that constant.
KernelBody readKernel(Environment &Env, const ir::Function &Kernel,
                      std::optional<Shape> Block,
                      const GivenThread *Given = nullptr);

} // namespace launchlint

#endif
