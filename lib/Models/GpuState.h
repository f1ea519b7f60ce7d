// What the runtime remembers between calls, kept as ghost variables.
#ifndef LAUNCHLINT_MODELS_GPUSTATE_H
#define LAUNCHLINT_MODELS_GPUSTATE_H

#include "Models/CallContext.h"

namespace launchlint {

enum class KernelAttribute : uint8_t {
  /// The most dynamic shared memory that a launch may ask for, or NoOptIn.
  SharedLimit,
  // These are zero until they are set.
  ClusterX,
  ClusterY,
  ClusterZ,
  AllowsLargeCluster,
};

void setAttribute(RunContext &Run, const Term *Kernel, KernelAttribute Which,
                  Value Content);
Value attributeOf(RunContext &Run, const Term *Kernel, KernelAttribute Which);

/// The GPU may be able to read the host memory that \p Pointer leads into.
void markRegistered(RunContext &Run, const Term *Pointer);
/// \p Pointer, or a lost value if it leads into such memory.
Value unlessRegistered(RunContext &Run, Value Pointer);

/// The pointer to its start.
const Term *makeBuffer(RunContext &Run, const Buffer &Made);
void markFreed(RunContext &Run, const Term *Pointer, Location At);
/// Adds the buffers that \p Argument leads into, if they may have been freed.
void listFreed(RunContext &Run, const Term *Argument, LaunchState &Into);

/// \p Holds says whether some stream is being captured from now on.
void setCapturing(RunContext &Run, Value Holds);
Value isCapturing(RunContext &Run);

void chooseDevice(RunContext &Run);
Value hasChosenDevice(RunContext &Run);

} // namespace launchlint

#endif
