#include "Rules/Clashes.h"

namespace launchlint {

std::optional<Draft> checkPartialWarp(Inspection &I) {
  return draftClash(
      I, ClashKind::PartialWarp,
      [&](BoundKernel &K, Teamwork &Team, const ShownClash &Found) {
        return draftPartialWarp(I, K, Team, Found, "the result is undefined");
      });
}

} // namespace launchlint
