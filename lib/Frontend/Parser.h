// Parses one file with Clang, as far as it will go and no further than needed.
#ifndef LAUNCHLINT_FRONTEND_PARSER_H
#define LAUNCHLINT_FRONTEND_PARSER_H

#include "Command/Toolchain.h"
#include "Frontend/SourceView.h"
#include "launchlint/Analysis.h"
#include "clang/Basic/SourceLocation.h"
#include <map>

namespace launchlint {

struct ParseRequest {
  std::string File;
  std::string Directory;
  ClangCommand Command;
  /// The command's prelude and some system headers, precompiled, or "".
  std::string Precompiled;
  /// Skip no body and postpone no instantiation.
  bool InFull = false;
  /// The text of each file under GeneratedFolder, by its path.
  std::map<std::string, std::string> Generated;
  /// The project's own headers that call themselves system headers.
  std::vector<std::string> Claimed;
  /// Each is defined only if the parser misses its name.
  std::map<std::string, std::string> MacrosIfNeeded;
  Overlay Edited;
};

struct ParseError {
  clang::SourceLocation Loc;
  std::string Message;
  bool IsFatal;
  /// It is the text of an `#error`.
  bool IsDirective;

  /// The name that is declared nowhere, if that is the error; else "".
  llvm::StringRef missingName() const;
};

/// Valid only during the call that receives it.
struct Parsed {
  clang::ASTContext &Context;
  clang::Preprocessor &Macros;
  llvm::ArrayRef<ParseError> Errors;
  llvm::ArrayRef<std::string> MissingHeaders;
  /// Each `<<<` and each name of a launch function in the active code.
  llvm::ArrayRef<clang::SourceLocation> LaunchTokens;
  std::function<void(const clang::FunctionDecl &)> Instantiate;
  /// What conditional directives left out, each from the `#` of the first.
  llvm::ArrayRef<clang::SourceRange> Skipped;
};

constexpr llvm::StringLiteral NoStandardHeaders =
    "no file can be analysed, as the headers of the C++ standard library were "
    "not found; install g++, or name their folders in CPLUS_INCLUDE_PATH";

/// An error means that there is no AST, and \p Use was not called.
llvm::Error parse(const ParseRequest &Request,
                  llvm::IntrusiveRefCntPtr<SourceView> Files,
                  llvm::function_ref<void(const Parsed &)> Use);

/// Writes the precompiled form of the arguments' forced includes to \p Output.
llvm::Error precompile(llvm::ArrayRef<std::string> Arguments,
                       llvm::StringRef Output,
                       llvm::IntrusiveRefCntPtr<SourceView> Files);

/// The token that stands for an expression which does not parse.
constexpr llvm::StringLiteral UnparsedToken = "$";

} // namespace launchlint

#endif
