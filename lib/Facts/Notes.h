// Words the traces of values as notes.
#ifndef LAUNCHLINT_FACTS_NOTES_H
#define LAUNCHLINT_FACTS_NOTES_H

#include "Facts/Cases.h"
#include "IR/Location.h"

namespace launchlint {

struct History {
  /// Latest first.
  std::vector<Remark> Notes;
  /// The files that had a hand in the values.
  llvm::SmallPtrSet<const ir::File *, 4> Files;
  /// Where a template argument went into them, if one did.
  Location Instantiated;
};

History historyOf(Case &C, llvm::ArrayRef<Value> Values);

} // namespace launchlint

#endif
