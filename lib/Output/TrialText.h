// What `try` prints. docs/try.md describes it.
#ifndef LAUNCHLINT_OUTPUT_TRIALTEXT_H
#define LAUNCHLINT_OUTPUT_TRIALTEXT_H

#include "Driver/Trials.h"
#include "Output/Formats.h"

namespace launchlint {

void printTrial(const TrialOutcome &Result, const Presenter &Show,
                llvm::raw_ostream &Out);
void printTrialJson(const TrialOutcome &Result, const Presenter &Show,
                    llvm::raw_ostream &Out);

} // namespace launchlint

#endif
