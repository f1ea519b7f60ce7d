// The source files that some code may call into, by their text alone.
#ifndef LAUNCHLINT_DRIVER_CALLEDFILES_H
#define LAUNCHLINT_DRIVER_CALLEDFILES_H

#include "Workspace/Related.h"

namespace launchlint {

/// \p Callers, and the files with a function that they may call, however
/// indirectly. In those, only what may be called leads further.
std::set<std::string> withCalledFiles(SourceTree &Tree, RelatedFiles &Related,
                                      const std::set<std::string> &Callers);

} // namespace launchlint

#endif
