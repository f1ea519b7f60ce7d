// Which memory only the host can read.
#ifndef LAUNCHLINT_FACTS_HOSTMEMORY_H
#define LAUNCHLINT_FACTS_HOSTMEMORY_H

#include "Engine/State.h"
#include "launchlint/Finding.h"

namespace launchlint {

/// What kind of host memory the region is in, with its place, or no text.
Remark hostMemoryOf(const Region *Place);

/// False if no case of the value, nor of its members, can point there.
bool mayPointToHost(const Term *T, unsigned Depth = 0);

} // namespace launchlint

#endif
