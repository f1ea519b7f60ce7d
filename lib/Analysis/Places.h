// Where a finding stands, and what identifies that place when lines move.
#ifndef LAUNCHLINT_ANALYSIS_PLACES_H
#define LAUNCHLINT_ANALYSIS_PLACES_H

#include "Rules/Rule.h"

namespace launchlint {

/// The start of the launch, or the use of the macro that holds it.
clang::SourceLocation placeOf(const LaunchSite &Site,
                              const clang::SourceManager &SM);

/// The qualified name; for a lambda, that of the function around it.
std::string stableNameOf(const clang::FunctionDecl &Function);

/// Nothing if only the main file can be shown and the draft has no place in it.
std::optional<Finding> placeDraft(Draft Found, const Check &Kind,
                                  const LaunchSite &Site,
                                  const FileContext &File);

} // namespace launchlint

#endif
