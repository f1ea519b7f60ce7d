// What the server knows of one open file, in the protocol's terms. It is worked
// out in a process of its own, and comes back as JSON.
#ifndef LAUNCHLINT_SERVER_ANSWERS_H
#define LAUNCHLINT_SERVER_ANSWERS_H

#include "Server/Server.h"
#include "llvm/Support/JSON.h"

namespace launchlint {

/// For each finding: `file`, `diagnostic` and `actions`.
llvm::json::Array findingsFor(const std::string &File,
                              const ServerOptions &Opts);
/// For each launch in the file: `range`, `hover` and `hint`.
llvm::json::Array launchesFor(const std::string &File,
                              const ServerOptions &Opts);
/// What stands among the findings, so that silence is not taken for health.
llvm::json::Object failureOf(llvm::StringRef File, llvm::StringRef Cause);

std::string uriOf(llvm::StringRef File);

} // namespace launchlint

#endif
