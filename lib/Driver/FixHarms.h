// What went wrong in a trial of some fixes, and through which of them.
#ifndef LAUNCHLINT_DRIVER_FIXHARMS_H
#define LAUNCHLINT_DRIVER_FIXHARMS_H

#include "Driver/Fixer.h"
#include "Driver/Judge.h"

namespace launchlint {

struct UnitOutcome {
  const ParseResult &Parsed;
  const Judgement &Judged;
};

struct Harms {
  /// Where its place tells whose doing it is.
  std::map<const Finding *, std::string> ByFix;
  /// Some other harm, or "".
  std::string Unplaced;

  bool empty() const { return ByFix.empty() && Unplaced.empty(); }
};

/// Compares a unit's results without and with the fixes of \p Plan.
Harms harmsDone(const FixPlan &Plan, UnitOutcome Before, UnitOutcome After);

} // namespace launchlint

#endif
