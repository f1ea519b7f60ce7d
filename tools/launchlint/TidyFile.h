// Adds to the text of a .clang-tidy, and keeps every line that it has.
#ifndef LAUNCHLINT_TOOLS_TIDYFILE_H
#define LAUNCHLINT_TOOLS_TIDYFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace launchlint {

using TidyOption = std::pair<std::string, std::string>;

/// \p Text with our default checks and those of \p Options that it lacks. An
/// error means that its layout is one that we cannot add to safely.
llvm::Expected<std::string> extendTidyFile(llvm::StringRef Text,
                                           llvm::ArrayRef<TidyOption> Options);

} // namespace launchlint

#endif
