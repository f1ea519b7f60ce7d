// What two checks ask of a dispatch with no arm for some value.
#ifndef LAUNCHLINT_RULES_DISPATCHGAP_H
#define LAUNCHLINT_RULES_DISPATCHGAP_H

#include "Rules/Rule.h"

namespace launchlint {

/// For the dispatch that starts with this launch. The value is one that the
/// code spells out if it \p IsSpelled, and else an input.
std::optional<Draft> findDispatchGap(Inspection &I, bool IsSpelled);

} // namespace launchlint

#endif
