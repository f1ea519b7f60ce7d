// Finds the macro with which a project asserts a condition.
#ifndef LAUNCHLINT_SYNTAX_ASSERTIONMACROS_H
#define LAUNCHLINT_SYNTAX_ASSERTIONMACROS_H

#include "Syntax/FileScan.h"

namespace launchlint {

/// The shortest of \p Names that is such a macro and is valid at the launch, or
/// "".
llvm::StringRef assertionMacroAt(const LaunchSite &Site, bool MayThrow,
                                 llvm::ArrayRef<std::string> Names,
                                 clang::Preprocessor &PP);

} // namespace launchlint

#endif
