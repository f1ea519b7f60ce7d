// Tells the values that code spells out from those that only a run can tell.
#ifndef LAUNCHLINT_SYMBOLIC_SPELLED_H
#define LAUNCHLINT_SYMBOLIC_SPELLED_H

#include "Symbolic/Term.h"

namespace launchlint {

/// Whether settling the choices in \p T can leave a number.
bool maySpellOut(const Term *T);

/// False if only a run could tell what was lost.
bool mayHideAValue(const Loss &Why);

/// A loss in \p T that may hide a value which the code spells out, or null. The
/// conditions of choices are left out, as each arm is judged anyway.
const Loss *hidingLossIn(const Term *T);

/// Whether nothing is missed by taking \p T for any number.
inline bool isRunTimeValue(const Term *T) {
  return T->isInteger() && !maySpellOut(T) && !hidingLossIn(T);
}

/// Whether some part of it comes from code that did not parse.
bool restsOnUnparsed(const Term *T);

} // namespace launchlint

#endif
