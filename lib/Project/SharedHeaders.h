// Chooses sets of system headers that are worth precompiling together.
#ifndef LAUNCHLINT_PROJECT_SHAREDHEADERS_H
#define LAUNCHLINT_PROJECT_SHAREDHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include <set>
#include <string>
#include <vector>

namespace launchlint {

using HeaderSet = std::set<std::string>;

/// For the files of one run that have the same flags.
class SharedHeaders {
public:
  /// Gives each file a subset of the system headers that it includes anyway, so
  /// that few different subsets save much parsing.
  std::vector<HeaderSet> choose(llvm::ArrayRef<HeaderSet> Included);
  size_t fileCount() const { return Files.size(); }

private:
  /// Files come in many small batches, so the earlier ones stand for those that
  /// are yet to come.
  std::vector<HeaderSet> Files;
  std::set<HeaderSet> Precompiled;
};

/// Those of the headers that are worth precompiling.
HeaderSet costlyOf(HeaderSet Headers);

} // namespace launchlint

#endif
