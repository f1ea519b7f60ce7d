// What a parse tells besides its AST.
#ifndef LAUNCHLINT_PARSE_OBSERVATIONS_H
#define LAUNCHLINT_PARSE_OBSERVATIONS_H

#include "clang/Basic/Diagnostic.h"
#include <memory>

namespace clang {
class ModuleFileExtension;
class Preprocessor;
} // namespace clang

namespace launchlint {

struct ParseError {
  clang::SourceLocation Loc;
  std::string Message;
  bool IsFatal;
  /// It is the text of an `#error`.
  bool IsDirective;

  /// The name that is declared nowhere, if that is the error; else "".
  llvm::StringRef missingName() const;
};

class Observations : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void watch(clang::Preprocessor &PP);
  /// Adds to Files, once all is read.
  void noteFiles(const clang::SourceManager &SM);
  /// Carries these into a precompiled file, and those of such a file into here.
  std::shared_ptr<clang::ModuleFileExtension> carrier();

  std::vector<ParseError> Errors;
  /// An error stands in the project's code, or that code has caused it.
  bool ConcernsProject = false;
  /// An error may come from a precompiled header that the file does not
  /// include, or includes later.
  bool HasClash = false;
  std::vector<std::string> MissingHeaders;
  /// Each `<<<` and each name of a launch function in the active code.
  std::vector<clang::SourceLocation> LaunchTokens;
  /// What conditional directives left out, each from the `#` of the first.
  std::vector<clang::SourceRange> Skipped;
  /// The start of each pass through one of the project's files.
  std::vector<clang::SourceLocation> Files;

private:
  class Carrier;

  /// How many of each came from precompiled files.
  struct {
    size_t Errors = 0, MissingHeaders = 0, LaunchTokens = 0, Skipped = 0,
           Files = 0;
  } Inherited;
  unsigned LastError = 0;
  /// The places from here on lie in precompiled files.
  clang::SourceLocation::UIntTy LocalEnd = 0;
  bool AfterOperator = false;
};

} // namespace launchlint

#endif
