// The one analysis of a file that all our clang-tidy checks share.
#ifndef LAUNCHLINT_TIDY_FILEANALYSIS_H
#define LAUNCHLINT_TIDY_FILEANALYSIS_H

#include "Config/Baseline.h"
#include "Config/Settings.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace launchlint {

class FileAnalysis {
public:
  /// The checks that clang-tidy makes for one file get the same object.
  static std::shared_ptr<FileAnalysis> of(clang::tidy::ClangTidyContext &Tidy);

  explicit FileAnalysis(clang::tidy::ClangTidyContext &Tidy);

  /// The findings that the options, the baseline and the comments leave.
  llvm::ArrayRef<Finding> findings(clang::ASTContext &Context,
                                   clang::Preprocessor &Macros);
  // These two need the findings.
  clang::SourceLocation locationOf(const Place &At) const;
  std::vector<clang::FixItHint> hintsFor(const Finding &Found) const;

private:
  llvm::Error configure();

  clang::tidy::ClangTidyContext &Tidy;
  std::string Folder;
  Settings Configured;
  Baseline Accepted;
  const clang::SourceManager *Sources = nullptr;
  llvm::StringMap<clang::FileID> FilesByPath;
  std::optional<std::vector<Finding>> Findings;
};

} // namespace launchlint

#endif
