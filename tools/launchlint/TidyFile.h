// Adds to the text of a .clang-tidy, and keeps every line that it has.
#ifndef LAUNCHLINT_TOOLS_TIDYFILE_H
#define LAUNCHLINT_TOOLS_TIDYFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace launchlint {

using TidyOption = std::pair<std::string, std::string>;

/// Those of the \p Risks that the \p Configured globs leave open: none if they
/// pick among our checks, and never one that they switch off.
std::vector<llvm::StringRef>
risksLeftOpen(llvm::StringRef Configured,
              llvm::ArrayRef<llvm::StringRef> Risks);

/// As YAML writes it.
std::string quotedScalar(llvm::StringRef Value);

/// \p Text with our default checks, the \p Risks, and those of \p Options that
/// it lacks. An error means that its layout is one that we cannot add to
/// safely.
llvm::Expected<std::string>
extendTidyFile(llvm::StringRef Text, llvm::ArrayRef<TidyOption> Options,
               llvm::ArrayRef<llvm::StringRef> Risks);

} // namespace launchlint

#endif
