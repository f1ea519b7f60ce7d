// Applies fixes, each whole or not at all.
#ifndef LAUNCHLINT_DRIVER_FIXER_H
#define LAUNCHLINT_DRIVER_FIXER_H

#include "Parse/ParseResult.h"

namespace launchlint {

struct FileChange {
  std::string Before;
  /// Sorted, and none overlaps another.
  std::vector<TextEdit> Edits;

  std::string after() const;
  /// Where the byte at this offset comes to lie.
  unsigned offsetAfter(unsigned Offset) const;
};

struct FixPlan {
  std::map<std::string, FileChange> Files;
  std::vector<const Finding *> Fixed;
  /// One line for each fix that is left out.
  std::vector<std::pair<const Finding *, std::string>> Skipped;
};

/// \p ObjectionTo says why a finding's fix must be left out, or gives "".
FixPlan planFixes(
    llvm::ArrayRef<const Finding *> Problems,
    llvm::function_ref<std::string(const Finding &)> ObjectionTo = nullptr);

/// Leaves alone a file that no longer has the planned content.
llvm::Error applyChange(llvm::StringRef File, const FileChange &Change);

} // namespace launchlint

#endif
