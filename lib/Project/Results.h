// What linting yields, as plain data that outlives the AST and its process.
#ifndef LAUNCHLINT_PROJECT_RESULTS_H
#define LAUNCHLINT_PROJECT_RESULTS_H

#include "Config/Baseline.h"
#include "Frontend/SourceView.h"
#include "launchlint/Analysis.h"

namespace launchlint {

/// Lines and columns count from 1; columns count bytes.
struct Place {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Place &) const = default;
};

struct Remark {
  Place At;
  std::string Text;
};

struct TextEdit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
  /// Of the bytes that the analysis read.
  uint64_t FileHash = 0;

  auto operator<=>(const TextEdit &) const = default;
};

struct Problem {
  std::string Check;
  Place At;
  std::string Message;
  std::vector<Remark> Notes;
  std::string FixTitle;
  bool FixIsSafe = false;
  std::vector<TextEdit> Edits;
  std::string Function;
  std::string Code;
  unsigned Occurrence = 0;
  Proviso Unless;

  Level level() const { return findCheck(Check)->Severity; }
  Fingerprint fingerprint(llvm::StringRef Anchor) const;
};

struct LaunchRecord {
  Place At;
  /// Tells apart the launches of one macro's use.
  unsigned Index = 0;
  /// Why it was not analysed, or "".
  std::string Obstacle;
  std::string Function;
  bool BlockKnown = false;
  Place CheckedAt;
  std::string CheckedIn;
  Proviso Unread;
  /// Set once the whole project has been asked.
  bool IsUnchecked = false;
  std::vector<Configuration> Configurations;
  /// Capabilities; none for the assumed target.
  std::vector<unsigned> Targets;
};

/// The outcome for one translation unit.
struct UnitResult {
  /// Why the file could not be analysed at all, or "".
  std::string Failure;
  std::vector<Problem> Problems;
  std::vector<LaunchRecord> Launches;
  FileSummary Summary;
  std::vector<std::string> MissingHeaders;
  /// The real paths of the file and of the project's headers that it includes.
  std::vector<std::string> Sources;
  std::string CheckMacro;
  unsigned OverBudget = 0;
  std::vector<Dependency> Dependencies;
};

std::string serialise(const UnitResult &Result);
/// Nothing if the bytes are damaged.
std::optional<UnitResult> deserialise(llvm::StringRef Bytes);

} // namespace launchlint

#endif
