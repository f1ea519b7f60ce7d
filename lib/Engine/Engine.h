// Runs a function on symbolic values, through branches, loops and calls.
#ifndef LAUNCHLINT_ENGINE_ENGINE_H
#define LAUNCHLINT_ENGINE_ENGINE_H

#include "Engine/Run.h"

namespace launchlint {

/// A run for which \p IsDiscarded holds is spared the work on its errors.
Run runFunction(Environment &Env, const ir::Function &Function,
                const RunSettings &Settings,
                llvm::function_ref<bool(const Run &)> IsDiscarded = nullptr);

} // namespace launchlint

#endif
