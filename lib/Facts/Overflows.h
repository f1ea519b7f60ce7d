// Finds the offsets that a kernel forms in 32 bits, and that can be larger.
#ifndef LAUNCHLINT_FACTS_OVERFLOWS_H
#define LAUNCHLINT_FACTS_OVERFLOWS_H

#include "Facts/BoundKernel.h"

namespace launchlint {

struct Overflow {
  /// In the kernel's own symbols: a sum, a product, a conversion or a
  /// parameter.
  const Term *Narrow;
  /// What it would be with more bits. With no witness, it is a number from
  /// memory times a stride.
  int64_t Meant = 0;
  std::optional<Witness> Shown;
  const BoundAccess *Access;
  /// What the buffers of the witness take.
  std::optional<int64_t> Bytes;
};

/// One for each place. The first has the least inputs. \p K must be wide.
std::vector<Overflow> overflowsIn(BoundKernel &K);

} // namespace launchlint

#endif
