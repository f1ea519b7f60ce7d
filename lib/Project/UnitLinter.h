// Lints one translation unit. This runs in a worker process.
#ifndef LAUNCHLINT_PROJECT_UNITLINTER_H
#define LAUNCHLINT_PROJECT_UNITLINTER_H

#include "Frontend/Parser.h"
#include "Project/Results.h"

namespace launchlint {

enum class NoLint : uint8_t { Obey, Ignore };

UnitResult lintUnit(ParseRequest Request, Options Opts, NoLint Comments);

} // namespace launchlint

#endif
