// Makes the compile commands that clangd finds fit for CUDA.
#ifndef LAUNCHLINT_CLANGD_COMMANDS_H
#define LAUNCHLINT_CLANGD_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace launchlint {

/// The text of a compile database, with nvcc's entries in Clang's spelling.
std::string translateDatabase(llvm::StringRef Text);

/// \p Command with what a CUDA file needs put before its own flags, which thus
/// have the last word. The file is the last word of \p Command.
std::vector<std::string> completeCommand(llvm::ArrayRef<const char *> Command,
                                         llvm::StringRef Directory);

} // namespace launchlint

#endif
