// Reads the targets that a build's own files spell out, without running them.
#ifndef LAUNCHLINT_COMMAND_BUILDFILES_H
#define LAUNCHLINT_COMMAND_BUILDFILES_H

#include "Command/CompileCommand.h"

namespace launchlint {

/// Of the result, only the targets and SuitsNewer are set. A target that the
/// file gives only under a condition never brings a lower limit with it.
/// \p Name is the file's name, which tells its language.
CompileFlags targetsSpelledIn(llvm::StringRef Name, llvm::StringRef Text);

/// Those of the nearest build file that has any, from \p Folder up to \p Root.
CompileFlags targetsOfBuild(llvm::StringRef Folder, llvm::StringRef Root);

} // namespace launchlint

#endif
