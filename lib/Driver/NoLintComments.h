// Writes NOLINT comments, and finds those that silence nothing.
#ifndef LAUNCHLINT_DRIVER_NOLINTCOMMENTS_H
#define LAUNCHLINT_DRIVER_NOLINTCOMMENTS_H

#include "Driver/Linter.h"

namespace launchlint {

/// Silences \p Checks, a list with commas, on the line of \p At.
TextEdit silencingEdit(const SourceFile &File, const Place &At,
                       llvm::StringRef Checks);

/// One finding for each name of ours, or slip for one, that silences nothing in
/// the files that \p Result covers. It lints again with the comments ignored.
std::vector<Finding> findUnusedNoLints(const Outcome &Result,
                                       Workspace &Project,
                                       ScheduleOptions Schedule);

} // namespace launchlint

#endif
