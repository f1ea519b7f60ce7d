// What the server knows of one open file, in the protocol's terms. It is worked
// out in a process of its own, and comes back as JSON.
#ifndef LAUNCHLINT_SERVER_ANSWERS_H
#define LAUNCHLINT_SERVER_ANSWERS_H

#include "Server/Server.h"
#include "llvm/Support/JSON.h"

namespace launchlint {

enum Topic : uint8_t {
  /// Each has `file`, `diagnostic` and `actions`.
  Findings,
  /// Each has `range`, `hover` and `hint`.
  Launches
};

/// Has the `entries`, and the `files` other than code on which they depend.
llvm::json::Object answerAbout(const std::string &File, Topic About,
                               const ServerOptions &Opts);
/// What stands among the findings, so that silence is not taken for health.
llvm::json::Object failureOf(llvm::StringRef File, llvm::StringRef Cause);

std::string uriOf(llvm::StringRef File);

} // namespace launchlint

#endif
