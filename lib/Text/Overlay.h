// Texts that take the place of what is on disk: an editor's unsaved files, a
// revision's, or files with their fixes applied.
#ifndef LAUNCHLINT_TEXT_OVERLAY_H
#define LAUNCHLINT_TEXT_OVERLAY_H

#include <map>
#include <optional>
#include <string>

namespace launchlint {

/// By real path. A file with no text counts as absent.
using Overlay = std::map<std::string, std::optional<std::string>>;

} // namespace launchlint

#endif
