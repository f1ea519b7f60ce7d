#include "Output/Formats.h"

using namespace llvm;

namespace launchlint {

constexpr size_t ContextLines = 3;

static size_t startOfLine(StringRef Text, size_t Offset) {
  return Text.rfind('\n', Offset) + 1;
}
static size_t endOfLine(StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

/// Prints whole lines behind \p Mark, and counts them.
static size_t printLines(char Mark, StringRef Lines, raw_ostream &Out) {
  size_t Count = 0;
  for (; !Lines.empty(); ++Count) {
    const StringRef Line = Lines.take_front(endOfLine(Lines, 0));
    Out << Mark << Line
        << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
    Lines = Lines.drop_front(Line.size());
  }
  return Count;
}

namespace {
/// Whole lines of the old text, and what replaces them.
struct ChangedLines {
  size_t Begin;
  size_t End;
  std::string Text;
};
} // namespace

static void dropUnchangedLines(ChangedLines &Run, StringRef Text) {
  StringRef Old = Text.slice(Run.Begin, Run.End);
  StringRef New = Run.Text;
  const auto First = [](StringRef Lines) {
    return Lines.take_front(endOfLine(Lines, 0));
  };
  const auto Last = [](StringRef Lines) {
    return Lines.drop_front(startOfLine(Lines, Lines.size() - 1));
  };
  while (!Old.empty() && !New.empty() && First(Old) == First(New)) {
    Run.Begin += First(Old).size();
    New = New.drop_front(First(Old).size());
    Old = Old.drop_front(First(Old).size());
  }
  while (!Old.empty() && !New.empty() && Last(Old) == Last(New)) {
    New = New.drop_back(Last(Old).size());
    Old = Old.drop_back(Last(Old).size());
  }
  Run = {Run.Begin, Run.Begin + Old.size(), New.str()};
}

static std::vector<ChangedLines> changedLinesOf(const FileChange &Change) {
  const StringRef Text = Change.Before;
  std::vector<ChangedLines> Runs;
  for (ArrayRef<TextEdit> Edits = Change.Edits; !Edits.empty();) {
    ChangedLines Run{startOfLine(Text, Edits.front().Offset), 0, ""};
    size_t Copied = Run.Begin;
    do {
      const TextEdit &Edit = Edits.consume_front();
      Run.Text += Text.slice(Copied, Edit.Offset).str() + Edit.Text;
      Copied = Edit.Offset + Edit.Length;
      Run.End = endOfLine(Text, Copied);
    } while (!Edits.empty() &&
             startOfLine(Text, Edits.front().Offset) < Run.End);
    Run.Text += Text.slice(Copied, Run.End);
    dropUnchangedLines(Run, Text);
    Runs.push_back(std::move(Run));
  }
  return Runs;
}

static void printHunks(const FileChange &Change, raw_ostream &Out) {
  const StringRef Text = Change.Before;
  const std::vector<ChangedLines> All = changedLinesOf(Change);
  size_t Added = 0;
  for (ArrayRef<ChangedLines> Runs = All; !Runs.empty();) {
    size_t Begin = Runs.front().Begin;
    for (size_t Line = 0; Line < ContextLines && Begin > 0; ++Line)
      Begin = startOfLine(Text, Begin - 1);
    std::string Body;
    raw_string_ostream Hunk(Body);
    size_t Kept = 0;
    size_t Old = 0;
    size_t New = 0;
    size_t End = Begin;
    do {
      const ChangedLines &Run = Runs.consume_front();
      Kept += printLines(' ', Text.slice(End, Run.Begin), Hunk);
      Old += printLines('-', Text.slice(Run.Begin, Run.End), Hunk);
      New += printLines('+', Run.Text, Hunk);
      End = Run.End;
    } while (!Runs.empty() && Text.slice(End, Runs.front().Begin).count('\n') <=
                                  2 * ContextLines);
    for (size_t Line = 0; Line < ContextLines && End < Text.size();
         ++Line, End = endOfLine(Text, End))
      Kept += printLines(' ', Text.slice(End, endOfLine(Text, End)), Hunk);
    const size_t First = Text.take_front(Begin).count('\n') + 1;
    Out << "@@ -" << First << "," << Kept + Old << " +" << First + Added << ","
        << Kept + New << " @@\n"
        << Body;
    Added += New - Old;
  }
}

void printDiff(const FixPlan &Plan, const Presenter &Show, raw_ostream &Out) {
  for (const auto &[File, Change] : Plan.Files) {
    // A tab ends a name that has spaces.
    const StringRef Name = Show.forMachine(File);
    const StringRef End = Name.contains(' ') ? "\t\n" : "\n";
    Out << "--- a/" << Name << End << "+++ b/" << Name << End;
    printHunks(Change, Out);
  }
}

} // namespace launchlint
