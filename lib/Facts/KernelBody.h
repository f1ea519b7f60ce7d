// The accesses of a kernel, free of its syntax tree, so that they can also come
// from another file.
#ifndef LAUNCHLINT_FACTS_KERNELBODY_H
#define LAUNCHLINT_FACTS_KERNELBODY_H

#include "Engine/FileContext.h"
#include "Program/DevicePass.h"

namespace launchlint {

struct KernelAccess {
  /// The variable that it lies in, or the pointer that leads to it, or neither.
  const SharedVariable *Shared = nullptr;
  const Term *Pointer = nullptr;
  /// A lower bound on the offset of its last byte in those, plus one.
  const Term *End = nullptr;
  /// Null unless it is an element.
  const Term *Index = nullptr;
  /// The elements in its row, if the thread picks the row of a tile; else 0.
  uint64_t RowLength = 0;
  const Path *Taken = nullptr;
  bool Writes = false;
  /// Its place, with no text.
  Note At;
  /// Set for a call, which touches no memory that is known.
  Teamwork Team = {};

  Note note(std::string Text) const {
    return {At.Loc, std::move(Text), At.Elsewhere};
  }
};

struct KernelBody {
  std::vector<const Term *> Parameters;
  Coordinates Thread;
  std::vector<std::unique_ptr<SharedVariable>> Shared;
  std::vector<KernelAccess> Accesses;
  /// What loops add to their variables.
  std::vector<const Term *> Strides;
  /// It reads gridDim on the axis, or runs code that may.
  std::array<bool, 3> MayReadGridDim = {};
  uint64_t Steps = 0;
  /// The budget for want of which a part of it was not read.
  std::optional<Budget> Spent;
  bool IsBounded = false;
  /// A rough guess at how many it would like; 0 if the body is not known.
  uint32_t Registers = 0;
  // These cost much, and few launches get as far as asking.
  std::function<bool(const KernelAccess &)> IsCertain =
      [](const KernelAccess &) { return false; };
  std::function<bool()> IsWhole = [] { return false; };
  /// Whether the value is a parameter's that one test reads, and nothing else,
  /// parsed or not.
  std::function<bool(const Term *)> IsOnlyTested = [](const Term *) {
    return false;
  };
};

/// With \p Block, blockDim is that constant.
KernelBody readKernel(FileContext &File, DevicePass &Pass,
                      const clang::FunctionDecl &Kernel,
                      std::optional<Shape> Block);

KernelSummary summaryOf(const clang::FunctionDecl &Kernel,
                        const KernelBody &Body);
/// \p Told must outlive the body.
KernelBody bodyFrom(TermPool &Pool, const clang::FunctionDecl &Kernel,
                    const KernelSummary &Told);

} // namespace launchlint

#endif
