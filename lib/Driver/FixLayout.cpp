#include "Driver/FixLayout.h"
#include "Fix/Editor.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using clang::format::FormatStyle;
using clang::format::reformat;
using clang::tooling::Range;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

namespace launchlint {

/// The formatter reads a whole file each time, and a larger one is generated.
constexpr size_t LargestLaidOut = 1 << 20;
/// A string that it has broken, or braces that it has added, need another
/// round.
constexpr unsigned MostRounds = 3;
/// Replacements merge only if they name the same file.
constexpr StringLiteral Unnamed = "<stdin>";

namespace {

/// A file's text under successive changes.
class Draft {
public:
  explicit Draft(StringRef Before) : Text(Before) {}

  void apply(const Replacements &Changes) {
    Text = cantFail(clang::tooling::applyAllReplacements(Text, Changes));
    Total = Total.merge(Changes);
    for (Range &Each : Written) {
      const unsigned Begin = Changes.getShiftedCodePosition(Each.getOffset());
      const unsigned End =
          Changes.getShiftedCodePosition(Each.getOffset() + Each.getLength());
      Each = {Begin, std::max(Begin, End) - Begin};
    }
  }

  /// As `clang-format --lines` would.
  void format(const FormatStyle &Style) {
    for (unsigned Round = 0; Round < MostRounds && !Written.empty(); ++Round) {
      std::vector<Range> Lines = Written;
      for (Range &Each : Lines)
        Each = wholeLines(Text, Each.getOffset(),
                          Each.getOffset() + Each.getLength());
      const Replacements Changes = reformat(Style, Text, Lines, Unnamed);
      if (Changes.empty())
        break;
      apply(Changes);
    }
  }

  std::string Text;
  /// All the changes, in terms of the first text.
  Replacements Total;
  /// What is to be laid out.
  std::vector<Range> Written;
};

} // namespace

/// For each edit, whether the statement that it touches already follows the
/// style, so that the formatter changes only what the edit calls for.
static std::vector<bool> findFitting(const FileChange &Change,
                                     const FormatStyle &Style) {
  // The edits of one line, or within one pair of new braces, share a stretch.
  std::vector<Range> Stretches;
  std::vector<size_t> StretchOf;
  const auto EndOf = [](const Range &Each) {
    return Each.getOffset() + Each.getLength();
  };
  for (int Depth = 0; const TextEdit &Edit : Change.Edits) {
    size_t Begin = Edit.Offset;
    if (!Stretches.empty() && (Depth > 0 || Begin <= EndOf(Stretches.back()))) {
      Begin = Stretches.back().getOffset();
      Stretches.pop_back();
    }
    StretchOf.push_back(Stretches.size());
    Stretches.push_back(
        wholeLines(Change.Before, Begin, Edit.Offset + Edit.Length));
    Depth += (Edit.Rank == OpeningBrace) - (Edit.Rank == ClosingBrace);
  }
  // A change outside all stretches may be the doing of that on either side.
  std::vector<bool> Fits(Stretches.size(), true);
  for (const Replacement &Each : reformat(Style, Change.Before, Stretches)) {
    const size_t Next =
        partition_point(Stretches,
                        [&](const Range &Stretch) {
                          return EndOf(Stretch) < Each.getOffset();
                        }) -
        Stretches.begin();
    if (Next < Fits.size())
      Fits[Next] = false;
    if (Next > 0 &&
        (Next == Fits.size() ||
         Each.getOffset() + Each.getLength() < Stretches[Next].getOffset()))
      Fits[Next - 1] = false;
  }
  std::vector<bool> OfEdits;
  OfEdits.reserve(StretchOf.size());
  for (const size_t Stretch : StretchOf)
    OfEdits.push_back(Fits[Stretch]);
  return OfEdits;
}

/// Gives lines of their own to the new braces that \p Edits start with, and to
/// the statements in them. The launch, if it starts a line, stays where it is.
static void spreadBlock(MutableArrayRef<TextEdit> Edits, StringRef Text,
                        const FormatStyle &Style) {
  const StringRef Head = Text.take_front(Edits.front().Offset).rtrim(),
                  Gap = Text.slice(Head.size(), Edits.front().Offset);
  const StringRef Above = Head.substr(Head.rfind('\n') + 1),
                  Indent = Gap.substr(Gap.rfind('\n') + 1);
  // A brace would be lost in a comment or a directive.
  if (!Gap.contains('\n') || Indent.empty() || Above.contains("//") ||
      Above.find_first_of("#\\") != StringRef::npos ||
      Head.drop_back(Above.size()).rtrim().ends_with("\\"))
    return;
  const std::string Inner = (Gap.contains('\r') ? "\r\n" : "\n") + Indent.str();
  const std::string Outer =
      Inner.substr(0, Inner.size() - (Indent.ends_with("\t")
                                          ? 1
                                          : std::min<size_t>(Style.IndentWidth,
                                                             Indent.size())));
  for (TextEdit &Edit : Edits) {
    const std::string Code = StringRef(Edit.Text).trim().str();
    if (Edit.Rank == OpeningBrace) {
      Edit.Offset = Head.size();
      Edit.Text = (Style.BraceWrapping.AfterControlStatement ==
                           FormatStyle::BWACS_Always
                       ? Outer
                       : " ") +
                  Code;
    } else if (Edit.Rank == Preparation || Edit.Rank == BeforeStatement) {
      Edit.Text = Code + Inner;
    } else if (Edit.Rank == AfterStatement) {
      Edit.Text = Inner + Code;
    } else if (Edit.Rank == ClosingBrace) {
      Edit.Text = Outer + Code;
      break;
    }
  }
}

/// If \p Text is a statement with a line of its own, lays it out at that line's
/// indentation, with no regard to the code around it.
static void formatAlone(std::string &Text, const FormatStyle &Style) {
  const StringRef Statement = StringRef(Text).trim();
  const size_t Start = Statement.data() - Text.data();
  const StringRef Separator =
      Start > 0 ? StringRef(Text).take_front(Start)
                : StringRef(Text).drop_front(Statement.size());
  if (!Separator.contains('\n') || Statement.starts_with("#") ||
      Statement.size() <= 1)
    return;
  // The formatter indents a line like the untouched one above it.
  const StringRef Break = Separator.rtrim(" \t");
  const std::string Head = ("{" + Separator + "above;" + Separator).str(),
                    Tail = (Break + "}").str();
  Draft Alone(Head + Statement.str() + Tail);
  Alone.Written.emplace_back(Head.size(), Statement.size());
  Alone.format(Style);
  if (StringRef Laid = Alone.Text;
      Laid.consume_front(Head) && Laid.consume_back(Tail))
    Text.replace(Start, Statement.size(), Laid);
}

/// Moves the \p Added includes to where the style sorts them, in those runs of
/// includes whose other lines would keep their order.
static void sortNewIncludes(Draft &Fixed, ArrayRef<StringRef> Added,
                            const FileStyle &Style, StringRef File) {
  const StringRef Text = Fixed.Text;
  const auto IsNew = [&](StringRef Line) {
    return any_of(Added,
                  [&](StringRef Header) { return Line.contains(Header); });
  };
  std::vector<Range> Lines;
  for (const StringRef Line : split(Text, '\n'))
    if (IsNew(Line))
      Lines.emplace_back(Line.data() - Text.data(), Line.size());
  const auto Others = [&](StringRef Run) {
    SmallVector<StringRef> Kept;
    for (const StringRef Line : split(Run, '\n'))
      if (!Line.trim().empty() && !IsNew(Line))
        Kept.push_back(Line);
    return Kept;
  };
  Replacements Moves;
  for (const Replacement &Each :
       clang::format::sortIncludes(Style.Format, Text, Lines, File)) {
    const StringRef Old = Text.substr(Each.getOffset(), Each.getLength()),
                    New = Each.getReplacementText();
    // A project's header that comes first may be precompiled.
    const StringRef First = Old.split('\n').first;
    if (Others(Old) != Others(New) ||
        (Style.IsGuessed && First.contains('"') && !New.starts_with(First)))
      continue;
    cantFail(
        Moves.add({Unnamed, Each.getOffset(), Each.getLength(),
                   Old.contains("\r\n") ? join(split(New, "\n\n"), "\n\r\n")
                                        : New.str()}));
  }
  Fixed.apply(Moves);
}

static Edits laidOut(FileChange Change, const FileStyle &Style,
                     StringRef File) {
  const std::vector<bool> Fits = Style.IsGuessed
                                     ? findFitting(Change, Style.Format)
                                     : std::vector(Change.Edits.size(), true);
  std::vector<Range> Written;
  SmallVector<StringRef> Headers;
  size_t Shift = 0;
  for (const auto [Edit, Fit] : zip(Change.Edits, Fits)) {
    if (!Fit && Edit.Rank == OpeningBrace)
      spreadBlock({&Edit, std::to_address(Change.Edits.end())}, Change.Before,
                  Style.Format);
    if (!Fit)
      formatAlone(Edit.Text, Style.Format);
    const StringRef Code = StringRef(Edit.Text).trim();
    if (Edit.isInclude())
      Headers.push_back(Code.split(' ').second);
    if (Fit && !Code.empty() && !(Edit.isInclude() && Style.IsGuessed))
      Written.emplace_back(
          Edit.Offset + Shift + (Code.data() - Edit.Text.data()), Code.size());
    Shift += Edit.Text.size() - Edit.Length;
  }

  Replacements Fixes;
  for (const TextEdit &Edit : joined(Change.Edits))
    if (errorToBool(Fixes.add({Unnamed, Edit.Offset, Edit.Length, Edit.Text})))
      return Change.Edits;
  Draft Fixed(Change.Before);
  Fixed.apply(Fixes);
  Fixed.Written = std::move(Written);
  Fixed.format(Style.Format);
  if (!Headers.empty())
    sortNewIncludes(Fixed, Headers, Style, File);
  Edits All;
  for (const Replacement &Each : Fixed.Total)
    All.push_back({File.str(), Each.getOffset(), Each.getLength(),
                   Each.getReplacementText().str(),
                   Change.Edits.front().FileHash});
  return All;
}

void FixLayout::layOut(const std::string &File, FileChange &Change) {
  if (Change.Before.size() > LargestLaidOut)
    return;
  const auto [Slot, IsNew] =
      Styles.try_emplace(File, FileStyle{clang::format::getNoStyle()});
  if (IsNew) {
    SmallVector<unsigned> Offsets;
    for (const TextEdit &Edit : Change.Edits)
      Offsets.push_back(Edit.Offset);
    if (Error Bad =
            styleOf(File, Change.Before, Offsets).moveInto(Slot->second))
      Problems.insert(toString(std::move(Bad)));
  }
  if (!Slot->second.Format.DisableFormat)
    Change.Edits = laidOut(Change, Slot->second, File);
}

} // namespace launchlint
