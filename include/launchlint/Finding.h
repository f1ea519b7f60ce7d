// What the checks are, and what they report.
#ifndef LAUNCHLINT_FINDING_H
#define LAUNCHLINT_FINDING_H

#include "launchlint/Summary.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/SourceLocation.h"
#include <optional>
#include <string>
#include <vector>

namespace launchlint {

enum class Level : uint8_t {
  Advice,  ///< The launch works, but is slower than it need be.
  Warning, ///< The launch is unchecked or at risk.
  Error,   ///< The GPU rejects the launch, or it runs wrongly.
};

llvm::StringRef levelName(Level Severity);
std::optional<Level> parseLevel(llvm::StringRef Name);

struct Check {
  llvm::StringRef Name;
  Level Severity;
  llvm::StringRef Summary;
};

llvm::ArrayRef<Check> allChecks();
const Check *findCheck(llvm::StringRef Name);

/// The glob of the checks that are on unless the user says otherwise.
constexpr llvm::StringLiteral DefaultChecks = "cuda-launch-*";

struct Note {
  clang::SourceLocation Loc;
  std::string Text;
  /// For a note in a file that only a summary tells of. Loc is then invalid.
  Place Elsewhere = {};
};

struct Fix {
  std::string Title;
  /// A safe fix cannot change the results of a program that worked.
  bool Safe = false;
  std::vector<clang::FixItHint> Edits;
};

/// With the check and the path, this identifies a finding after lines have
/// moved.
struct Identity {
  /// The finding's place, before any move out of a header for an editor.
  clang::SourceLocation Loc;
  std::string Function;
  /// The tokens at Loc, and how many findings before it have the same.
  std::string Code;
  unsigned Occurrence = 0;
};

/// One of the sets of numbers with which callers make a launch go wrong.
struct Variant {
  std::string Values;
  std::string Message;
  std::vector<Note> Notes;
};

struct Finding {
  const Check *Kind = nullptr;
  /// Where the finding stands: the launch, or the call that makes a launch in a
  /// header go wrong. NOLINT counts at both Loc and OtherPlaces.
  clang::SourceLocation Loc;
  std::vector<clang::SourceLocation> OtherPlaces;
  std::string Message;
  std::vector<Note> Notes;
  std::optional<Fix> Repair;
  Identity Id;
  /// What other functions or files could still do to withdraw the finding.
  LatentCondition Unless;
  /// Just past the code at Loc.
  clang::SourceLocation End = {};
  /// The first is the finding's own. Empty if numbers do not tell them apart,
  /// or if there are too many.
  std::vector<Variant> Variants = {};
  /// The launch itself, which may be Loc.
  clang::SourceLocation Launch = {};
};

} // namespace launchlint

#endif
