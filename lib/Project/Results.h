// What linting yields, as plain data that outlives the AST and its process.
#ifndef LAUNCHLINT_PROJECT_RESULTS_H
#define LAUNCHLINT_PROJECT_RESULTS_H

#include "Config/Baseline.h"
#include "Frontend/SourceView.h"
#include "launchlint/Analysis.h"

namespace launchlint {

constexpr llvm::StringLiteral UncheckedErrorCheck =
    "cuda-launch-unchecked-error";

constexpr llvm::StringLiteral BlockLimitCheck = "cuda-launch-block-limit";
/// Not a check of launches, so only the command knows it.
constexpr Check UnusedNoLint{"unused-nolint", Level::Advice,
                             "A NOLINT comment silences nothing."};

struct TextEdit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
  /// Of the bytes that the analysis read.
  uint64_t FileHash = 0;

  auto operator<=>(const TextEdit &) const = default;
};

struct VariantRecord {
  std::string Values;
  std::string Message;
  std::vector<Remark> Notes;
};

struct FindingRecord {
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
  LatentCondition Unless;
  /// Just past the code that it stands on.
  Place End;
  std::vector<VariantRecord> Variants;
  /// The launch, which differs from At if the finding stands on a call.
  Place Launch;
  /// Where a NOLINT would count. Only with NoLint::Ignore.
  std::vector<Place> CommentPlaces;

  const struct Check &kind() const {
    return Check == UnusedNoLint.Name ? UnusedNoLint : *findCheck(Check);
  }
  Level level() const { return kind().Severity; }
  Fingerprint fingerprint(llvm::StringRef Anchor) const;
};

enum class ObstacleKind : uint8_t {
  /// The preprocessor left the launch out in every configuration.
  Inactive,
  /// The parser met it, and lost it to an error.
  Unparsed,
  /// Its file, or the condition over it, could not be read as CUDA.
  Unreadable,
};

struct LaunchRecord {
  Place At;
  /// Tells apart the launches of one macro's use.
  unsigned Index = 0;
  /// Why it was not analysed, or "".
  std::string Obstacle;
  /// Has a meaning only if there is an obstacle.
  enum ObstacleKind ObstacleKind = ObstacleKind::Unparsed;
  std::string Function;
  bool BlockKnown = false;
  Place CheckedAt;
  std::string CheckedIn;
  LatentCondition Unread;
  Doubt SizesDoubt;
  bool AwaitsInstance = false;
  std::vector<std::string> SizedBy;
  /// The user has switched the check of its error off.
  bool IgnoresError = false;
  /// Both set once the whole project has been asked.
  Verdict ErrorVerdict = Verdict::Fine;
  Doubt ErrorDoubt;
  /// It was seen under guessed macros.
  bool IsGuessed = false;
  std::vector<Configuration> Configurations;
  /// Capabilities; none for NVIDIA's assumed target, and FirstAmd for AMD's.
  std::vector<unsigned> Targets;
  std::vector<InputLimit> Limits;
  /// Just past it; not set if there is an obstacle.
  Place End;
};

/// Offsets in a file, from the `#` of the directive that starts the skipping.
struct SkippedText {
  unsigned Begin = 0, End = 0;
  /// Its condition had an error.
  bool IsUnreadable = false;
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
};

/// The outcome for one translation unit.
struct UnitResult {
  /// Why the file could not be analysed at all, or "".
  std::string Failure;
  std::vector<FindingRecord> Problems;
  std::vector<LaunchRecord> Launches;
  FileSummary Summary;
  std::vector<std::string> MissingHeaders;
  /// The file, and the project's headers that it includes.
  std::vector<Reading> Sources;
  /// How many `#error` directives were reached.
  unsigned ErrorDirectives = 0;
  /// Where the parser gave each error, before any recovery.
  std::map<std::string, std::vector<Place>> ParseErrors;
  /// Those of ParseRequest::MacrosIfNeeded that were needed, as NAME=value.
  std::vector<std::string> BuildMacros;
  std::string CheckMacro;
  unsigned OverBudget = 0;
  std::map<std::string, unsigned> SpentBudgets;
  std::vector<Dependency> Dependencies;
};

/// \p Text with a mark for each path's \p Checkout, which may then move.
std::string withoutCheckout(llvm::StringRef Text, llvm::StringRef Checkout);

std::string serialise(const UnitResult &Result, llvm::StringRef Checkout = "");
std::string serialise(const ValueSummary &Values,
                      llvm::StringRef Checkout = "");
/// Nothing if the bytes are damaged.
std::optional<UnitResult> deserialise(llvm::StringRef Bytes,
                                      llvm::StringRef Checkout = "");

} // namespace launchlint

#endif
