// Pairs findings with the entries of a baseline, or of an earlier revision.
#ifndef LAUNCHLINT_CONFIG_MATCHING_H
#define LAUNCHLINT_CONFIG_MATCHING_H

#include "Config/Baseline.h"

namespace launchlint {

struct MatchRules {
  /// An entry also serves a check that has replaced its own.
  bool CountsOlderChecks = true;
  /// The paths whose code may live on in any other file.
  std::set<std::string> GoneFiles;
};

/// Drops the findings that \p Entries accept, even after their variables were
/// renamed, and the entries that were used. A finding that has values which its
/// entry lacks is made to speak of one of those. Returns how many findings
/// went.
size_t dropMatched(std::vector<Finding> &Findings, Baseline &Entries,
                   llvm::StringRef Anchor, const MatchRules &Rules = {});

} // namespace launchlint

#endif
