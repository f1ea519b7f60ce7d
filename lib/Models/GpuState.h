// What the runtime remembers between calls, kept as ghost variables.
#ifndef LAUNCHLINT_MODELS_GPUSTATE_H
#define LAUNCHLINT_MODELS_GPUSTATE_H

#include "Models/CallContext.h"

namespace launchlint {

/// Sets the most dynamic shared memory that a launch of the kernel may ask for.
void optIn(RunContext &Run, const Term *Kernel, Value Bytes);
/// NoOptIn until it is set.
Value sharedLimitOf(RunContext &Run, const Term *Kernel);

/// The GPU may be able to read the host memory that \p Pointer leads into.
void markRegistered(RunContext &Run, const Term *Pointer);
/// \p Pointer, or a lost value if it leads into such memory.
Value unlessRegistered(RunContext &Run, Value Pointer);

} // namespace launchlint

#endif
