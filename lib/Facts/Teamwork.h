// Recognises the calls in which a kernel's threads work together.
#ifndef LAUNCHLINT_FACTS_TEAMWORK_H
#define LAUNCHLINT_FACTS_TEAMWORK_H

#include "Engine/Run.h"

namespace launchlint {

/// Each such call among \p Calls, with what it does.
std::vector<std::pair<Access, Teamwork>>
teamworkIn(llvm::ArrayRef<DeviceCall> Calls);

} // namespace launchlint

#endif
