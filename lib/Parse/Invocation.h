// Starts Clang for a request.
#ifndef LAUNCHLINT_PARSE_INVOCATION_H
#define LAUNCHLINT_PARSE_INVOCATION_H

#include "Parse/Parser.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace clang {
class FrontendAction;
} // namespace clang

namespace launchlint {

/// Also shows \p Files what the request adds to the disk. Null if Clang refuses
/// the command.
std::shared_ptr<clang::CompilerInvocation>
invocationFor(const ParseRequest &Request, Observations &Seen,
              llvm::IntrusiveRefCntPtr<SourceView> Files);

void execute(std::shared_ptr<clang::CompilerInvocation> Invocation,
             clang::FrontendAction &Action, Observations &Seen,
             llvm::IntrusiveRefCntPtr<SourceView> Files);

llvm::Error firstError(const Observations &Seen);

} // namespace launchlint

#endif
