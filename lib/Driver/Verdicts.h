// Merges what the units say of each launch, and lists what stays undecided.
#ifndef LAUNCHLINT_DRIVER_VERDICTS_H
#define LAUNCHLINT_DRIVER_VERDICTS_H

#include "Parse/ParseResult.h"

namespace launchlint {

enum class Question : uint8_t { Sizes, Error };
llvm::StringRef nameOf(Question Asked);

struct OpenQuestion {
  Place At;
  /// The index of its launch among the merged ones.
  size_t Launch = 0;
  Question Asked = Question::Sizes;
  Doubt Why;
};

/// Leaves one finding for each place and check, sorted by place.
void mergeFindings(std::vector<Finding> &Findings);
/// Leaves one record for each launch, sorted by place.
void mergeLaunches(std::vector<LaunchRecord> &Launches);

/// A launch that was not analysed has both questions open.
std::vector<OpenQuestion> openQuestionsOf(llvm::ArrayRef<LaunchRecord> Launches,
                                          llvm::ArrayRef<Finding> Findings);
size_t launchesIn(llvm::ArrayRef<OpenQuestion> Questions);

} // namespace launchlint

#endif
