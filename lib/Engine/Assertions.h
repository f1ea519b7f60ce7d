// An assertion states a contract even where NDEBUG has compiled it out.
#ifndef LAUNCHLINT_ENGINE_ASSERTIONS_H
#define LAUNCHLINT_ENGINE_ASSERTIONS_H

#include "Engine/Machine.h"

namespace launchlint {

/// If \p Discard is all that is left of an assertion, reads the condition from
/// the text and assumes it.
void assumeDisabledAssertion(Machine &M, const clang::CastExpr &Discard);

} // namespace launchlint

#endif
