// NOLINT comments, read by clang-tidy's own code.
#ifndef LAUNCHLINT_CONFIG_NOLINT_H
#define LAUNCHLINT_CONFIG_NOLINT_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "launchlint/Finding.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace launchlint {

/// Whether a comment there switches the check off.
inline bool isSilenced(llvm::StringRef Check, clang::SourceLocation Loc,
                       const clang::SourceManager &SM,
                       clang::tidy::NoLintDirectiveHandler &Comments) {
#if LLVM_VERSION_MAJOR >= 20
  const clang::DiagnosticStorage NoArguments{};
  const clang::Diagnostic Asked(&SM.getDiagnostics(), Loc, 0, NoArguments, "");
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
  return llvm::any_of(silencersOf(Check), [&](llvm::StringRef Name) {
    return Comments.shouldSuppress(clang::DiagnosticsEngine::Warning, Asked,
                                   Name, UnmatchedBlocks, /*AllowIO=*/true,
                                   /*EnableNoLintBlocks=*/true);
  });
}

} // namespace launchlint

#endif
