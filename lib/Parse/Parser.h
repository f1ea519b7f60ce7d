// Parses one file with Clang, as far as it will go and no further than needed.
#ifndef LAUNCHLINT_PARSE_PARSER_H
#define LAUNCHLINT_PARSE_PARSER_H

#include "Command/Toolchain.h"
#include "Parse/Observations.h"
#include "Parse/SourceView.h"
#include "launchlint/Finding.h"
#include "clang/Basic/SourceLocation.h"
#include <map>

namespace launchlint {

struct ParseRequest {
  std::string File;
  std::string Directory;
  ClangCommand Command;
  /// The command's prelude and some headers, precompiled, or "".
  std::string Precompiled;
  /// The same without the project's headers, for when those are to change.
  std::string PrecompiledLibraries;
  /// Skip no body and postpone no instantiation.
  bool InFull = false;
  /// The text of each file under GeneratedFolder, by its path.
  std::map<std::string, std::string> Generated;
  /// The project's own headers that call themselves system headers.
  std::vector<std::string> Claimed;
  /// Each is defined only if the parser misses its name.
  std::map<std::string, std::string> MacrosIfNeeded;
  /// May be null.
  const Overlay *Edited = nullptr;
};

/// Valid only during the call that receives it. Observations explains the
/// lists. The context's traversal scope has the project's declarations.
struct Parsed {
  clang::ASTContext &Context;
  clang::Preprocessor &Macros;
  llvm::ArrayRef<ParseError> Errors;
  llvm::ArrayRef<std::string> MissingHeaders;
  llvm::ArrayRef<clang::SourceLocation> LaunchTokens;
  std::function<void(const clang::FunctionDecl &)> Instantiate;
  llvm::ArrayRef<clang::SourceRange> Skipped;
  llvm::ArrayRef<clang::SourceLocation> Files;
  llvm::ArrayRef<clang::FileID> PrecompiledFiles;
};

constexpr llvm::StringLiteral NoStandardHeaders =
    "no file can be analysed, as the headers of the C++ standard library were "
    "not found; install g++, or name their folders in CPLUS_INCLUDE_PATH";

/// An error means that there is no AST, and \p Use was not called.
llvm::Error parse(const ParseRequest &Request,
                  llvm::IntrusiveRefCntPtr<SourceView> Files,
                  llvm::function_ref<void(const Parsed &)> Use);

/// Writes the request's file, which is one of its generated ones, to \p Output
/// in precompiled form. That rests on the request's own precompiled file.
llvm::Error precompile(const ParseRequest &Request, llvm::StringRef Output,
                       llvm::IntrusiveRefCntPtr<SourceView> Files);

} // namespace launchlint

#endif
