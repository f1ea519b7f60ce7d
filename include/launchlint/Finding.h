// What the checks are, and what they report, as plain data.
#ifndef LAUNCHLINT_FINDING_H
#define LAUNCHLINT_FINDING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <tuple>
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
/// The check itself, and the older ones whose comments and baseline entries
/// also count for it.
llvm::SmallVector<llvm::StringRef, 2> silencersOf(llvm::StringRef Name);

/// The glob of the checks that are on unless the user says otherwise.
constexpr llvm::StringLiteral DefaultChecks = "cuda-launch-*";
constexpr llvm::StringLiteral UncheckedErrorCheck =
    "cuda-launch-unchecked-error";
constexpr llvm::StringLiteral BlockLimitCheck = "cuda-launch-block-limit";
/// Not a check of launches, so only the command knows it.
constexpr Check UnusedNoLint{"unused-nolint", Level::Advice,
                             "A NOLINT comment silences nothing."};

/// Lines and columns count from 1; columns count bytes.
struct Place {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Place &) const = default;
  auto fields() { return std::tie(File, Line, Column); }
};

struct Remark {
  Place At;
  std::string Text;

  auto fields() { return std::tie(At, Text); }
};

struct TextEdit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
  /// Of the bytes that the analysis read.
  uint64_t FileHash = 0;
  /// Insertions that have one may share an offset, and go there in this order.
  uint8_t Rank = 0;

  /// Whether it only adds an #include, which one fix can do for many.
  bool isInclude() const { return Text.starts_with("#include"); }
  bool operator==(const TextEdit &) const = default;
  auto operator<=>(const TextEdit &Other) const {
    return std::tie(File, Offset, Length, Rank, Text) <=>
           std::tie(Other.File, Other.Offset, Other.Length, Other.Rank,
                    Other.Text);
  }
  auto fields() { return std::tie(File, Offset, Length, Text, FileHash, Rank); }
};

/// One of the sets of numbers with which callers make a launch go wrong.
struct Variant {
  std::string Values;
  std::string Message;
  std::vector<Remark> Notes;

  auto fields() { return std::tie(Values, Message, Notes); }
};

struct Finding {
  std::string Check;
  /// The launch, or the call that makes a launch in a header go wrong.
  Place At;
  std::string Message;
  std::vector<Remark> Notes;
  std::string FixTitle;
  /// A safe fix cannot change the results of a program that worked.
  bool FixIsSafe = false;
  std::vector<TextEdit> Edits;
  /// With the check, these four identify it after lines have moved: its file
  /// before any move out of a header for an editor, its function, its tokens,
  /// and how many findings before it have the same.
  std::string Path;
  std::string Function;
  std::string Code;
  unsigned Occurrence = 0;
  /// The variable through which the launch names its kernel, or "".
  std::string KernelVariable;
  /// Equal for the findings of its check that have one cause; "" if its first
  /// note and its message tell that.
  std::string Cause;
  /// For a risk: the bytes of the least input that fails, if that is known.
  std::optional<uint64_t> InputBytes;
  /// Just past the code that it stands on.
  Place End;
  /// The first is the finding's own. Empty if numbers do not tell them apart,
  /// or if there are too many.
  std::vector<Variant> Variants;
  /// The launch, which differs from At if the finding stands on a call.
  Place Launch;
  /// The files that define the kernels of that launch.
  std::vector<std::string> KernelFiles;
  /// Where a NOLINT counts.
  std::vector<Place> CommentPlaces;
  /// For an unread error: the first and last places of each caller that passes
  /// it on.
  std::vector<std::pair<Place, Place>> ForgetfulCallers;

  const struct Check &kind() const {
    return Check == UnusedNoLint.Name ? UnusedNoLint : *findCheck(Check);
  }
  Level level() const { return kind().Severity; }
  auto fields() {
    return std::tie(Check, At, Message, Notes, FixTitle, FixIsSafe, Edits, Path,
                    Function, Code, Occurrence, KernelVariable, Cause,
                    InputBytes, End, Variants, Launch, KernelFiles,
                    CommentPlaces, ForgetfulCallers);
  }
};

enum class Verdict : uint8_t { Fine, Undecided, Fault };

/// Why a question about a launch is undecided.
struct Doubt {
  enum class Cause : uint8_t {
    Unparsed,
    /// A definition, or a caller, is in no file that was read.
    Elsewhere,
    /// A template has no instance.
    Template,
    Budget,
    Unmodelled,
    /// The preprocessor left the launch out.
    Inactive,
    /// Its file could not be read as CUDA.
    Unreadable,
  };
  Cause Kind = Cause::Unmodelled;
  /// Empty if there is no doubt.
  std::string Reason;

  explicit operator bool() const { return !Reason.empty(); }
  auto operator<=>(const Doubt &) const = default;
  auto fields() { return std::tie(Kind, Reason); }
};

} // namespace launchlint

#endif
