// What a parse yields, as plain data that outlives the AST and its process.
#ifndef LAUNCHLINT_PARSE_PARSERESULT_H
#define LAUNCHLINT_PARSE_PARSERESULT_H

#include "Parse/SourceView.h"
#include "launchlint/Launch.h"
#include <map>

namespace launchlint {

/// Offsets in a file, from the `#` of the directive that starts the skipping.
struct SkippedText {
  unsigned Begin = 0, End = 0;
  /// Its condition had an error.
  bool IsUnreadable = false;

  auto fields() { return std::tie(Begin, End, IsUnreadable); }
};

/// One pass of the preprocessor through one of the project's files.
struct Reading {
  /// The real path.
  std::string File;
  std::vector<SkippedText> Skipped;
  /// The offsets at which the parser met a launch, or a macro that gave one.
  std::vector<unsigned> LaunchTokens;

  /// Null if the place was compiled.
  const SkippedText *skipAround(unsigned Offset) const;

  auto fields() { return std::tie(File, Skipped, LaunchTokens); }
};

struct ParseResult {
  /// Why the file could not be analysed at all, or "".
  std::string Failure;
  /// The encoded module, or "" if there was no AST. It is not among the fields.
  std::string Module;
  /// Of the module's bytes.
  uint64_t Digest = 0;
  /// Whether the module has any.
  bool HasLaunches = false;
  /// Those that the parser met, and lost to an error.
  std::vector<LaunchRecord> LostLaunches;
  /// By their mangled names: the kernels whose bodies, and those whose bounds,
  /// the GPU's pass may see otherwise.
  std::vector<std::string> BodiesDiffer, BoundsDiffer;
  std::vector<std::string> MissingHeaders;
  /// The file, and the project's headers that it includes.
  std::vector<Reading> Sources;
  /// How many `#error` directives were reached.
  unsigned ErrorDirectives = 0;
  /// Where the parser gave each error, before any recovery.
  std::map<std::string, std::vector<Place>> ParseErrors;
  /// Those of ParseRequest::MacrosIfNeeded that were needed, as NAME=value.
  std::vector<std::string> BuildMacros;
  /// The check macro that the file uses most, or "".
  std::string CheckMacro;
  std::map<std::string, unsigned> SpentBudgets;
  std::vector<Dependency> Dependencies;

  auto fields() {
    return std::tie(Failure, Digest, HasLaunches, LostLaunches, BodiesDiffer,
                    BoundsDiffer, MissingHeaders, Sources, ErrorDirectives,
                    ParseErrors, BuildMacros, CheckMacro, SpentBudgets,
                    Dependencies);
  }
};

/// Paths under \p Checkout may move between the two.
std::string pack(ParseResult &Result, llvm::StringRef Checkout = "");
ParseResult unpack(llvm::StringRef Bytes, llvm::StringRef Checkout = "");

} // namespace launchlint

#endif
