// Recognises the calls in which a kernel's threads work together.
#ifndef LAUNCHLINT_FACTS_COLLECTIVES_H
#define LAUNCHLINT_FACTS_COLLECTIVES_H

#include "Engine/Run.h"

namespace launchlint {

struct Collective {
  bool WaitsForGrid = false;
  /// The name of a block-wide primitive, or "", and the block it is built for.
  std::string Primitive;
  uint64_t X = 0, Y = 0, Z = 0;
  /// It is right for a smaller block too, or for each row of a block.
  bool TakesFewer = false, TakesRows = false;
};

/// Each such call among \p Calls, with what it does.
std::vector<std::pair<Access, Collective>>
collectivesIn(llvm::ArrayRef<DeviceCall> Calls);

} // namespace launchlint

#endif
