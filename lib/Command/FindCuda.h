// CMake's FindCUDA module runs nvcc from scripts, so the compile database has
// none of its commands.
#ifndef LAUNCHLINT_COMMAND_FINDCUDA_H
#define LAUNCHLINT_COMMAND_FINDCUDA_H

#include "Command/Database.h"

namespace launchlint {

/// Adds the commands that the scripts in a build folder spell out.
void addFindCudaCommands(llvm::StringRef BuildFolder, Database &Into);

} // namespace launchlint

#endif
