// Where a finding stands, and what identifies that place when lines move.
#ifndef LAUNCHLINT_ANALYSIS_PLACES_H
#define LAUNCHLINT_ANALYSIS_PLACES_H

#include "Rules/Rule.h"

namespace launchlint {

/// The qualified name; for a lambda, that of the function around it.
std::string stableNameOf(const ir::Function &Function);

/// What counts as one launch in the summary: a written launch, and for a
/// generic wrapper each call that gives it a kernel.
struct LaunchKey {
  const ir::WrittenLaunch *Written;
  Location Giver;

  bool operator==(const LaunchKey &) const = default;
  /// Only a trial has the launches of several modules.
  bool operator<(const LaunchKey &Other) const {
    return std::tie(Written->Index, Giver, Written) <
           std::tie(Other.Written->Index, Other.Giver, Other.Written);
  }
};

LaunchKey keyOf(const LaunchState &Launch);

/// Its lines, and its places in the macros that give it.
std::vector<Place> commentPlacesOf(const ir::WrittenLaunch &Launch);

struct PlacedFinding {
  Finding Found;
  /// Its place before any move out of a header.
  Location Origin;
};

/// Nothing if only the main file can be shown and the draft has no place in it.
std::optional<PlacedFinding> placeDraft(Draft Made, const Check &Kind,
                                        const LaunchState &Reached,
                                        const Options &Opts);

} // namespace launchlint

#endif
