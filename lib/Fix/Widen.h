// Gives 64 bits to a kernel's arithmetic.
#ifndef LAUNCHLINT_FIX_WIDEN_H
#define LAUNCHLINT_FIX_WIDEN_H

#include "Engine/Run.h"
#include "Fix/Editor.h"

namespace launchlint {

/// Widens these sums and products, and the variables that come to hold them.
/// Nothing if one of those values goes on to something else of 32 bits.
std::optional<Fix> widen(llvm::ArrayRef<NarrowStep> Steps);

} // namespace launchlint

#endif
