#include "Driver/FileStyle.h"
#include "Config/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>
#include <map>

using namespace llvm;
using clang::format::FormatStyle;
using clang::tooling::Range;

namespace launchlint {

/// The bytes on each side of an edit that count as its neighbours.
constexpr size_t Neighbourhood = 1500;

Range wholeLines(StringRef Text, size_t Begin, size_t End) {
  Begin = Text.rfind('\n', Begin) + 1;
  End = std::min(Text.find_first_of("\r\n", End), Text.size());
  return {static_cast<unsigned>(Begin), static_cast<unsigned>(End - Begin)};
}

/// The nearest file of this name in the folders above \p File, or "".
static std::string findAbove(StringRef File, StringRef Name) {
  for (StringRef Folder = sys::path::parent_path(File); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (std::string Path = absolutePath(Name, Folder);
        sys::fs::is_regular_file(Path))
      return Path;
  return "";
}

/// Only the clang-format program reads .clang-format-ignore, not its library.
static bool isIgnored(StringRef File) {
  const std::string List = findAbove(File, ".clang-format-ignore");
  if (List.empty())
    return false;
  const std::string Text = expectedToOptional(readTextFile(List)).value_or("");
  return any_of(split(Text, '\n'), [&](StringRef Glob) {
    Glob = Glob.trim();
    const bool IsNegated = Glob.consume_front("!");
    if (Glob.empty() || Glob.starts_with("#"))
      return false;
    Glob = Glob.ltrim();
    const StringRef Path =
        Glob.starts_with("/")
            ? File
            : relativePath(File, sys::path::parent_path(List));
    Glob.consume_front("./");
    // `**/` also stands for no folder at all.
    return IsNegated !=
           (fnmatch(join(split(Glob, "**/"), "*").c_str(), Path.str().c_str(),
                    Glob.contains("**") ? 0 : FNM_PATHNAME) == 0);
  });
}

static Expected<FormatStyle> configuredStyleOf(StringRef File) {
  // The handler is given no context.
  static thread_local std::string Complaint;
  Complaint.clear();
  Expected<FormatStyle> Style = clang::format::getStyle(
      "file", File, "LLVM", /*Code=*/"", /*FS=*/nullptr,
      /*AllowUnknownOptions=*/false, [](const SMDiagnostic &Said, void *) {
        if (Complaint.empty())
          Complaint = (Said.getFilename() + ":" + Twine(Said.getLineNo()) +
                       ": " + Said.getMessage())
                          .str();
      });
  if (Style)
    return Style;
  const std::string Cause = toString(Style.takeError());
  return failure(Complaint.empty() ? StringRef(Cause).rtrim() : Complaint);
}

/// What a block most often adds to the indentation.
static StringRef indentUnitOf(StringRef Text) {
  std::map<StringRef, unsigned> Counts;
  std::optional<StringRef> OfOpener;
  for (const StringRef Line : split(Text, '\n')) {
    if (Line.trim().empty())
      continue;
    const StringRef Indent = Line.take_while(isSpace);
    if (StringRef Added = Indent;
        OfOpener && Added.consume_front(*OfOpener) && !Added.empty())
      ++Counts[Added];
    OfOpener = Line.split("//").first.rtrim().ends_with("{")
                   ? std::optional(Indent)
                   : std::nullopt;
  }
  return Counts.empty() ? "  " : max_element(Counts, less_second())->first;
}

/// How far the code at and around the offsets is from the style.
static size_t distanceFrom(const FormatStyle &Style, StringRef Text,
                           ArrayRef<unsigned> Offsets) {
  constexpr size_t WeightOfOwnLines = 4;
  std::vector<Range> Own, Neighbours;
  for (const size_t Offset : Offsets) {
    Own.push_back(wholeLines(Text, Offset, Offset));
    Neighbours.push_back(wholeLines(Text,
                                    Offset - std::min(Offset, Neighbourhood),
                                    Offset + Neighbourhood));
  }
  // One long line would count again for each line of the lambda that it opens.
  const auto OnlyIndents = [&](const clang::tooling::Replacement &Each) {
    const size_t Breaks = Each.getReplacementText().count('\n');
    return Breaks != 0 &&
           Breaks ==
               Text.substr(Each.getOffset(), Each.getLength()).count('\n');
  };
  return (WeightOfOwnLines * reformat(Style, Text, Own).size()) +
         count_if(reformat(Style, Text, Neighbours), std::not_fn(OnlyIndents));
}

static FormatStyle guessStyle(StringRef Text, ArrayRef<unsigned> Offsets) {
  FormatStyle Best;
  size_t Least = SIZE_MAX;
  const auto Try = [&](const FormatStyle &Style) {
    const size_t Distance = Least == 0 ? 0 : distanceFrom(Style, Text, Offsets);
    if (Distance >= Least)
      return false;
    std::tie(Best, Least) = std::pair(Style, Distance);
    return true;
  };
  unsigned OwnColumns = 0;
  const StringRef Unit = indentUnitOf(Text);
  for (const StringRef Name :
       {"LLVM", "Google", "Chromium", "Mozilla", "Microsoft"}) {
    FormatStyle Style;
    clang::format::getPredefinedStyle(Name, FormatStyle::LK_Cpp, &Style);
    Style.IndentWidth = Style.TabWidth = Unit.contains('\t') ? 4 : Unit.size();
    if (Unit.contains('\t'))
      Style.UseTab = FormatStyle::UT_ForContinuationAndIndentation;
    // Or a style would win by its width alone, and bring its braces with it.
    const unsigned Columns = std::exchange(Style.ColumnLimit, 80);
    Style.ReflowComments = FormatStyle::RCS_Never;
    Style.FixNamespaceComments = false;
    if (Try(Style))
      OwnColumns = Columns;
  }
  // The style's own width stands unless another suits the code better.
  Least = SIZE_MAX;
  for (FormatStyle Style = Best;
       const unsigned Columns : {OwnColumns, 80U, 100U, 120U}) {
    Style.ColumnLimit = Columns;
    Try(Style);
  }
  return Best;
}

Expected<FileStyle> styleOf(StringRef File, StringRef Text,
                            ArrayRef<unsigned> Offsets) {
  if (isIgnored(File))
    return FileStyle{clang::format::getNoStyle()};
  FileStyle Style{.IsGuessed = findAbove(File, ".clang-format").empty() &&
                               findAbove(File, "_clang-format").empty()};
  FormatStyle &Format = Style.Format;
  if (Style.IsGuessed)
    Format = guessStyle(Text, Offsets);
  else if (Error Bad = configuredStyleOf(File).moveInto(Format))
    return Bad;
  // A file keeps its line endings, and loses no token that a trial has seen.
  Format.LineEnding = FormatStyle::LE_DeriveLF;
  Format.InsertNewlineAtEOF = Format.RemoveSemicolon = false;
  Format.RemoveParentheses = FormatStyle::RPS_Leave;
  return Style;
}

} // namespace launchlint
