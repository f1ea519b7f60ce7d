// What the arms of an `if` chain or of a `switch` do last.
#ifndef LAUNCHLINT_SYNTAX_CHOICES_H
#define LAUNCHLINT_SYNTAX_CHOICES_H

#include "Syntax/FileScan.h"

namespace launchlint {

/// The launches from which control goes straight to the end of \p Choice. None
/// if an arm works on the host instead: that may be the way for a machine with
/// no GPU, where a check would fail.
llvm::SmallVector<const LaunchSite *>
launchesEnding(const clang::Stmt &Choice, const FileScan &Scan,
               const clang::SourceManager &SM);

} // namespace launchlint

#endif
