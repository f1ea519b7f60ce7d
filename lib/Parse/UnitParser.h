// Parses one translation unit, mends what it can, and lowers it. This runs in a
// worker process.
#ifndef LAUNCHLINT_PARSE_UNITPARSER_H
#define LAUNCHLINT_PARSE_UNITPARSER_H

#include "Lower/Lower.h"
#include "Parse/ParseResult.h"
#include "Parse/Parser.h"

namespace launchlint {

/// The module's paths under \p Checkout may move.
ParseResult parseUnit(ParseRequest Request, LowerOptions Opts,
                      llvm::StringRef Checkout);

} // namespace launchlint

#endif
