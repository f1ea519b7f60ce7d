// The part of a caller that can matter to the launches below it. A caller is
// mostly other work, and to run all of it for each file would take too long.
#ifndef LAUNCHLINT_ENGINE_SLICE_H
#define LAUNCHLINT_ENGINE_SLICE_H

#include "Engine/Run.h"
#include "llvm/ADT/BitVector.h"

namespace launchlint {

struct Slice {
  /// For each instruction.
  llvm::BitVector IsNeeded;
  /// For each call: it gives data, so it need not be followed.
  llvm::BitVector OnlyLooksUp;
  /// For each block, the first from there on with something needed; NoBlock if
  /// every way fails before one.
  std::vector<uint32_t> Onward;
  /// For each loop: its counter reaches nothing else that is needed.
  llvm::BitVector OnlyCounts;
};

/// The calls of the route, what decides their inputs and whether they are made,
/// and the guards on those values. Nothing if it all has to be run.
std::optional<Slice> sliceOf(Environment &Env, const ir::Function &Body,
                             const RunSettings &Settings);

} // namespace launchlint

#endif
