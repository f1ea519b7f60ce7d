// Words the traces of values as notes.
#ifndef LAUNCHLINT_FACTS_STORY_H
#define LAUNCHLINT_FACTS_STORY_H

#include "Facts/Origin.h"
#include "launchlint/Finding.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

struct Story {
  /// Latest first.
  std::vector<Note> Notes;
  /// The files of this unit that had a hand in the values.
  llvm::SmallDenseSet<clang::FileID> Files;
  /// Where a template argument went into them, if one did.
  clang::SourceLocation Instantiated;
};

Story storyOf(Case &C, llvm::ArrayRef<Value> Values,
              const clang::SourceManager &SM);

} // namespace launchlint

#endif
