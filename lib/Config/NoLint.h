// NOLINT comments, read by clang-tidy's own code.
#ifndef LAUNCHLINT_CONFIG_NOLINT_H
#define LAUNCHLINT_CONFIG_NOLINT_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "launchlint/Finding.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace launchlint {

/// Whether a comment at any of the finding's places silences it.
inline bool isSilenced(const Finding &Found, const clang::SourceManager &SM,
                       clang::tidy::NoLintDirectiveHandler &Comments) {
  const auto IsSilencedAt = [&](clang::SourceLocation Loc) {
    const clang::DiagnosticStorage NoArguments{};
    llvm::SmallVector<clang::tooling::Diagnostic, 1> UnmatchedBlocks;
    return Comments.shouldSuppress(
        clang::DiagnosticsEngine::Warning,
        clang::Diagnostic(&SM.getDiagnostics(), Loc, 0, NoArguments, ""),
        Found.Kind->Name, UnmatchedBlocks, /*AllowIO=*/true,
        /*EnableNoLintBlocks=*/true);
  };
  return IsSilencedAt(Found.Loc) ||
         llvm::any_of(Found.OtherPlaces, IsSilencedAt);
}

} // namespace launchlint

#endif
