// Finds the choices between launches that some value passes by in silence.
#ifndef LAUNCHLINT_ENGINE_DISPATCHES_H
#define LAUNCHLINT_ENGINE_DISPATCHES_H

#include "IR/Module.h"

namespace launchlint {

/// A `switch`, or a chain of `if` on one variable, with a launch in several
/// arms and no code for a value that matches none.
struct Dispatch {
  /// The edge that such a value takes.
  uint32_t From, To;
  ir::ValueId Selector;
  llvm::SmallVector<int64_t> Labels;
  const ir::Site *First = nullptr;
};

std::vector<Dispatch> dispatchesIn(const ir::Function &Function);

} // namespace launchlint

#endif
