// Reads the targets, macros and include folders that a build's own files spell
// out, without running them.
#ifndef LAUNCHLINT_COMMAND_BUILDFILES_H
#define LAUNCHLINT_COMMAND_BUILDFILES_H

#include "Command/CompileCommand.h"
#include <map>

namespace launchlint {

/// Of the result, only the targets and SuitsNewer are set. A target that the
/// file gives only under a condition never brings a lower limit with it.
/// \p Name is the file's name, which tells its language.
CompileFlags targetsSpelledIn(llvm::StringRef Name, llvm::StringRef Text);

/// The replacement of each macro, by its name.
using MacroTexts = std::map<std::string, std::string>;

/// Only those that the file gives one value, which is a word or a number.
MacroTexts macrosSpelledIn(llvm::StringRef Name, llvm::StringRef Text);

struct SpelledBuild {
  CompileFlags Targets;
  MacroTexts Macros;
  /// The include folders, nearest build file first. Some may not exist.
  std::vector<std::string> Folders;
};

/// Reads the build files from \p Folder up to \p Root; the nearest prevails.
SpelledBuild buildAround(llvm::StringRef Folder, llvm::StringRef Root,
                         FileReader Read = readTextFile);

/// Whether buildAround reads files of this name.
bool isBuildFile(llvm::StringRef Path);

/// Turns \p Flags, which a build made from the files of \p Now, into those that
/// it would have made from the files of \p Then, as far as the files spell it.
void rewindFlags(CompileFlags &Flags, const SpelledBuild &Now,
                 const SpelledBuild &Then);

} // namespace launchlint

#endif
