// Judges one file's launches in the whole program. It reads no files and prints
// nothing.
#ifndef LAUNCHLINT_ANALYSIS_ANALYSIS_H
#define LAUNCHLINT_ANALYSIS_ANALYSIS_H

#include "Link/Program.h"
#include "launchlint/Analysis.h"

namespace launchlint {

Report analyze(Program &Linked, const Options &Opts);
/// What `analyze` does if the options hold a trial.
Report runTrial(Program &Linked, const Options &Opts);

} // namespace launchlint

#endif
