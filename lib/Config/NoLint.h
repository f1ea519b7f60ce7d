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
#if LLVM_VERSION_MAJOR >= 20
    const clang::DiagnosticStorage NoArguments{};
    const clang::Diagnostic Asked(&SM.getDiagnostics(), Loc, 0, NoArguments,
                                  "");
#else
    // Here a diagnostic is only a view of an engine's current one.
    clang::DiagnosticsEngine Engine(new clang::DiagnosticIDs,
                                    new clang::DiagnosticOptions,
                                    new clang::IgnoringDiagConsumer);
    Engine.setSourceManager(const_cast<clang::SourceManager *>(&SM));
    const clang::DiagnosticBuilder Current = Engine.Report(
        Loc, Engine.getCustomDiagID(clang::DiagnosticsEngine::Warning, ""));
    const clang::Diagnostic Asked(&Engine);
#endif
    llvm::SmallVector<clang::tooling::Diagnostic, 1> UnmatchedBlocks;
    return Comments.shouldSuppress(clang::DiagnosticsEngine::Warning, Asked,
                                   Found.Kind->Name, UnmatchedBlocks,
                                   /*AllowIO=*/true,
                                   /*EnableNoLintBlocks=*/true);
  };
  return IsSilencedAt(Found.Loc) ||
         llvm::any_of(Found.OtherPlaces, IsSilencedAt);
}

} // namespace launchlint

#endif
