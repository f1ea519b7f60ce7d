// What went wrong in a trial of some fixes, and through which of them.
#ifndef LAUNCHLINT_PROJECT_FIXHARMS_H
#define LAUNCHLINT_PROJECT_FIXHARMS_H

#include "Project/Fixer.h"

namespace launchlint {

struct Harms {
  /// Where its place tells whose doing it is.
  std::map<const FindingRecord *, std::string> ByFix;
  /// Some other harm, or "".
  std::string Unplaced;

  bool empty() const { return ByFix.empty() && Unplaced.empty(); }
};

/// Compares a unit's results without and with the fixes of \p Plan.
Harms harmsDone(const FixPlan &Plan, const UnitResult &Before,
                const UnitResult &After);

} // namespace launchlint

#endif
